void main()
{
	array<Cloud> near = {};
	Sky.List(near);
	near[0].Drift(); // tainted: Sky.List
}
