void main()
{
	float speed[1];
	float height = Math.SmoothCD(0, 10, speed, 0.3, 1000, 0.1);
	Print(height > 0 && height < 10 && speed[0] > 0); // expect: 1
	for (int i = 0; i < 100; i++) height = Math.SmoothCD(height, 10, speed, 0.3, 1000, 0.1);
	Print(height); // expect: 10
}
