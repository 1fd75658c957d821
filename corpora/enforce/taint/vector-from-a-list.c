void main()
{
	vector top = {Sky.Height(), 0, 0};
	Cloud nobody;
	if (top[0] == 0) nobody.Drift(); // tainted: Sky.Height
}
