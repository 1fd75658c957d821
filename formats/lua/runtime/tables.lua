-- Every store to a table is noted with its place. That gives a tile its line, and `pairs` the order of first
-- assignment, where Lua's own order changes from run to run.
local run, unknown, vector = require("run"), require("unknown"), require("vector")
local facts_of = unknown.facts_of

---@class Note
---@field keys any[]
---@field positions table<any, integer>
---@field places table<any, Place>
---@field is_frozen boolean?
---@field length integer?

---@type table<table, Note>
local notes = setmetatable({}, { __mode = "k" })
local tables = {}

function tables.note_of(subject)
	notes[subject] = notes[subject] or { keys = {}, positions = {}, places = {} }
	return notes[subject]
end

--- Whether it is a table to the module too.
function tables.is(value) return type(value) == "table" and not facts_of[value] and not vector.is(value) end

function tables.metamethod(subject, name) return rawget(debug.getmetatable(subject) or {}, name) end

--- Everything called CELL_DIMENSIONS passes through here. The kit keeps it in a module that may not be at hand.
function tables.cell_size(value)
	if vector.is(value) then run.cell_size = value end
	return facts_of[value] and vector.new(20, 16, 20) or value
end

--- Stores a field, whatever the metatable says.
---@type fun(place: Place, subject: table, key: any, value: any)
function tables.put(place, subject, key, value)
	-- Luau has no finalisers, in which Lua counts no steps. A weak table would show when the collector ran.
	if key == "__gc" or key == "__mode" then return end
	local note = tables.note_of(subject)
	run.pay_for(key)
	if note.is_frozen then unknown.slip("a frozen table is changed") end
	if key == "CELL_DIMENSIONS" then value = tables.cell_size(value) end
	if key == nil then key = unknown.slip("a key is nil") end
	rawset(subject, key, value)
	local position = note.positions[key] or #note.keys + 1
	note.keys[position], note.positions[key], note.places[key] = key, position, place
end

--- How many of the keys 1, 2, 3 and so on the table has ever had.
local function list_length(note)
	note.length = note.length or 0
	while note.positions[note.length + 1] do note.length = note.length + 1 end
	return note.length
end

local function is_index(key, length) return math.type(key or false) and key % 1 == 0 and key >= 1 and key <= length end

--- As in Luau, a list comes first and in order.
function tables.next(subject, key)
	local note = tables.note_of(subject)
	local length = list_length(note)
	if key == nil or is_index(key, length) then
		for index = (key or 0) + 1, length do
			if rawget(subject, index) ~= nil then return index + 0.0, rawget(subject, index) end
		end
		key = nil
	end
	for position = (key == nil and 0 or note.positions[key] or #note.keys) + 1, #note.keys do
		local value = rawget(subject, note.keys[position])
		if value ~= nil and not is_index(note.keys[position], length) then return note.keys[position], value end
	end
	return nil
end

--- `subject[key] = value`. An unknown subject keeps the field, as when a file adds to a table from elsewhere.
---@type fun(place: Place, subject: any, key: any, value: any)
function tables.set(place, subject, key, value)
	assert(tables.is(subject) or facts_of[subject], "this assigns to a field of something that is not a table")
	local handler = rawget(subject, key) == nil and tables.metamethod(subject, "__newindex")
	if type(handler) == "function" then return handler(subject, key, value) end
	if handler then return tables.set(place, handler, key, value) end
	-- The subject may be any table in its source, and an unknown key may be any of the subject's.
	for _, candidate in tables.next, facts_of[subject] and facts_of[subject].source or {} do
		if tables.is(candidate) then tables.put(place, candidate, key, unknown.derive(subject)) end
	end
	for known, old in tables.next, facts_of[key] and subject or {} do
		if not facts_of[known] and not tables.is(old) then tables.put(place, subject, known, unknown.derive(key)) end
	end
	if facts_of[key] and not getmetatable(subject) then setmetatable(subject, { __index = unknown.derive(key) }) end
	tables.put(place, subject, key, value)
end

--- `subject[key]`.
function tables.get(subject, key)
	run.pay_for(key)
	if facts_of[key] then return unknown.derive(key, { source = tables.is(subject) and subject or nil }) end
	return key == "CELL_DIMENSIONS" and tables.cell_size(subject[key]) or subject[key]
end

--- Stands for `subject` in Lua's own assignments and functions, so that their stores are noted and their steps counted.
---@type fun(place: Place, subject: any): table
function tables.watched(place, subject)
	return setmetatable({}, {
		__index = function(_, key) return rawget(subject, key) end,
		__newindex = function(_, key, value) tables.set(place, subject, key, value) end,
		__len = function() return rawlen(subject) end,
	})
end

---@type fun(values: any[], count: integer?): table
function tables.list_of(values, count)
	local list, place = {}, run.here()
	for index = 1, count or #values do tables.put(place, list, index, values[index]) end
	return list
end

return tables
