class Nest { Cloud cloud; }

void main()
{
	Nest nest = new Nest;
	Cloud cloud = new Cloud;
	nest.cloud = cloud;
	Print(nest.cloud != null); // expect: 1
	cloud = null;
	Print(nest.cloud != null); // expect: 0
}
