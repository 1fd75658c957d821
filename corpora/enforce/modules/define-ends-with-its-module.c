// module 3_Game
#define HAS_MOAT
// module 3_Game
#ifdef HAS_MOAT
class Ditch {}
#endif
// module 4_World
#ifdef HAS_MOAT
class Moat {}
#endif
Ditch g_Ditch;
Moat g_Moat; // error: Moat is not declared
