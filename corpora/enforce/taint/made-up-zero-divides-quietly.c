void main()
{
	Print(12 / Sky.Players()); // expect: 0
}
