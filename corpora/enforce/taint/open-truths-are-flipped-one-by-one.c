bool isOn;
void Toggle() { isOn = !isOn; }

void main()
{
	ScriptInvoker bell = new ScriptInvoker;
	bell.Insert(Toggle);
	if (Sky.IsA()) bell.Invoke();
	if (Sky.IsB()) bell.Invoke();
	Cloud nobody;
	if (!isOn) nobody.Drift(); // tainted: Sky.IsA
}
