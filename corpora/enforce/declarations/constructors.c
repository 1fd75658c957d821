class Post { void Post(int height) {} }
class Short: Post { void Short() {} } // error: takes 0 parameters
class Named: Post { void Named(string height) {} } // error: declare it as int
class Renamed: Post { void Renamed(int size) {} } // warning: name it height
class Longer: Post { void Longer(int height, int width) {} }
class Pole { void Pole(int height) {} }
modded class Pole { void Pole() {} } // error: the constructor before it
