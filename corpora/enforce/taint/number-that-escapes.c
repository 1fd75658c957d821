void main()
{
	Cloud nobody;
	ScriptInvoker bell = new ScriptInvoker;
	if (Sky.Players() > 0) bell.Invoke();
	nobody.Drift(); // tainted: Sky.Players
}
