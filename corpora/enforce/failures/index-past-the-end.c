void main()
{
	array<int> nests = {1};
	Print(nests[1]); // failure: the index 1 is out of range
}
