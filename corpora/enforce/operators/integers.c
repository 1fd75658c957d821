void main()
{
	int cut = 2.9;
	Print(cut); // expect: 2
	int largest = 2147483647;
	Print(largest + 1); // expect: -2147483648
}
