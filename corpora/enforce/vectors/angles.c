void main()
{
	vector way = "-1 0 1";
	Print(way.VectorToAngles().ToString(false)); // expect: 315 0 0
	way = "0 1 1";
	Print(way.VectorToAngles().ToString(false)); // expect: 0 45 0
	Print(way.VectorToYaw()); // expect: 90
	vector angles = "30 60 0";
	Print(angles.AnglesToVector().ToString(false)); // expect: 0.25 0.866025 0.433013
	Print(vector.YawToVector(30).ToString(false)); // expect: 0.866025 0.5 0
}
