class Egg
{
	string name;
	void Egg(string given) { name = given; }
	void ~Egg() { Print("~" + name); }
}

class Box<Class T>
{
	T held;
	ref array<ref T> kept = new array<ref T>;
}

class Basket: array<Egg> {}
typedef array<ref Egg> Carton;

void main()
{
	Box<Egg> loose = new Box<Egg>;
	loose.held = new Egg("a"); // expect: ~a
	loose.kept.Insert(new Egg("b"));
	Box<ref Egg> tight = new Box<ref Egg>;
	tight.held = new Egg("c");
	Basket basket = new Basket;
	basket.Insert(new Egg("d")); // expect: ~d
	Carton carton = new Carton;
	carton.Insert(new Egg("e"));
	array<ref Egg> mixed = new array<Egg>;
	mixed.Insert(new Egg("f"));
	Print("end"); // expect: end
	mixed = null; // expect: ~f
	carton = null; // expect: ~e
	tight = null; // expect: ~c
	loose = null; // expect: ~b
}
