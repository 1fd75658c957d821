class Hen {}

void main()
{
	Hen hen = new Hen;
	Hen same = hen;
	delete hen;
	Print(same); // expect: NULL
}
