-- What only the running game could tell. An unknown value spreads through whatever uses it, and is an error only where
-- a tile needs it. Where a branch depends on one, the table is run again for each way that it can go.
local run = require("run")

---@class Facts
---@field cause string
---@field place Place
---@field is_engines boolean? an instance or a Roblox datatype, and so no table of the game's
---@field path string? the instance that it names, as "game/Service/Child", so that `require` can find it
---@field owner string? the path of the instance from which it was taken
---@field key any the name by which it was taken
---@field source table? the table from which an unknown key took it

---@type table<any, Facts>
local facts_of = setmetatable({}, { __mode = "k" })
local metatable = {}
local unknown = { facts_of = facts_of, escapes = setmetatable({}, { __mode = "k" }) }

---@type fun(cause: string, facts: table?): table
function unknown.new(cause, facts)
	local value = setmetatable({}, metatable)
	facts = facts or {}
	facts.cause, facts.place, facts_of[value] = cause, facts.place or run.here(), facts
	return value
end

---@type fun(name: string, path: string?): table
function unknown.of_engine(name, path)
	return unknown.new(name .. " is known only when the game runs", { is_engines = true, path = path })
end

--- Another unknown value, for the same reason.
function unknown.derive(value, facts)
	facts = facts or {}
	facts.place = facts_of[value].place
	return unknown.new(facts_of[value].cause, facts)
end

--- An unknown value if any argument is one.
function unknown.among(...)
	local values = { ... }
	for index = 1, select("#", ...) do
		if facts_of[values[index]] then return unknown.derive(values[index]) end
	end
	return nil
end

--- Which way a branch on an unknown value goes in this run: the same each time, but a loop that waits must end.
---@type fun(place: Place, value: table): boolean
function unknown.guess(place, value)
	if not run.meetings[place] then table.insert(run.guesses, { place = place, cause = facts_of[value].cause }) end
	run.meetings[place] = (run.meetings[place] or 0) + 1
	return (run.taken[place] == true) ~= (run.meetings[place] % 100 == 0)
end

--- An operation that fails in the game. No tile may need its result, so the run goes on. After a guess there is no
--- warning, since the game may never come this way.
---@param cause string
function unknown.slip(cause)
	if run.pcall_depth > 0 then error(cause, 0) end
	if #run.guesses == 0 then run.warn(run.here(), "this fails in the game: " .. cause, "mend the line") end
	return unknown.new(cause)
end

--- A metatable of ours may name its kind, under a key that no module has.
---@return string
function unknown.kind_of(value)
	return value == nil and "nil" or rawget(debug.getmetatable(value) or {}, unknown) or "a " .. type(value)
end

--- The metamethod of every operator that has no meaning for its operands.
function unknown.combine(left, right)
	return unknown.among(left, right)
		or unknown.slip(unknown.kind_of(left) .. " and " .. unknown.kind_of(right) .. " cannot be combined")
end

function unknown.parent_of(path) return path and string.match(path, "^(.*)/") end

local function child_of(path, name) return path and type(name) == "string" and path .. "/" .. name or nil end

local function ancestor_of(path, name)
	repeat path = unknown.parent_of(path) until not path or string.match("/" .. path, ".*/(.*)") == name
	return path
end

local FINDERS = { FindFirstAncestor = ancestor_of, FindFirstChild = child_of, GetService = child_of,
	WaitForChild = child_of }

function metatable.__index(value, key)
	local facts = facts_of[value]
	run.pay_for(facts.path)
	if key == "Name" and unknown.parent_of(facts.path) then return string.match(facts.path, ".*/(.*)") end
	local path = (key == "Parent" and unknown.parent_of or child_of)(facts.path, key)
	return unknown.derive(value,
		{ is_engines = facts.is_engines, path = path, owner = facts.path, key = key, source = facts.source })
end

function metatable.__call(value, ...)
	local facts = facts_of[value]
	if facts.is_engines and FINDERS[facts.key] then
		return unknown.derive(value, { is_engines = true, path = FINDERS[facts.key](facts.owner, (select(2, ...))) })
	end
	run.unknown_calls = run.unknown_calls + 1
	for _, argument in pairs(facts.is_engines and {} or { ... }) do
		if type(argument) == "table" then unknown.escapes[argument] = run.here() end
		if type(argument) == "function" then unknown.warn_of_escape(run.here()) end
	end
	-- A service can return a table, as JSONDecode does. A datatype's constructor cannot.
	return unknown.derive(value, { is_engines = facts.is_engines and not facts.owner })
end

---@param place Place? where code that is not at hand was given a table of tiles, or a function
function unknown.warn_of_escape(place)
	if not place then return end
	run.warn(place, "code that is not among the files given could change tiles here, and is taken not to",
		"give the project's folder or place, if it holds that code")
end

local faulty = {
	__index = function(value) return unknown.slip("a field is read from " .. unknown.kind_of(value)) end,
	__call = function(value) return unknown.slip(unknown.kind_of(value) .. " is called as a function") end,
}
for name in string.gmatch("add sub mul div idiv mod pow unm band bor bxor bnot shl shr len", "%w+") do
	local event = "__" .. name
	metatable[event] = unknown.combine
	-- Lua asks the left operand first, so `2 * vector` comes here.
	faulty[event] = function(left, right)
		local others = debug.getmetatable(right)
		return (not rawequal(others, faulty) and rawget(others or {}, event) or unknown.combine)(left, right)
	end
end
debug.setmetatable(nil, faulty)
debug.setmetatable(0, faulty)
debug.setmetatable(true, faulty)

return unknown
