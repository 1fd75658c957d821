class Hen { void Cluck() { Print("cluck"); } }

void main()
{
	ScriptInvoker bell = new ScriptInvoker;
	Hen hen = new Hen;
	bell.Insert(hen.Cluck);
	bell.Invoke(); // expect: cluck
	hen = null;
	bell.Invoke();
}
