void main()
{
	string blank;
	if (blank.IsBlank() && !blank && "x") Print("yes"); // expect: yes
}
