void main()
{
	int metres;
	Sky.Measure(metres);
	Cloud nobody;
	if (metres == 0) nobody.Drift(); // tainted: Sky.Measure
}
