// module 3_Game
class Clock {}
modded class Clock {}
// module 4_World
modded class Clock {} // error: move this modded class to 3_Game
