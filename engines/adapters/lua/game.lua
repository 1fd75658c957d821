-- A building game with the same rules as Stockade's own grid, so it passes with --lockstep too. Tiles connect where
-- they share two points, and a tile stands while a chain of connections joins it to the ground.

local SHARED_POINTS = 2

-- Offsets from a cell's centre are -1, 0 or 1 on each axis. A tile fills one spot, which a face shares between cells.
local SHAPES = {
	Wall = { spot = { 0, 0, -1 }, has = function(_, _, z) return z == -1 end },
	Floor = { spot = { 0, -1, 0 }, has = function(_, y, _) return y == -1 end },
	Ramp = { spot = { 0, 0, 0 }, has = function(_, y, z) return y == z end },
	HalfWall = { spot = { 0, 0, -1 }, has = function(x, y, z) return z == -1 and x < 1 and y ~= 0 end },
}

local Game = { kinds = { "Wall", "Floor", "Ramp", "HalfWall" }, FULL_HEALTH = 100 }
Game.__index = Game

local function position(tile, x, y, z)
	for _ = 1, tile.turns do
		x, z = z, -x
	end
	return (2 * tile.x + x) .. " " .. (2 * tile.y + y) .. " " .. (2 * tile.z + z)
end

local function new_tile(label, kind, x, y, z, turns)
	local shape = SHAPES[kind]
	local tile = { label = label, kind = kind, x = x, y = y, z = z, turns = turns, points = {}, links = {} }
	tile.health = Game.FULL_HEALTH
	tile.spot = position(tile, shape.spot[1], shape.spot[2], shape.spot[3])
	local grounded_points = 0
	for dx = -1, 1 do
		for dy = -1, 1 do
			for dz = -1, 1 do
				if (dx ~= 0 or dz ~= 0) and shape.has(dx, dy, dz) then
					local height = 2 * y + 1 + dy
					table.insert(tile.points, position(tile, dx, dy, dz))
					grounded_points = grounded_points + (height <= 0 and 1 or 0)
					tile.shows = tile.shows or height >= 0
				end
			end
		end
	end
	tile.grounded = grounded_points >= 2
	return tile
end

function Game.new()
	return setmetatable({ tiles = {}, spots = {}, at_point = {} }, Game)
end

function Game:neighbours_of(tile)
	local shared, neighbours = {}, {}
	for _, point in ipairs(tile.points) do
		for other in pairs(self.at_point[point] or {}) do
			shared[other] = (shared[other] or 0) + 1
			neighbours[other] = shared[other] >= SHARED_POINTS or nil
		end
	end
	return neighbours
end

function Game:add(tile)
	for other in pairs(self:neighbours_of(tile)) do
		other.links[tile] = true
		tile.links[other] = true
	end
	for _, point in ipairs(tile.points) do
		self.at_point[point] = self.at_point[point] or {}
		self.at_point[point][tile] = true
	end
	self.tiles[tile.label] = tile
	self.spots[tile.spot] = tile
end

function Game:erase(tile)
	for other in pairs(tile.links) do
		other.links[tile] = nil
	end
	for _, point in ipairs(tile.points) do
		self.at_point[point][tile] = nil
	end
	self.tiles[tile.label] = nil
	self.spots[tile.spot] = nil
end

function Game:place(label, kind, x, y, z, turns)
	local tile = new_tile(label, kind, x, y, z, turns)
	if self.spots[tile.spot] then
		return false, "occupied"
	elseif not tile.shows then
		return false, "underground"
	elseif not tile.grounded and not next(self:neighbours_of(tile)) then
		return false, "unsupported"
	end
	self:add(tile)
	return true
end

-- The tiles that no chain of links joins to the ground.
function Game:loose_tiles()
	local held, frontier, loose = {}, {}, {}
	for _, tile in pairs(self.tiles) do
		if tile.grounded then
			held[tile] = true
			table.insert(frontier, tile)
		end
	end
	while #frontier > 0 do
		for other in pairs(table.remove(frontier).links) do
			if not held[other] and self.tiles[other.label] then
				held[other] = true
				table.insert(frontier, other)
			end
		end
	end
	for _, tile in pairs(self.tiles) do
		if not held[tile] then
			table.insert(loose, tile)
		end
	end
	return loose
end

function Game:remove(label)
	local struck = self.tiles[label]
	if not struck then
		return false, "no-tile"
	end
	self:erase(struck)
	for _, tile in ipairs(self:loose_tiles()) do
		self:erase(tile)
	end
	return true
end

function Game:hit(label, damage)
	local tile = self.tiles[label]
	if not tile then
		return false, "no-tile"
	end
	tile.health = tile.health - damage
	return tile.health > 0 or self:remove(label)
end

function Game:save()
	local records = {}
	for label, tile in pairs(self.tiles) do
		records[label] = { kind = tile.kind, x = tile.x, y = tile.y, z = tile.z, turns = tile.turns, health = tile.health }
	end
	return records
end

function Game.load(records)
	local game = Game.new()
	for label, record in pairs(records) do
		local tile = new_tile(label, record.kind, record.x, record.y, record.z, record.turns)
		tile.health = record.health
		game:add(tile)
	end
	return game
end

return Game
