class Box<Class T> { T held; }
enum Bird { hen = 5, duck }

void main()
{
	Box<int> box = new Box<int>;
	box.held = 5.5;
	Print(box.held); // expect: 5
	Print(Bird.duck); // expect: 6
}
