ref ScriptInvoker bell = new ScriptInvoker;
int rings;
void Ring() { rings++; }
void Again() { Ring(); bell.Insert(Again); }

void main()
{
	bell.Insert(Again);
	bell.Invoke(); // failure: insert more callbacks without end
	Print(rings); // expect: 129
}
