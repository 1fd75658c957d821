class Link
{
	static int deaths;
	ref Link next;
	void ~Link() { deaths++; }
}

void main()
{
	Link first = new Link;
	for (int i = 0; i < 2000; i++)
	{
		Link link = new Link;
		link.next = first;
		first = link;
	}
	link = null;
	first = null;
	Print(Link.deaths); // expect: 2001
}
