void main()
{
	int nests[2];
	int before = -1;
	nests[before] = 0; // failure: the index -1 is out of range
}
