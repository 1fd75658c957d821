class Nest
{
	Cloud cloud;
	void Nest() { cloud = new Cloud; }
}

void main()
{
	Nest nest = new Nest;
	nest.cloud.Drift(); // failure: cloud is null when its Drift is called, since no ref kept its object
}
