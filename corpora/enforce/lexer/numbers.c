float fine = 0.5 + 1e3 + 1.5e-3 + 0x1F;
void main()
{
	Print(.5 == 0.5); // error: starts with a dot // expect: 1
	Print(0.5f == 0.5); // error: suffix f // expect: 1
	float whole = 5.; // error: no digit after its dot
	float large = 1E3; // error: capital E
	Print(5.ToString()); // error: no digit after its dot // expect: 5
	Print((5).ToString()); // expect: 5
}
