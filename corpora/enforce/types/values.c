enum Tier { WOOD }
void Store(Cloud cloud)
{
	string label = 12; // error: int cannot be converted to string, the type of label
	int nails = "twelve"; // error: call ToInt()
	Cloud other = 7; // error: int cannot be converted to Cloud
	typename kind = 5; // error: int cannot be converted to typename
	label = cloud; // error: Cloud cannot be converted to string
	array<int> costs = {1, "two"}; // error: an element of costs
	costs[0] = "three"; // error: string cannot be converted to int
	nails = cloud.Drift(); // error: Cloud.Drift returns nothing
	vector where = label; // error: call ToVector()
	vector high = 1.5; // error: float cannot be converted to vector
	bool named = label; // error: string cannot be converted to bool
	map<int, int> counts = {1}; // error: a list in braces
	label += 1; // error: call ToString()
	label = null; // error: write ""
	auto vague; // error: is auto, and has no value
	float rows = 1;
	Tier tier = rows;
	bool exists = cloud;
	vector up = "0 1 0";
	Class any = Cloud;
}
