ref ScriptInvoker bell = new ScriptInvoker;
int rings;
void Ring() { rings++; }

void main()
{
	bell.Insert(Ring);
	bell.Insert(Ring);
	bell.Insert(Ring, EScriptInvokerInsertFlags.UNIQUE); // failure: where UNIQUE allows it once
	Print(bell.Count(Ring)); // expect: 1
}
