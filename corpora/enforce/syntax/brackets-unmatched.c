bool Ready(int step) { return step > 0; }
void main()
{
	int nails = (2 + (3 * 2); // warning: never closed
	if (Ready(nails) // warning: never closed
	{
		Print(nails; // warning: never closed // expect: 8
	}
	Print(nails)); // warning: closes no bracket // expect: 8
}
