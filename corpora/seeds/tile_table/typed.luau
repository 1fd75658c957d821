export type Tile<T> = { OCCUPANCY: number, tag: (T) -> string? }
local Other = require(script.Parent.Other)
local Tiles: { [string]: Tile<any> } = {}
function Tiles.describe(name: string): string
	return if name == "" then `none` else `tile {name}`
end
Tiles.Floor = { OCCUPANCY = 1, CONNECTIVITY = bit32.bor(0x249000, 0x249) :: number, MODEL = Other.floor }
Tiles.Deck = table.clone(Tiles.Floor)
Tiles.Deck.OCCUPANCY += if math.floor(2 ^ 0.5) == 1 then 2 else 0
return Tiles
