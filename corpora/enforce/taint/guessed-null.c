void main()
{
	Cloud kept = Sky.Nearest();
	kept.Drift(); // tainted: after the native Sky.Nearest
}
