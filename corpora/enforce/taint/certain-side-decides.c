void main()
{
	Cloud nobody;
	bool always = true;
	if (Sky.Players() > 0 || always) nobody.Drift(); // failure: nobody is null
}
