class Tally
{
	int sum;
	void Add(int amount) { sum += amount; }
}

void main()
{
	Tally tally = new Tally;
	ScriptInvoker bell = new ScriptInvoker;
	bell.Insert(tally.Add);
	bell.Invoke(1, 2);
	bell.Remove(tally.Add);
	bell.Invoke(1);
	Print(tally.sum); // expect: 1
}
