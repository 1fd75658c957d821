int eggs;
int Count() { return eggs; }

void main()
{
	if (true) { int eggs = 5; }
	eggs++;
	Print(Count()); // expect: 1
}
