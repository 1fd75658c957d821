class Bird {}
class Hen: Bird {}
enum Feed { oats = 3, corn }

void main()
{
	Bird bird = new Hen;
	Print(bird.Type()); // expect: Hen
	Print(bird.StaticType()); // expect: Bird
	Print(bird.IsInherited(Bird)); // expect: 1
	typename kind = Bird;
	Print(kind.IsInherited(Hen)); // expect: 0
	kind = Cloud;
	Print(kind.GetModule()); // expect: 1_Core
	kind = Feed;
	Print(kind.GetVariableCount()); // expect: 2
	Print(kind.GetVariableName(1)); // expect: corn
	Print(kind.GetVariableType(1)); // expect: int
	int number;
	Print(kind.GetVariableValue(null, 1, number)); // expect: 1
	Print(number); // expect: 4
}
