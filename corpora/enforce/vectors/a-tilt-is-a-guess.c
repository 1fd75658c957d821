void main()
{
	vector angles = "20 30 40";
	vector axes[3];
	angles.RotationMatrixFromAngles(axes);
	Print(vector.Distance(axes[2], angles.AnglesToVector()) < 0.001); // expect: 1
	Print(vector.Distance(Math3D.MatrixToAngles(axes), angles) < 0.001); // expect: 1
	Cloud nobody;
	if (axes[2][1] > 0) nobody.Drift(); // tainted: RotationMatrixFromAngles
}
