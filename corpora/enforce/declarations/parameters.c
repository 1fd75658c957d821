void Grid(int rows = 1, int columns) {} // error: no default for columns
void Move(vector to = Vector(0, 1, 0)) {} // error: a call in the default of to
void Plain(vector to = "0 1 0", int sum = 1 + 2, Cloud near = null) {}
void Hold(ref array<string> parts) {} // warning: a parameter is marked ref
void Most(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l, int m, int n, int o, int p) {}
void More(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l, int m, int n, int o, int p, int q) {} // error: 17 parameters
void Sure(notnull int count) {} // error: marks the number count as notnull
void Shadow(int Cloud) {} // error: already the name of a type
private void Hidden() {} // error: is in no class
class Ladder { void ~Stairs() {} } // error: name it ~Ladder
