class Stack
{
	void Stack() { Print("plain"); }
	void Stack(Cloud cloud) { cloud.Drift(); }
}

void main()
{
	Stack stack = new Stack();
	// expect: plain
}
