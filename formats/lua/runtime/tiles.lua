-- Finds the tile types in what a module left.
local host, run, tables, unknown = require("host"), require("run"), require("tables"), require("unknown")
local globals, luau, modules, vector = require("globals"), require("operators"), require("modules"), require("vector")
local facts_of, kind_of, format = unknown.facts_of, unknown.kind_of, string.format

local TYPES_MAX, NAME_BYTES_MAX, BASES_MAX = 4096, 256, 64
local OFFSET = "ASSET_OFFSET_FROM_CENTER"

--- Keys in the wrong case mark a tile too, so that they get an error and not silence.
local MARKS = { "OCCUPANCY", "Occupancy", "occupancy", "CONNECTIVITY", "Connectivity", "connectivity", OFFSET,
	"Asset_offset_from_center", "asset_offset_from_center" }

local function has_fields(value) return tables.is(value) or facts_of[value] and tables.next(value) ~= nil end

--- A field of the table or of its bases.
---@return any value, Place? place
local function find(subject, key)
	local holder = subject
	for _ = 1, BASES_MAX do
		if rawget(holder, key) ~= nil then return holder[key], tables.note_of(holder).places[key] end
		local base = not facts_of[holder] and tables.metamethod(holder, "__index")
		if facts_of[base] then unknown.escapes[subject] = facts_of[base].place end
		local value = type(base) == "function" and select(2, globals.pcall(base, holder, key))
		if type(value) == "number" or vector.is(value) then return value end
		if not has_fields(base) then break end
		holder = base
	end
	return nil
end

local function is_tile(value)
	for _, key in ipairs(has_fields(value) and MARKS or {}) do
		if find(value, key) ~= nil then return true end
	end
	return false
end

local function require_known(value, place, what)
	local facts = facts_of[value]
	if not facts then return end
	local is_here = facts.place.line == 0 or facts.place.line == place.line and facts.place.module == place.module
	local origin = is_here and "" or " (" .. modules.describe(facts.place, place) .. ")"
	run.fail(place, what .. " cannot be evaluated: " .. facts.cause .. origin,
		"write the value out, or give the project's folder or place if another module holds it")
end

--- Refuses or warns of a field that is missing, going by the keys that may be it, misspelt.
local function note_missing(tile, fields, key, is_required)
	local note = tables.note_of(fields)
	for position = 1, math.min(#note.keys, 64) do
		local near = note.keys[position]
		if type(near) == "string" and near ~= key and #near <= NAME_BYTES_MAX and host.is_near(near, key) == 1 then
			local place = note.places[near]
			if is_required then run.fail(place, tile.name .. " has no " .. key, format("write %s for %s", key, near)) end
			return run.warn(place, format("%s: %s is not read", tile.name, near), format("if you mean %s, write that", key))
		end
	end
	if is_required then run.fail(tile.place, tile.name .. " has no " .. key, format("add %s = its mask", key)) end
end

--- Adds the field's number, or its three, to the tile's. One with no default is a mask.
local function read_field(tile, fields, key, default, least, most)
	local value, place = find(fields, key)
	place = place or tile.place
	local subject = tile.name .. ": " .. key
	local function refuse(found, wanted) run.fail(place, subject .. " is " .. found, "make it " .. wanted) end
	if value == nil then value = note_missing(tile, fields, key, not default) or default end
	require_known(value, place, subject)
	if kind_of(value) ~= kind_of(default or 0) then refuse(kind_of(value), kind_of(default or 0)) end
	for _, number in ipairs(vector.is(value) and { value.X, value.Y, value.Z } or { value }) do
		local wanted = default and format("a number from %s to %s", least, most) or "a whole number from 0 to 2^53"
		local is_right = number >= least and number <= most and (default or number % 1 == 0)
		if not is_right then refuse(luau.to_text(number), wanted) end
		table.insert(tile, number + 0.0)
	end
end

---@alias Tile { name: string, place: Place, [integer]: number } its numbers are in the order that the host takes

---@return Tile
local function read_tile(name, fields, place)
	require_known(name, place, "the name of this tile type")
	if type(name) ~= "string" or name == "" or #name > NAME_BYTES_MAX then
		run.fail(place, "this tile type needs a name of 1 to 256 bytes", "write Name = { ... }")
	end
	for key in tables.next, fields do require_known(key, tables.note_of(fields).places[key], "this key") end
	local tile = { name = name, place = place }
	read_field(tile, fields, "OCCUPANCY", nil, 0, 1 << 53)
	read_field(tile, fields, "CONNECTIVITY", nil, 0, 1 << 53)
	read_field(tile, fields, OFFSET, vector.new(), -1000000, 1000000)
	read_field(tile, fields, "STARTING_ROTATION", 0, -1000000, 1000000)
	read_field(tile, fields, "HEALTH", 100, 0.001, host.health_max)
	unknown.warn_of_escape(unknown.escapes[fields])
	return tile
end

local function cell_size()
	local size = run.cell_size or vector.new(20, 16, 20)
	if size.X == size.Z and math.min(size.X, size.Y) >= 0.01 and math.max(size.X, size.Y) <= 2048 and size.Y == size.Y then
		return size.X, size.Y
	end
	run.warn(run.nowhere, format("CELL_DIMENSIONS is (%s), and is not used for positions", luau.to_text(size)),
		"make X and Z equal, so that a tile can turn, and each side 0.01 to 2048 studs")
	return 20.0, 16.0
end

--- Adds the tiles in `root`, and in the tables within it.
local function search(root, root_holds_tiles, tiles, searched)
	local pending = { root }
	for _, holder in ipairs(pending) do
		local holds_tiles, places = rawequal(holder, root) and root_holds_tiles, tables.note_of(holder).places
		local subject = searched[holder] and {} or holder
		searched[holder] = true
		for _, value in tables.next, subject do holds_tiles = holds_tiles or is_tile(value) end
		if holds_tiles then unknown.warn_of_escape(unknown.escapes[subject]) end
		for key, value in tables.next, subject do
			if is_tile(value) then
				table.insert(tiles, read_tile(key, value, places[key]))
				local lower = string.lower(key)
				if searched[lower] then
					run.fail(places[key], format('a second tile type is named "%s", letter case aside', key), "rename one of them")
				elseif #tiles > TYPES_MAX then
					run.fail(places[key], "there are more than 4096 tile types, the limit", "keep only those that the game uses")
				end
				searched[lower] = true
			elseif has_fields(value) then
				table.insert(pending, value)
			elseif holds_tiles and facts_of[value] and not facts_of[value].is_engines then
				require_known(value, places[key], "this tile type")
			end
		end
	end
end

--- They are in what it returned, or else in its top-level variables.
---@type fun(returned: any, variables: table): Tile[]
return function(returned, variables)
	local tiles, searched = {}, {}
	local root = has_fields(returned) and returned or variables.ObjectTypeConfigurations
	if has_fields(root) then search(root, true, tiles, searched) end
	for _, value in tables.next, has_fields(root) and {} or variables do
		if has_fields(value) and not is_tile(value) then search(value, false, tiles, searched) end
	end
	if #tiles == 0 and facts_of[returned] then require_known(returned, facts_of[returned].place, "the file's result") end
	for _, tile in ipairs(tiles) do tile[8], tile[9] = cell_size() end
	return tiles
end
