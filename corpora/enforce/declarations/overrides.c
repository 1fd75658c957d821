class Wall
{
	void Raise(int height) {}
	void Show(int seconds) {}
	void Show(bool show) {}
	bool IsOpen() { return true; }
	Wall Twin(Wall other) { return other; }
	sealed void Fix() {}
	void Count() {}
}
class Unmarked: Wall { void Raise(int height) {} } // warning: without the word override
class Renamed: Wall { override void Raise(int wanted) {} } // warning: name it height
class Widened: Wall { override void Raise(float height) {} } // error: declare it as int
class Longer: Wall { override void Raise(int height, int more = 0) {} } // error: takes other parameters
class Worded: Wall { override string IsOpen() { return ""; } } // error: make it return bool
class Absent: Wall { override void Collapse() {} } // error: nothing that it inherits
class Unsealed: Wall { override void Fix() {} } // error: which is sealed
class Static: Wall { override static void Count() {} } // warning: not both static
class Stranger: Wall { override Wall Twin(Cloud other) { return null; } } // error: declare it as Wall
class Narrow: Wall { override Wall Twin(Narrow other) { return null; } } // warning: declare it as Wall
class Texted: Wall { override void Raise(string height) {} } // error: takes other parameters
class OldName: Wall { override void Raise(int by) { Print(height); } } // warning: name it height
class Filled: Wall { override void Raise(out int height) {} } // error: do not both mark height as out
class Sound: Wall
{
	override void Show(bool show) {}
	override int IsOpen() { return 1; }
	override Sound Twin(Wall other) { return other; }
}
