void main()
{
	Cloud nobody;
	ScriptInvoker bell = new ScriptInvoker;
	if (Sky.IsA()) bell.Invoke();
	if (Sky.IsB()) bell.Invoke();
	nobody.Drift(); // failure: nobody is null
}
