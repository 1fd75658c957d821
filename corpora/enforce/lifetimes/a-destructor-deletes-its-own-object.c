class Hen { void ~Hen() { Print("once"); delete this; } }

void main()
{
	Hen hen = new Hen;
	delete hen; // expect: once
}
