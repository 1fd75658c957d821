ref ScriptInvoker bell = new ScriptInvoker;
int rings;
void Ring() { rings++; }

void main()
{
	Print(bell.Insert(Ring, EScriptInvokerInsertFlags.UNIQUE)); // expect: 1
	bool isIn = bell.Insert(Ring); // failure: where UNIQUE allows it once
	Print(isIn); // expect: 0
	bell.Invoke();
	Print(rings); // expect: 1
}
