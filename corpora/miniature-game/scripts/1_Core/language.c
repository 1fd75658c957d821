// The natives of the language that the tests use.
class Class
{
	proto native typename Type();
	proto native string ClassName();
	proto native bool IsInherited(typename ancestor);
}

class typename
{
	proto native Class Spawn();
}

class string
{
	proto native int Length();
	proto native int ToLower();
	proto native int ToInt();
	proto native int Replace(string old, string fresh);
	proto native string Substring(int first, int count);
	proto native int IndexOf(string wanted);
	proto native typename ToType();
	static proto native string Format(string pattern, void one = null, void two = null);

	bool IsBlank() { return value == ""; }
}

class vector
{
	proto native float Length();
	proto native float Normalize();
	proto native string ToString(bool isInBrackets = true);
}

class array<Class T>
{
	proto native int Count();
	proto native T Get(int at);
	proto native void Set(int at, T item);
	proto native int Insert(T item);
	proto native int Find(T item);
	proto native void Remove(int at);
	proto native void Resize(int count);
	proto native void Sort(bool backwards = false);
}

class map<Class K, Class V>
{
	proto native int Count();
	proto native V Get(K key);
	proto native void Set(K key, V item);
	proto native bool Contains(K key);
	proto native void Remove(K key);
}

class ScriptInvoker
{
	proto native bool Insert(func callback);
	proto native bool Remove(func callback);
	proto native void Invoke(void one = null, void two = null);
}

enum ErrorExSeverity { INFO, WARNING, ERROR }

proto native void Print(void anything);
proto native void Error(string text);
proto native void ErrorEx(string text, ErrorExSeverity severity = ErrorExSeverity.ERROR);
