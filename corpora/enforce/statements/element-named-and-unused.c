// The game's own scripts have a statement that only names the element past an array's end.
void main()
{
	int sockets[4];
	sockets[4];
	Print("fine"); // expect: fine
}
