class Hen
{
	int eggs;
	void Lay(int count) { eggs += count; }
}

void main()
{
	Hen hen = new Hen;
	Hen other = new Hen;
	ScriptCaller caller = ScriptCaller.Create(hen.Lay);
	caller.Invoke(2);
	Print(hen.eggs); // expect: 2
	Print(caller.Equals(ScriptCaller.Create(hen.Lay))); // expect: 1
	Print(caller.Equals(ScriptCaller.Create(other.Lay))); // expect: 0
	caller.Init(other.Lay);
	Print(caller.IsValid()); // expect: 1
	delete other;
	Print(caller.IsValid()); // expect: 0
	caller.Invoke(1); // failure: whose function or object is gone
}
