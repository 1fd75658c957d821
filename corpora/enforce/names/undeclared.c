class RadarWidget {}
void Use(Cloud cloud)
{
	cloud.Repaint(); // error: Cloud has no method Repaint
	cloud.Print(1); // error: Print is a global function
	Drawbridge bridge; // error: Drawbridge is not declared
	int total = wallTypeID; // error: wallTypeID is not declared
	total = WallTypeID; // error: WallTypeID is not declared
	total = CT_SPARE_NAILS; // error: CT_SPARE_NAILS is not declared
	total = RadarWidgetTypeID + UAOpenRadar + CT_BOOL;
}
