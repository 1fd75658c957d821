void main()
{
	Cloud cloud;
	if (Sky.Nearest()) cloud = new Cloud;
	cloud.Drift(); // tainted: after the native Sky.Nearest
}
