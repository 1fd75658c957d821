ref ScriptInvoker bell = new ScriptInvoker;
int rings;
void Ring() { rings++; }

void Enlist()
{
	bell.Insert(Ring);
	bell.Insert(Ring, EScriptInvokerInsertFlags.NONE);
}

void main()
{
	bell.Insert(Enlist);
	bell.Invoke();
	Print(rings); // expect: 1
	bell.Remove(Enlist);
	bell.Invoke();
	Print(rings); // expect: 3
}
