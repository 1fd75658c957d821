void Name()
{
	string part = "roof; // error: ends inside a string
}
