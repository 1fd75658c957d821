void Share(int hens) { Print(12 / hens); } // failure: it divides by zero
void Rest(int hens) { Print(12 % hens); } // tainted: it divides by zero
void Rate(float hours) { Print(1.5 / hours); } // tainted: it divides by zero

void main()
{
	Share(0);
	Rest(0);
	Rate(0);
}
