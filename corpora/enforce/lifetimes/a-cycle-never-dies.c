class Ring
{
	ref Ring other;
	void ~Ring() { Print("never"); }
}

Ring seen;

void Link()
{
	Ring ring = new Ring;
	ring.other = new Ring;
	ring.other.other = ring;
	seen = ring;
}

void main()
{
	Link();
	Print(seen.other.other == seen); // expect: 1
}
