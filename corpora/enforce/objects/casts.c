class Bird {}
class Hen: Bird {}
class Duck: Bird {}

void main()
{
	Bird bird = new Hen;
	Duck duck;
	Print(Class.CastTo(duck, bird)); // expect: 0
	Print(Hen.Cast(bird) != null); // expect: 1
}
