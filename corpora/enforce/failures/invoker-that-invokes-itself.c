void main()
{
	ScriptInvoker bell = new ScriptInvoker;
	bell.Insert(bell.Invoke);
	bell.Invoke(); // failure: nested without end
}
