#define ROWS 3 // error: has a value
#define PLAIN // a comment is no value
#if 1 // error: does not know this directive
#endif
#ifdef PLAIN && ROWS // error: && or ||
#endif
#ifdef // error: names no symbol
#endif
