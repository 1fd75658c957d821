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

class Math
{
	static proto int AbsInt(int x);
	static proto int SignInt(int x);
	static proto int SqrInt(int x);
	static proto int GetNumberOfSetBits(int x);
	static proto int GetNthBitSet(int x, int y);
	static proto int WrapInt0X(int x, int y);
	static proto int WrapInt(int x, int low, int high);
	static proto bool IsInRangeInt(int x, int low, int high);
	static proto float AbsFloat(float x);
	static proto float SignFloat(float x);
	static proto float SqrFloat(float x);
	static proto float Sqrt(float x);
	static proto float Log2(float x);
	static proto float Sin(float x);
	static proto float Cos(float x);
	static proto float Tan(float x);
	static proto float Asin(float x);
	static proto float Acos(float x);
	static proto float Atan(float x);
	static proto float Round(float x);
	static proto float Floor(float x);
	static proto float Ceil(float x);
	static proto float NormalizeAngle(float x);
	static proto float Atan2(float x, float y);
	static proto float Pow(float x, float y);
	static proto float ModFloat(float x, float y);
	static proto float RemainderFloat(float x, float y);
	static proto float Min(float x, float y);
	static proto float Max(float x, float y);
	static proto float DiffAngle(float x, float y);
	static proto float WrapFloat0X(float x, float y);
	static proto float WrapFloat0XInclusive(float x, float y);
	static proto float AreaOfRightTriangle(float x, float y);
	static proto float HypotenuseOfRightTriangle(float x, float y);
	static proto float Clamp(float x, float y, float z);
	static proto float WrapFloat(float x, float y, float z);
	static proto float WrapFloatInclusive(float x, float y, float z);
	static proto float Lerp(float x, float y, float z);
	static proto float InverseLerp(float x, float y, float z);
	static proto bool IsInRange(float x, float low, float high);
	static proto bool IsPointInCircle(vector centre, float radius, vector point);
	static proto bool IsPointInRectangle(vector low, vector high, vector point);
	static proto float SmoothCD(float x, float goal, inout float speed[], float duration, float fastest, float elapsed);
}

class Math2D
{
	static proto bool IsPointInPolygonXZ(array<vector> corners, vector point);
	static proto bool IsPointInPolygon(array<float> corners, float x, float y);
	static proto bool IsPointInTriangleXZ(vector a, vector b, vector c, vector point);
	static proto int TriangleWindingXZ(vector a, vector b, vector c);
}

class Math3D
{
	static proto void YawPitchRollMatrix(vector angles, out vector matrix[3]);
	static proto void DirectionAndUpMatrix(vector way, vector up, out vector matrix[4]);
	static proto void MatrixMultiply3(vector outer[3], vector inner[3], out vector product[3]);
	static proto void MatrixInvMultiply3(vector outer[3], vector inner[3], out vector product[3]);
	static proto void MatrixInverse3(vector matrix[3]);
	static proto void MatrixOrthogonalize3(vector matrix[3]);
	static proto void MatrixMultiply4(vector outer[4], vector inner[4], out vector product[4]);
	static proto void MatrixInvMultiply4(vector outer[4], vector inner[4], out vector product[4]);
	static proto void MatrixInverse4(vector matrix[4]);
	static proto void MatrixOrthogonalize4(vector matrix[4]);
	static proto vector MatrixToAngles(vector matrix[3]);
	static proto void MatrixToQuat(vector matrix[3], out float turn[4]);
	static proto void QuatToMatrix(float turn[4], out vector matrix[3]);
	static proto vector QuatToAngles(float turn[4]);
	static proto void QuatLerp(out float between[4], float from[4], float to[4], float share);
	static proto float IntersectRaySphere(vector start, vector end, vector centre, float radius);
	static proto float IntersectRayBox(vector start, vector end, vector low, vector high);
	static proto bool IntersectRayCylinder(vector start, vector end, vector centre, float radius, float height);
	static proto int IntersectRayPlane(vector start, vector end, vector normal, float offset, out vector crossing);
	static proto bool IntersectSphereBox(vector centre, float radius, vector low, vector high);
	static proto bool IntersectSphereCone(vector centre, float radius, vector tip, vector axis, float angle);
	static proto bool IntersectWholeSphereCone(vector centre, float radius, vector tip, vector axis, float angle);
	static proto int CheckBoundBox(vector low, vector high, vector otherLow, vector otherHigh);
	static proto vector NearestPoint(vector start, vector end, vector point);
}

class JsonSerializer
{
	proto bool WriteToString(void data, bool isIndented, out string text);
	proto bool ReadFromString(void data, string text, out string mistake);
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
