void main()
{
	Print(Math3D.IntersectRaySphere("0 0 0", "8 0 0", "3 0 0", 1)); // expect: 0.25
	Print(Math3D.IntersectRaySphere("0 0 0", "1 0 0", "3 0 0", 1)); // expect: -1
	Print(Math3D.IntersectRayBox("0 1 1", "8 1 1", "4 0 0", "6 2 2")); // expect: 0.5
	Print(Math3D.IntersectRayBox("0 3 1", "8 3 1", "4 0 0", "6 2 2")); // expect: -1
	Print(Math3D.IntersectRayCylinder("0 1 0", "8 1 0", "4 0 0", 1, 4)); // expect: 1
	Print(Math3D.IntersectRayCylinder("0 5 0", "8 5 0", "4 0 0", 1, 4)); // expect: 0
	Print(Math3D.IntersectSphereBox("3 1 1", 1.5, "0 0 0", "2 2 2")); // expect: 1
	Print(Math3D.IntersectSphereBox("3 3 3", 1.5, "0 0 0", "2 2 2")); // expect: 0
	Print(Math3D.CheckBoundBox("0 0 0", "2 2 2", "1 1 1", "5 5 5")); // expect: 1
	Print(Math3D.CheckBoundBox("0 0 0", "2 2 2", "1 3 1", "5 5 5")); // expect: 0
	Print(Math3D.IntersectSphereCone("3 0 4", 1, "0 0 0", "0 0 1", 0.5)); // expect: 1
	Print(Math3D.IntersectSphereCone("0 0 -4", 1, "0 0 0", "0 0 1", 0.5)); // expect: 0
	Print(Math3D.IntersectWholeSphereCone("3 0 4", 1, "0 0 0", "0 0 1", 0.5)); // expect: 0
	Print(Math3D.IntersectWholeSphereCone("0 0 4", 1, "0 0 0", "0 0 1", 0.5)); // expect: 1
	Print(Math3D.NearestPoint("0 0 0", "4 0 0", "1 7 0").ToString(false)); // expect: 1 0 0
	Print(Math3D.NearestPoint("0 0 0", "4 0 0", "9 7 0").ToString(false)); // expect: 4 0 0

	vector crossing;
	Print(Math3D.IntersectRayPlane("0 0 0", "0 1 0", "0 1 0", 2, crossing)); // expect: 1
	Print(Math3D.IntersectRayPlane("0 3 0", "0 4 0", "0 1 0", 2, crossing)); // expect: 2
	Print(Math3D.IntersectRayPlane("0 0 0", "8 4 0", "0 1 0", 2, crossing)); // expect: 3
	Print(crossing.ToString(false)); // expect: 4 2 0
}
