void main()
{
	Print(Math.IsPointInCircle("1 0 1", 5, "4 90 5")); // expect: 1
	Print(Math.IsPointInCircle("1 0 1", 5, "4 0 6")); // expect: 0
	Print(Math.IsPointInRectangle("0 0 0", "2 0 2", "1 90 1")); // expect: 1
	Print(Math.IsPointInRectangle("0 0 0", "2 0 2", "1 0 3")); // expect: 0
	Print(Math2D.IsPointInTriangleXZ("0 0 0", "4 0 0", "0 0 4", "1 0 1")); // expect: 1
	Print(Math2D.IsPointInTriangleXZ("0 0 0", "4 0 0", "0 0 4", "3 0 3")); // expect: 0
	Print(Math2D.TriangleWindingXZ("0 0 0", "4 0 0", "0 0 4")); // expect: 0
	Print(Math2D.TriangleWindingXZ("0 0 0", "0 0 4", "4 0 0")); // expect: 1
	Print(Math2D.TriangleWindingXZ("0 0 0", "1 0 1", "2 0 2")); // expect: 2

	array<vector> notched = {"0 0 0", "4 0 0", "4 0 4", "2 0 1", "0 0 4"};
	Print(Math2D.IsPointInPolygonXZ(notched, "2 0 0.5")); // expect: 1
	Print(Math2D.IsPointInPolygonXZ(notched, "2 0 3")); // expect: 0
	array<float> square = {0, 0, 2, 0, 2, 2, 0, 2};
	Print(Math2D.IsPointInPolygon(square, 1, 1)); // expect: 1
	Print(Math2D.IsPointInPolygon(square, 3, 1)); // expect: 0
}
