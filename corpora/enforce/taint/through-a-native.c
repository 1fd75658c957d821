void main()
{
	string name = Sky.Name();
	name.ToLower();
	Cloud nobody;
	if (name.Length() == 0) nobody.Drift(); // tainted: Sky.Name
}
