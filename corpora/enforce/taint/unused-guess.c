void main()
{
	Cloud unused = Sky.Nearest();
	Cloud cloud;
	cloud.Drift(); // failure: cloud is null when its Drift is called
}
