class Ring { Ring next; }

void main()
{
	Ring ring = new Ring;
	ring.next = ring;
	JsonSerializer json = new JsonSerializer;
	string text;
	Print(json.WriteToString(ring, false, text)); // expect: 0
}
