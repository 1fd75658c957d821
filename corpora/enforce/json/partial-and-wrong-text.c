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
	JsonSerializer json = new JsonSerializer;
	string mistake;
	Print(json.ReadFromString(coop, "{\"isOpen\": true, \"other\": 4}", mistake)); // expect: 1
	Print(coop.isOpen); // expect: 1
	Print(coop.width); // expect: 1
	Print(json.ReadFromString(coop, "{\"width\": \"wide\"}", mistake)); // expect: 0
	Print(mistake); // expect: a JSON string cannot be read into float
	Print(json.ReadFromString(coop, "{", mistake)); // expect: 0
	Print(mistake); // expect: the text is not JSON
}
