void Flags(int event) // error: event is a reserved word
{
	bool local = true; // error: local is a reserved word
	bool debug; // error: debug is a reserved word
	bool default;
}
class Place { void local() {} } // warning: local is a reserved word
