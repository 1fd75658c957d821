void main()
{
	map<string, int> eggs = new map<string, int>;
	Print(eggs.Insert("hen", 4)); // expect: 1
	Print(eggs.Insert("hen", 5)); // expect: 0
	eggs.Set("owl", 2);
	Print(eggs.Get("hen")); // expect: 4
	Print(eggs.Get("fox")); // expect: 0
	int laid;
	Print(eggs.Find("owl", laid)); // expect: 1
	Print(laid); // expect: 2
	Print(eggs.GetKey(1) + eggs.GetElement(1)); // expect: owl2
	for (int at = eggs.Begin(); at != eggs.End(); at = eggs.Next(at)) laid += eggs.GetIteratorElement(at);
	Print(laid); // expect: 8
	eggs.RemoveElement(0);
	Print(eggs.Contains("hen")); // expect: 0
	eggs.Remove("owl");
	Print(eggs.Count()); // expect: 0
}
