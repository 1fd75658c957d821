class Hen { string name = "unnamed"; }

class Coop
{
	static int count;
	bool isOpen;
	float width = 1;
	vector spot;
	int perches[2];
	ref array<ref Hen> hens = {};
	ref map<int, string> notes;
	[NonSerialized()]
	int visits;
}

void main()
{
	Coop coop = new Coop;
	coop.isOpen = true;
	coop.width = 0.1;
	coop.spot = "1 2.5 3";
	coop.perches[1] = 7;
	coop.hens.Insert(new Hen);
	coop.notes = new map<int, string>;
	coop.notes[3] = "fox";
	coop.visits = 9;
	JsonSerializer json = new JsonSerializer;
	string text;
	Print(json.WriteToString(coop, false, text)); // expect: 1
	Print(text); // expect: {"isOpen":1,"width":0.1,"spot":[1,2.5,3],"perches":[0,7],"hens":[{"name":"unnamed"}],"notes":{"3":"fox"}}

	coop.hens.Clear();
	Coop copy;
	string mistake;
	Print(json.ReadFromString(copy, text, mistake)); // expect: 1
	Print(string.Format("%1 %2 %3 %4", copy.width, copy.perches[1], copy.notes[3], copy.visits)); // expect: 0.1 7 fox 0
	Print(copy.hens[0].name); // expect: unnamed
}
