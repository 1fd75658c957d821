Print("walls"); // error: outside any function
class Tower
{
	class Floor {} // error: stands inside a class
	typedef int Level; // error: stands inside a class
	void Build()
	{
		enum Stage { ONE } // error: stands inside a class or a function
	}
}
