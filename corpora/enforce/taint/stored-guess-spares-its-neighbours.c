void main()
{
	array<Cloud> clouds = {null};
	clouds.Insert(Sky.Nearest());
	clouds[0].Drift(); // failure: is null
}
