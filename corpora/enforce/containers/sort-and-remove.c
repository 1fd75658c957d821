void main()
{
	array<int> numbers = {10, 9, 2};
	numbers.Sort();
	numbers.Remove(1);
	foreach (int each: numbers) Print(each);
	// expect: 2
	// expect: 10
}
