int foxes = 2;

class Coop
{
	int perches[3] = {4, 6, 8};
	string name;
}

void main()
{
	Coop coop = new Coop;
	int number;
	Print(EnScript.GetClassVar(coop, "perches", 2, number)); // expect: 1
	Print(number); // expect: 8
	Print(EnScript.GetClassVar(coop, "perches", 3, number)); // expect: 0
	Print(EnScript.GetClassVar(coop, "absent", 0, number)); // expect: 0
	Print(EnScript.GetClassVar(coop, "name", 0, number)); // expect: 0
	Print(EnScript.SetClassVar(coop, "perches", 1, 5)); // expect: 1
	Print(coop.perches[1]); // expect: 5
	EnScript.SetClassVar(coop, "name", 0, "roost");
	Print(coop.name); // expect: roost
	EnScript.GetClassVar(null, "foxes", 0, number);
	Print(number); // expect: 2
	Print(EnScript.SetVar(number, "17")); // expect: 1
	Print(number); // expect: 17
}
