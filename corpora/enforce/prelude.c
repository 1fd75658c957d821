// The natives of the language, declared for the tests in this folder.
class Class
{
	proto native typename Type();
	proto native string ClassName();
	proto native bool IsInherited(typename ancestor);
	proto string ToString();
	static proto typename StaticType();
	static proto Class Cast(Class object);
	static proto bool CastTo(out Class target, Class object);
}

class Managed {}
class NonSerialized {}

class typename
{
	proto Class Spawn();
	proto string GetModule();
	proto native string ToString();
	proto native bool IsInherited(typename ancestor);
	proto native int GetVariableCount();
	proto native string GetVariableName(int at);
	proto native typename GetVariableType(int at);
	proto bool GetVariableValue(Class object, int at, out void result);
}

class EnScript
{
	static proto int GetClassVar(Class object, string name, int at, out void result);
	static proto int SetClassVar(Class object, string name, int at, void given);
	static proto int SetVar(out void variable, string text);
}

class ScriptModule
{
	proto int Call(Class object, string name, void argument);
	proto int CallFunction(Class object, string name, out void result, void argument);
	proto int CallFunctionParams(Class object, string name, out void result, Class arguments);
}

class int
{
	proto string ToString();
	proto string AsciiToString();
	proto string ToHex();
}

class float
{
	proto string ToString(bool isShort = true);
}

class string
{
	proto native int Length();
	proto native int LengthUtf8();
	proto native int Hash();
	proto native int ToInt();
	proto native int HexToInt();
	proto native float ToFloat();
	proto native int ToAscii();
	proto native typename ToType();
	proto vector ToVector();
	proto int ToLower();
	proto int ToUpper();
	proto string Trim();
	proto int TrimInPlace();
	proto int Replace(string old, string fresh);
	proto string Substring(int first, int count);
	proto string SubstringUtf8(int first, int count);
	proto native int IndexOf(string wanted);
	proto native int LastIndexOf(string wanted);
	proto native int IndexOfFrom(int first, string wanted);
	proto string Get(int at);
	proto void Set(int at, string letter);
	proto void Insert(int at, string text);
	proto int ParseStringEx(out string token);
	proto int ParseString(out string tokens[]);
	static proto string ToString(void anything, bool withType = false, bool withName = false, bool withQuotes = true);
	static proto string Format(string pattern, void a = null, void b = null, void c = null, void d = null, void e = null, void f = null, void g = null, void h = null, void i = null);

	bool IsBlank() { return value == ""; }
}

class vector
{
	proto string ToString(bool isInBrackets = true);
	proto native float Length();
	proto native float LengthSq();
	proto float Normalize();
	proto vector Normalized();
	proto float VectorToYaw();
	proto vector VectorToAngles();
	proto vector AnglesToVector();
	proto void RotationMatrixFromAngles(out vector matrix[3]);
	proto vector Multiply3(vector matrix[3]);
	proto vector Multiply4(vector matrix[4]);
	proto vector InvMultiply3(vector matrix[3]);
	proto vector InvMultiply4(vector matrix[4]);
	static proto float Distance(vector from, vector to);
	static proto float DistanceSq(vector from, vector to);
	static proto vector YawToVector(float degrees);
	static proto vector Lerp(vector from, vector to, float share);
}

class array<Class T>
{
	proto native int Count();
	proto native void Clear();
	proto T Get(int at);
	proto void Set(int at, T item);
	proto int Find(T item);
	proto int Insert(T item);
	proto int InsertAt(T item, int at);
	proto native void Remove(int at);
	proto native void RemoveOrdered(int at);
	proto native void Resize(int count);
	proto native void Reserve(int count);
	proto native void Swap(array<T> other);
	proto native void Sort(bool backwards = false);
	proto int Copy(array<T> source);
	proto int Init(T source[]);
}

class set<Class T>
{
	proto native int Count();
	proto native void Clear();
	proto T Get(int at);
	proto int Find(T item);
	proto int Insert(T item);
	proto int InsertAt(T item, int at);
	proto native void Remove(int at);
	proto native void Swap(set<T> other);
	proto int Copy(set<T> source);
	proto int Init(T source[]);
}

class map<Class K, Class V>
{
	proto native int Count();
	proto native void Clear();
	proto V Get(K key);
	proto bool Find(K key, out V item);
	proto bool Contains(K key);
	proto void Set(K key, V item);
	proto bool Insert(K key, V item);
	proto void Remove(K key);
	proto void RemoveElement(int at);
	proto K GetKey(int at);
	proto V GetElement(int at);
	proto int Copy(map<K, V> source);
	proto native int Begin();
	proto native int End();
	proto native int Next(int cursor);
	proto K GetIteratorKey(int cursor);
	proto V GetIteratorElement(int cursor);
}

enum EScriptInvokerInsertFlags { NONE, IMMEDIATE, UNIQUE }
enum EScriptInvokerRemoveFlags { NONE, ALL }

class ScriptInvoker
{
	proto bool Insert(func callback, int how = EScriptInvokerInsertFlags.IMMEDIATE);
	proto bool Remove(func callback, int how = EScriptInvokerRemoveFlags.ALL);
	proto int Count(func callback);
	proto native void Clear();
	proto void Invoke(void a = null, void b = null, void c = null);
}

class ScriptCaller
{
	static proto ScriptCaller Create(func callback);
	proto void Init(func callback);
	proto void Invoke(void a = null, void b = null, void c = null);
	proto bool IsValid();
	proto bool Equals(ScriptCaller other);
}

proto void Print(void anything);
proto native vector Vector(float x, float y, float z);
proto void Sort(void items[], int count);
proto void reversearray(void items);
proto void copyarray(void target, void source);
proto int ParseStringEx(inout string text, string token);
proto int ParseString(string text, out string tokens[]);

// Nothing binds these.
class Cloud
{
	int drops;
	void Drift() {}
}

class Sky
{
	static proto native bool IsA();
	static proto native bool IsB();
	static proto native int Players();
	static proto native float Height();
	static proto native string Name();
	static proto native Cloud Nearest();
	static proto native array<Cloud> Near();
	static proto native void List(array<Cloud> found);
	static proto native void Measure(out int metres);
}
