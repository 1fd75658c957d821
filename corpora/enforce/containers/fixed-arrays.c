void main()
{
	string birds[3] = {"owl", "jay", "hen"};
	Sort(birds, 2);
	Print(birds[0] + birds[1] + birds[2]); // expect: jayowlhen
	reversearray(birds);
	Print(birds[0] + birds[1] + birds[2]); // expect: henowljay
	string two[2];
	copyarray(two, birds);
	Print(two[0] + two[1]); // expect: henowl
}
