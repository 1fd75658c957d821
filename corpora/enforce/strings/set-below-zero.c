void main()
{
	string code = "12";
	code.Set(-1, "3"); // failure: the index -1 is outside
}
