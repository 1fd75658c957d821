void Leave(int tier)
{
	switch (tier)
	{
		case 1: break;
		case 2: continue; // error: this continue is in no loop
	}
	while (tier > 0)
	{
		switch (tier) { case 1: continue; }
		break;
	}
	break; // error: this break is in no loop or switch
}
