void main()
{
	Cloud cloud;
	if (Sky.IsA()) cloud = new Cloud;
	cloud.Drift(); // tainted: after the native Sky.IsA
}
