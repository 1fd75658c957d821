class Wall { string Say() { return "game"; } }
class Gate: Wall { override string Say() { return "child " + super.Say(); } }
modded class Wall { override string Say() { return "mod " + super.Say(); } }

void main()
{
	Wall wall = new Gate;
	Print(wall.Say()); // expect: child mod game
}
