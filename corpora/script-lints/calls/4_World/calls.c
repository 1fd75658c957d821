class Post
{
	bool m_WasChained;
	void Fall(int force, bool isChained = false) { m_WasChained = isChained; }
	void Lean(int force, bool isUnused = false) {}
	bool IsOpen() { return true; }
}

class Rail: Post
{
	override void Fall(int force, bool isChained = false) { super.Fall(force, isChained); }
	override void Lean(int force, bool isUnused = false) { super.Lean(force); }
}

class Pen: Post
{
	override void Fall(int force, bool isChained = false) { super.Fall(force); }  // expect argument-dropped
}

class Stile: Rail
{
	override void Fall(int force, bool isChained = false) { super.Fall(force, isChained = false); }  // expect argument-dropped
}

class Wicket: Post
{
	override void Fall(int force, bool isChained = false) { super.Fall(force, true); }

	void Plain() { if (IsOpen) Print(1); }  // expect method-not-called
	void Joined(Post other) { if (other && other.IsOpen) Print(1); }  // expect method-not-called
	void Negated() { while (!IsOpen) Print(1); }  // expect method-not-called
#ifndef SERVER
	void OnlyForAClient() { if (IsOpen) Print(1); }  // expect method-not-called
#endif
	void Sound() { if (IsOpen()) GetGame().later.CallLater(IsOpen); }
}
