const int FIRST = 4;
enum Tier
{
	WOOD = FIRST,
	CHEAPEST = WOOD // error: a constant of the same enum
}
