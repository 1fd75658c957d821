void main()
{
	int left;
	int right;
	left = right = 3; // error: assignment to right is used as a value
	if (left = 2) Print(left + right); // error: write == // expect: 5
	Print(left = 6); // expect: 6
	for (left = 0; left < 2; left += 1) right = left;
}
