// module 3_Game
void Log() {}
void Early() { Log(); }
// module 4_World
void Log() {} // warning: declared twice
