void main()
{
	switch (2)
	{
		case 1: Print("a");
		case 2: Print("b"); // expect: b
		case 3: Print("c"); // expect: c
			break;
		default: Print("d");
	}
}
