void main()
{
	Cloud nobody;
	if (Sky.Players() > 0) return;
	nobody.Drift(); // tainted: Sky.Players
}
