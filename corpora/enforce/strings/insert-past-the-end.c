void main()
{
	string code = "12";
	code.Insert(3, "3"); // failure: the index 3 is outside
}
