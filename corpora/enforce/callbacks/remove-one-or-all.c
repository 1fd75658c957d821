ref ScriptInvoker bell = new ScriptInvoker;
int rings;
void Ring() { rings++; }

void main()
{
	for (int i = 0; i < 3; i++) bell.Insert(Ring);
	Print(bell.Remove(Ring, EScriptInvokerRemoveFlags.NONE)); // expect: 1
	Print(bell.Count(Ring)); // expect: 2
	Print(bell.Remove(Ring)); // expect: 1
	Print(bell.Remove(Ring)); // expect: 0
	bell.Insert(Ring, EScriptInvokerInsertFlags.UNIQUE);
	bell.Remove(Ring);
	Print(bell.Insert(Ring)); // expect: 1
}
