class Nest
{
	Cloud loose;
	ref Cloud kept;
}

void Fill(Nest nest)
{
	Cloud cloud = new Cloud;
	nest.loose = cloud;
	if (Sky.Players() > 0) nest.kept = cloud;
}

void main()
{
	Nest nest = new Nest;
	Fill(nest);
	nest.loose.Drift(); // tainted: Sky.Players
}
