sealed class Vault {}
class BigVault: Vault {} // error: which is sealed
modded class Vault {} // error: cannot be modded
class Turret: Keep {} // error: Keep is not declared
modded class Portcullis {} // error: no class Portcullis to be modded
enum Tier { WOOD }
class Upgrade: Tier {} // error: inherits from the enum
modded class Rafter {}
class Rafter {}
