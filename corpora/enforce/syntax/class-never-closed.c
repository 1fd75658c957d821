class Hatch
{
	void Lift() {} // error: ends inside the class Hatch
