class Title: Label
{
	override string Loud() { return value + "!!"; }
}
typedef Label Title;
class Label: string
{
	string Loud() { return value + "!"; }
}
typedef string Label;
void main()
{
	Title title = "hey";
	Print(title.Loud()); // expect: hey!!
}
