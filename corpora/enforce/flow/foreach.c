void Walk(Cloud cloud, array<string> parts, map<string, int> counts)
{
	foreach (int drop: cloud) {} // error: cannot go through Cloud
	foreach (int part: parts) {} // error: string cannot be converted to int
	foreach (int name, int count: counts) {} // error: the type of name
	foreach (int at, auto each: parts) {}
}
