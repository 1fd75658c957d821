typedef int[] Grip;
void Compute(Cloud cloud, vector span, string word, int count, Grip grip)
{
	word = 12 + " nails"; // error: no + for int and string
	word = count + " nails"; // error: start with a string
	count = 2.5 % 2; // error: Math.ModFloat
	word = "nails: " + 12;
	word = "wall" - "l"; // error: no - for string and string
	word -= "l"; // error: no - for string and string
	span = span / 2.0; // error: multiply it by 1 / x
	span = span + 1.0; // error: no + for vector and float
	span = 2.0 * span * count;
	if (cloud == 0) {} // error: compare an object with null
	if (word == 1) {} // error: no == for string and int
	if (grip == 0 || cloud == null || word) {}
	count = 6 / 0; // error: divided by zero
	if (cloud.Drift()) {} // error: used as a condition
	while (!cloud.Drift()) {} // error: used as a condition
}
