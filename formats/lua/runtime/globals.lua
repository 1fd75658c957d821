-- All that a module can see. None of it reaches a file, the clock or Lua's own tables.
local run, tables, unknown, vector = require("run"), require("tables"), require("unknown"), require("vector")
local luau, lists, numbers, strings = require("operators"), require("lists"), require("numbers"), require("strings")

local function results_or_slip(is_done, ...)
	if is_done then return ... end
	return unknown.slip(run.cause_of((...)))
end

--- The function, with an unknown result for an unknown argument, and a slip for a wrong one.
local function strict(compute)
	return function(...)
		local values = table.pack(...)
		for index = 1, values.n do
			if unknown.facts_of[values[index]] then return unknown.derive(values[index]) end
			run.pay_for(values[index])
			-- Lua's string functions would write a whole float with ".0".
			if math.type(values[index] or false) then values[index] = math.tointeger(values[index]) or values[index] end
		end
		return results_or_slip(run.settled(pcall(compute, table.unpack(values, 1, values.n))))
	end
end

--- The function, for a first argument that is a table. Later ones may be unknown, as what is stored may be.
local function of_table(compute)
	return function(subject, ...)
		if tables.is(subject) then return compute(subject, ...) end
		return unknown.among(subject) or unknown.slip("a table is needed here, and not " .. unknown.kind_of(subject))
	end
end

--- A library in which whatever we lack, such as `math.random`, is unknown.
local function library(name, members, guard)
	local guarded = {}
	for key, member in pairs(members) do guarded[key] = type(member) == "function" and guard(member) or member end
	local function lacking() return unknown.new("this member of " .. name .. " is known only when the game runs") end
	return setmetatable(guarded, { __index = lacking })
end

local function made_on_demand(make)
	return setmetatable({}, { __index = function(made, name) return rawset(made, name, make(name))[name] end })
end

local function to_number(value, base)
	if base then return tonumber(string.gsub(tostring(value), base == 16 and "^0[xX]" or "^", ""), base) end
	if type(value) ~= "string" or tonumber(value) then return tonumber(value) and tonumber(value) + 0.0 end
	local number = string.find(value, "^%d") and require("tokens").numeral(value)
	if number then run.warn(run.here(), "in the game, tonumber gives nil for 0b and _", "write a number") end
	return number
end

local new = vector.new
local globals = {
	bit32 = library("bit32", numbers.bit32, strict),
	math = library("math", numbers.math, strict),
	string = library("string", strings, strict),
	table = library("table", lists, of_table),
	vector = library("vector", { create = new, one = new(1, 1, 1), zero = new() }, strict),
	Vector3 = library("Vector3", {
		new = new, one = new(1, 1, 1), zero = new(), xAxis = new(1), yAxis = new(0, 1), zAxis = new(0, 0, 1),
	}, strict),
	-- Each item has its name and its identity, so that tables can be keyed by material.
	Enum = made_on_demand(function()
		return made_on_demand(function(name)
			if name == "GetEnumItems" or name == "FromName" or name == "FromValue" then return unknown.of_engine("Enum") end
			return { Name = name, Value = unknown.of_engine("an Enum's Value") }
		end)
	end),
	game = unknown.of_engine("what comes from game", "game"),
	workspace = unknown.of_engine("what comes from workspace", "game/Workspace"),

	assert = function(value, ...) return value or error(... or "assertion failed!", 0), ... end,
	error = function(message) error(message, 0) end,
	getmetatable = function(value) return unknown.among(value) or tables.is(value) and getmetatable(value) or nil end,
	ipairs = of_table(function(list) return ipairs(tables.watched(run.nowhere, list)) end),
	next = of_table(tables.next),
	pairs = of_table(function(subject) return tables.next, subject end),
	print = function() end,
	rawget = strict(rawget),
	rawset = of_table(function(subject, key, value) return tables.put(run.here(), subject, key, value) or subject end),
	select = function(which, ...) if unknown.facts_of[which] then return which else return select(which, ...) end end,
	tonumber = strict(to_number),
	tostring = luau.to_text,
	type = strict(function(value) return vector.is(value) and "vector" or type(value) end),
	typeof = strict(function(value) return vector.is(value) and "Vector3" or type(value) end),
	unpack = of_table(lists.unpack),
	warn = function() end,
}
for name in string.gmatch([[BrickColor CFrame Color3 ColorSequence Font Instance NumberRange NumberSequence Rect Region3
	PhysicalProperties TweenInfo UDim UDim2 Vector2 Vector3int16]], "%w+") do
	globals[name] = unknown.of_engine(name)
end
getmetatable("").__index = globals.string

function globals.table.pack(...)
	return globals.rawset(tables.list_of({ ... }, select("#", ...)), "n", select("#", ...))
end

globals.table.create = strict(function(count, value)
	return tables.list_of(setmetatable({}, { __index = function() return value end }), count)
end)

globals.setmetatable = of_table(function(subject, metatable)
	return setmetatable(subject, unknown.facts_of[metatable] and { __index = metatable } or metatable)
end)

function globals.pcall(callee, ...)
	local calls = run.unknown_calls
	run.pcall_depth = run.pcall_depth + 1
	local results = table.pack(run.settled(pcall(callee, ...)))
	run.pcall_depth = run.pcall_depth - 1
	if results[1] and run.unknown_calls > calls then results[1] = unknown.of_engine("whether the call fails") end
	return table.unpack(results, 1, results.n)
end

return globals
