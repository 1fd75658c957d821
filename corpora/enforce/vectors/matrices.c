string Show(vector rows[], int count)
{
	string text;
	for (int i = 0; i < count; i++)
	{
		vector row = rows[i];
		for (int j = 0; j < 3; j++) row[j] = Math.Round(row[j] * 100) / 100 + 0;
		text += "<" + row.ToString(false) + ">";
	}
	return text;
}

void main()
{
	vector frame[4] = {"0 0 -1", "0 1 0", "1 0 0", "10 20 30"};
	vector point = "1 2 3";
	Print(point.Multiply3(frame).ToString(false)); // expect: 3 2 -1
	Print(point.Multiply4(frame).ToString(false)); // expect: 13 22 29
	point = "13 22 29";
	Print(point.InvMultiply4(frame).ToString(false)); // expect: 1 2 3
	Print(point.InvMultiply3(frame).ToString(false)); // expect: -29 22 13

	vector stretch[4] = {"2 0 0", "0 3 0", "0 0 4", "1 1 1"};
	vector product[4];
	Math3D.MatrixMultiply3(frame, stretch, product);
	Print(Show(product, 4)); // expect: <0 0 -2><0 3 0><4 0 0><0 0 0>
	Math3D.MatrixMultiply4(frame, stretch, product);
	Print(Show(product, 4)); // expect: <0 0 -2><0 3 0><4 0 0><11 21 29>
	Math3D.MatrixInvMultiply4(frame, product, product);
	Print(Show(product, 4)); // expect: <2 0 0><0 3 0><0 0 4><1 1 1>
	Math3D.MatrixInvMultiply3(frame, stretch, product);
	Print(Show(product, 3)); // expect: <0 0 2><0 3 0><-4 0 0>
	Math3D.MatrixInverse4(stretch);
	Print(Show(stretch, 4)); // expect: <0.5 0 0><0 0.33 0><0 0 0.25><-0.5 -0.33 -0.25>
	Math3D.MatrixInverse3(frame);
	Print(Show(frame, 4)); // expect: <0 0 1><0 1 0><-1 0 0><10 20 30>
	Math3D.MatrixOrthogonalize3(stretch);
	Print(Show(stretch, 3)); // expect: <1 0 0><0 1 0><0 0 1>
	Math3D.DirectionAndUpMatrix("3 0 4", "0 1 0", product);
	Print(Show(product, 4)); // expect: <0.8 0 -0.6><0 1 0><0.6 0 0.8><0 0 0>

	Math3D.YawPitchRollMatrix("30 0 0", product);
	Print(Show(product, 3)); // expect: <0.87 0 -0.5><0 1 0><0.5 0 0.87>
	Print(Math3D.MatrixToAngles(product).ToString(false)); // expect: 30 0 0
	float turn[4];
	Math3D.MatrixToQuat(product, turn);
	Print(string.Format("%1 %2 %3 %4", turn[0], turn[1], turn[2], turn[3])); // expect: 0 0.258819 0 0.965926
	Print(Math3D.QuatToAngles(turn)[0]); // expect: 30
	Math3D.QuatToMatrix(turn, frame);
	Print(Show(frame, 3)); // expect: <0.87 0 -0.5><0 1 0><0.5 0 0.87>
	float none[4] = {0, 0, 0, 1};
	Math3D.QuatLerp(turn, none, turn, 0.5);
	Print(turn[1]); // expect: 0.12941
}
