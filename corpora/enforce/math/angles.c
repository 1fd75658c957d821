void main()
{
	Print(Math.NormalizeAngle(400)); // expect: 40
	Print(Math.NormalizeAngle(-30)); // expect: 330
	Print(Math.DiffAngle(-20, 50)); // expect: -70
	Print(Math.DiffAngle(350, 10)); // expect: -20
	Print(Math.Sin(0.5)); // expect: 0.479426
	Print(Math.Cos(0.5)); // expect: 0.877583
	Print(Math.Tan(0.5)); // expect: 0.546302
	Print(Math.Asin(0.5)); // expect: 0.523599
	Print(Math.Acos(0.5)); // expect: 1.0472
	Print(Math.Atan(0.5)); // expect: 0.463648
	Print(Math.Atan2(1, -1)); // expect: 2.35619
	Print(Math.HypotenuseOfRightTriangle(4, Math.Atan2(3, 4))); // expect: 5
	Print(Math.AreaOfRightTriangle(4, Math.Atan2(3, 4))); // expect: 6
}
