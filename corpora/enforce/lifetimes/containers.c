class Egg
{
	string name;
	void Egg(string given) { name = given; }
	void ~Egg() { Print("~" + name); }
}

void main()
{
	array<Egg> loose = {};
	loose.Insert(new Egg("a")); // expect: ~a
	Print(loose[0]); // expect: NULL

	array<ref Egg> box = {new Egg("b"), new Egg("c"), new Egg("d"), new Egg("e")};
	box.RemoveOrdered(0); // expect: ~b
	box[0] = box[1]; // expect: ~c
	box.Resize(2); // expect: ~e
	array<ref Egg> copy = {};
	copy.Copy(box);
	box.Clear();
	box.Swap(copy);
	copy = null;
	Print(box[1].name); // expect: d
	box = null; // expect: ~d

	map<ref Egg, Egg> pairs = new map<ref Egg, Egg>;
	pairs.Insert(new Egg("key"), new Egg("item")); // expect: ~item
	pairs.RemoveElement(0); // expect: ~key

	Egg row[1];
	row[0] = new Egg("f");
	Print(row[0].name); // expect: f
	row[0] = null; // expect: ~f
}
