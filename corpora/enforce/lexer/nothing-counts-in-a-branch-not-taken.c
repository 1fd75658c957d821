#ifdef ABSENT
#define ROWS 3
float gap = .5f;
string side = 'n';
#endif
