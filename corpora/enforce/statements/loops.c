void main()
{
	for (int i = 0; i < 3; i++) {}
	Print(i); // expect: 3

	bool more[3] = {true, true, false};
	int count;
	while (more[count]) count++;
	Print(count); // expect: 2

	map<string, int> eggs = new map<string, int>;
	eggs["hen"] = 1;
	eggs["duck"] = 2;
	foreach (string bird, int laid: eggs) Print(bird + laid);
	// expect: hen1
	// expect: duck2
}
