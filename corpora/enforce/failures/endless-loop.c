void main()
{
	while (true) {} // failure: still running after
}
