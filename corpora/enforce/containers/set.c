void main()
{
	set<string> birds = new set<string>;
	Print(birds.Insert("hen")); // expect: 0
	Print(birds.Insert("owl")); // expect: 1
	birds.Insert("hen");
	Print(birds.InsertAt("jay", 0)); // expect: 3
	birds.Remove(0);
	Print(birds[0] + birds[1]); // expect: henowl
	Print(birds.Find("owl")); // expect: 1
}
