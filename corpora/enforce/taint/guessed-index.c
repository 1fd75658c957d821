void main()
{
	Cloud two[2];
	two[1] = new Cloud;
	two[Sky.Players()].Drift(); // tainted: Sky.Players
}
