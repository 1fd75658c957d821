const int SIDES = 4;
void Fill(int rows, array<int> costs, vector at)
{
	int heights[rows]; // error: no constant
	int none[0]; // error: has the size 0
	int pair[2] = {4, 5, 6}; // error: holds 2, and is given 3 values
	int sides[SIDES] = {1, 2, 3, 4};
	rows = sides; // error: int[] cannot be converted to int
	int open[] = {1, 2};
	int corners[4];
	corners[4] = 1; // error: past the end of corners
	corners[3]++;
	corners[4];
	corners[4] = {1, 2, 3, 4};
	at[0] = at[0] + 1;
	costs[0]++; // error: ++ does not work on an element
	costs[0] += 2; // error: += does not work on an element
}
