const int LIMIT = 8;
void Measure(out int width) {}
void Change()
{
	LIMIT = 9; // error: LIMIT is const
	LIMIT += 1; // error: LIMIT is const
	LIMIT++; // error: LIMIT is const
	Measure(LIMIT); // error: LIMIT is const
	Measure(1); // error: a literal is given for the out parameter width
	Measure(null);
	const float gap = Sky.Height();
	gap = 2; // error: gap is const
}
