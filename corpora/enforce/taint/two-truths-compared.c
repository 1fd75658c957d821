void main()
{
	Cloud nobody;
	if (Sky.IsA() == Sky.IsB()) nobody.Drift(); // tainted: Sky.IsA
}
