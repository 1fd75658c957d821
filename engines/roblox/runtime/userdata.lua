-- Roblox's own types are tables here, with a metatable that scripts cannot reach.
local faults = require("faults")

local userdata = {}
local names = setmetatable({}, { __mode = "k" })
local debug_metatable = debug.getmetatable

--- What Luau's `typeof` says.
function userdata.typeof(value) return names[debug_metatable(value) or names] or type(value) end

--- Whether it is a table to scripts too.
function userdata.is_table(value) return type(value) == "table" and not names[debug_metatable(value) or names] end

function userdata.register(name, metatable)
	names[metatable], metatable.__metatable, metatable.__name = name, "The metatable is locked", name
	return metatable
end

--- The metatable of a type that cannot be changed. Old scripts spell its members with a small letter.
function userdata.define(name, getters, methods)
	local metatable = { __tostring = function() return name end }
	function metatable.__index(value, key)
		local getter = getters[key]
		if getter then return getter(value) end
		if methods[key] then return methods[key] end
		local capitalised = string.gsub(tostring(key), "^%l", string.upper)
		if getters[capitalised] or methods[capitalised] then return value[capitalised] end
		faults.lack(name .. "." .. tostring(key))
	end
	function metatable.__newindex(_, key) faults.raise("%s cannot be assigned to", tostring(key)) end
	return userdata.register(name, metatable)
end

--- Raises Roblox's error unless the value is of that type.
function userdata.need(name, value)
	if userdata.typeof(value) ~= name then faults.raise("%s expected, got %s", name, userdata.typeof(value)) end
	return value
end

--- A type whose values only carry what they were made of, under these names. Returns its constructor, and for further
--- members its metatable, getters and methods.
function userdata.record(name, ...)
	local getters, methods = {}, {}
	for position, field in ipairs({ ... }) do getters[field] = function(value) return rawget(value, position) end end
	local metatable = userdata.define(name, getters, methods)
	function metatable.__eq(one, other)
		for position = 1, math.max(rawlen(one), rawlen(other)) do
			if rawget(one, position) ~= rawget(other, position) then return false end
		end
		return rawequal(debug_metatable(one), debug_metatable(other))
	end
	return function(...) return setmetatable({ ... }, metatable) end, metatable, getters, methods
end

return userdata
