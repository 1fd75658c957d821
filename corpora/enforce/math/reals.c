void main()
{
	Print(Math.AbsFloat(-1.5)); // expect: 1.5
	Print(Math.SignFloat(-1.5)); // expect: -1
	Print(Math.SignFloat(0)); // expect: 0
	Print(Math.SqrFloat(1.5)); // expect: 2.25
	Print(Math.Sqrt(6.25)); // expect: 2.5
	Print(Math.Pow(3, 3)); // expect: 27
	Print(Math.Log2(8)); // expect: 3
	Print(Math.Round(2.6)); // expect: 3
	Print(Math.Floor(2.6)); // expect: 2
	Print(Math.Ceil(2.1)); // expect: 3
	Print(Math.ModFloat(7.5, 2)); // expect: 1.5
	Print(Math.RemainderFloat(7.5, 2)); // expect: -0.5
	Print(Math.Min(2, 1.5)); // expect: 1.5
	Print(Math.Max(2, 1.5)); // expect: 2
	Print(Math.Clamp(-3, 0, 1)); // expect: 0
	Print(Math.Clamp(3, 0, 1)); // expect: 1
	Print(Math.IsInRange(1, 0, 1)); // expect: 1
	Print(Math.Lerp(2, 6, 1.5)); // expect: 8
	Print(Math.InverseLerp(2, 6, 3)); // expect: 0.25
	Print(Math.WrapFloat(5, 2, 5)); // expect: 2
	Print(Math.WrapFloatInclusive(5, 2, 5)); // expect: 5
	Print(Math.WrapFloatInclusive(6, 2, 5)); // expect: 3
	Print(Math.WrapFloat0X(5, 5)); // expect: 0
	Print(Math.WrapFloat0XInclusive(5, 5)); // expect: 5
}
