class Hen
{
	int Twice(int n) { return 2 * n; }
	int Sum(int a, int b) { return a + b; }
}

class Pair { int a = 1; int b = 2; }
void Say(string word) { Print(word); }

void main()
{
	ScriptModule scripts = new ScriptModule;
	Hen hen = new Hen;
	int result;
	Print(scripts.CallFunction(hen, "Twice", result, 4)); // expect: 1
	Print(result); // expect: 8
	Print(scripts.CallFunctionParams(hen, "Sum", result, new Pair)); // expect: 1
	Print(result); // expect: 3
	scripts.Call(null, "Say", "hello"); // expect: hello
	Print(scripts.Call(hen, "Absent", 0)); // expect: 0
}
