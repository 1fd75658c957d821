ref ScriptInvoker bell = new ScriptInvoker;
int rings;
void Ring() { rings++; }
void Silence() { bell.Clear(); }
void Muffle() { bell.Remove(Ring); }

void main()
{
	bell.Insert(Silence);
	bell.Insert(Ring);
	bell.Invoke();
	bell.Insert(Muffle);
	bell.Insert(Ring);
	bell.Invoke();
	Print(rings); // expect: 0
}
