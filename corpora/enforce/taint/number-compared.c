void main()
{
	Cloud nobody;
	if (Sky.Players() < 2) nobody.Drift(); // tainted: Sky.Players
}
