// Größe
string inside = "Größe";
int outside; // error: beyond ASCII
