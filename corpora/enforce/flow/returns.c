int None() { int nails = 3; } // error: can end with no return
int OneBranch(bool tall) { if (tall) return 1; } // error: can end with no return
int InLoop() { while (true) { return 1; } } // error: can end with no return
int InSwitch(int tier) { switch (tier) { case 1: return 10; default: return 20; } } // error: can end with no return
int BothBranches(bool tall) { if (tall) return 1; else { return 2; } }
int Empty() {}
bool NoValue() { return; } // error: this return has no value
int NextLine()
{
	return // error: this return has no value
		1;
}
void Guard(bool early)
{
	if (early) return
	int late = 1;
}
void Value() { return 4; } // error: is void, but returns a value
void Forward() { return Value(); }
