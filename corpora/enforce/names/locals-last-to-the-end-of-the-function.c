void Count(int planks, bool tall, array<int> all)
{
	int planks = 2; // error: planks is declared twice
	for (int row = 0; row < 2; row++) {}
	for (int row = 0; row < 3; row++) {} // error: row is declared twice
	if (tall) { int logs = 4; }
	else { int logs = 2; } // error: logs is declared twice
	foreach (int each: all) {}
	foreach (int each: all) {} // error: each is declared twice
	int Cloud; // error: already the name of a type
}
void Fill(out array<int> all) { array<int> all; }
