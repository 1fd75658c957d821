void main()
{
	string code = "12";
	code.Insert(1, ""); // failure: it inserts an empty string
}
