class Hen
{
	int eggs;
	int calls;
	Hen Call() { calls++; return this; }
}

void main()
{
	int nests[2];
	int i;
	nests[i++]++;
	nests[i++] += 5;
	Print(string.Format("%1 %2 %3", nests[0], nests[1], i)); // expect: 1 5 2

	Hen hen = new Hen;
	hen.Call().eggs++;
	Print(string.Format("%1 %2", hen.eggs, hen.calls)); // expect: 1 1
}
