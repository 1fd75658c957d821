class Bird { void Bird() { Print("bird"); } }
class Hen: Bird { void Hen() { Print("hen"); } }

void main()
{
	Bird made = new Hen;
	// expect: bird
	// expect: hen
}
