void main()
{
	Print(Math.AbsInt(-7)); // expect: 7
	Print(Math.SignInt(-7)); // expect: -1
	Print(Math.SignInt(0)); // expect: 0
	Print(Math.SqrInt(-7)); // expect: 49
	Print(Math.IsInRangeInt(4, 1, 4)); // expect: 1
	Print(Math.IsInRangeInt(5, 1, 4)); // expect: 0
	Print(Math.WrapInt(5, 2, 5)); // expect: 2
	Print(Math.WrapInt(1, 2, 5)); // expect: 4
	Print(Math.WrapInt0X(-1, 4)); // expect: 3
	Print(Math.GetNumberOfSetBits(22)); // expect: 3
	Print(Math.GetNthBitSet(22, 0)); // expect: 1
	Print(Math.GetNthBitSet(22, 2)); // expect: 4
}
