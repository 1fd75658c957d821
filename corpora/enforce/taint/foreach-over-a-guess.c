void main()
{
	Cloud found;
	foreach (Cloud each: Sky.Near()) found = each;
	found.Drift(); // tainted: Sky.Near
}
