class Hen {}

void main()
{
	string name = "Hen";
	Print(name.ToType().Spawn().ClassName()); // expect: Hen
}
