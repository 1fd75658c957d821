float Quarter(int whole) { return whole / 4; }

void main()
{
	int one = 1;
	int four = 4;
	float share = one / four;
	Print(share); // expect: 0.25
	share = (one / four) * 100 + one;
	Print(share); // expect: 26
	share += one / four;
	Print(share); // expect: 26.25
	Print(Quarter(one)); // expect: 0.25
	Print(Math.Ceil(one / four)); // expect: 1
	vector way;
	way[0] = one / four;
	Print(way[0]); // expect: 0.25

	int whole = 7 / four * four;
	Print(whole); // expect: 4
	Print(one / four); // expect: 0
	share = (7 / four) % four;
	Print(share); // expect: 1
}
