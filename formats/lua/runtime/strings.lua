-- Luau's `string`. Lua counts no steps inside these functions, so each is paid for before it starts.
local run, tables, unknown, luau = require("run"), require("tables"), require("unknown"), require("operators")
local pattern_cost = require("pattern_cost")

local function matching(search)
	return function(text, pattern, ...)
		run.spend(pattern_cost(text, pattern))
		return search(text, pattern, ...)
	end
end

local function format(pattern, ...)
	local values, index = table.pack(...), 0
	pattern = string.gsub(pattern, "%%([^%a%%*]*)(.)", function(flags, conversion)
		if conversion == "%" then return nil end
		index = index + 1
		if string.find(conversion, "[cdiouxX]") then values[index] = math.modf(values[index]) end
		if not string.find(conversion, "[sp*]") then return nil end
		values[index] = luau.to_text(values[index])
		return "%" .. flags .. "s"
	end)
	return unknown.among(table.unpack(values, 1, values.n)) or string.format(pattern, table.unpack(values, 1, values.n))
end

local function substitute(text, pattern, replacement, count)
	if type(replacement) ~= "function" and type(replacement) ~= "table" then
		run.spend(string.len(text) * string.len(replacement) // 16)
		return string.gsub(text, pattern, replacement, count)
	end
	local doubt
	local result, matches = string.gsub(text, pattern, function(...)
		local value
		if type(replacement) == "function" then value = replacement(...) else value = replacement[...] end
		doubt = doubt or unknown.among(value)
		return not doubt and value and luau.to_text(value)
	end, count)
	return doubt or result, matches
end

local function split(text, separator)
	separator = separator or ","
	run.spend(#text * #separator // 200)
	local pieces, pattern = {}, separator == "" and "." or "(.-)" .. string.gsub(separator, "%p", "%%%0")
	for piece in string.gmatch(text .. separator, pattern) do table.insert(pieces, piece) end
	return tables.list_of(pieces)
end

local function rep(text, count)
	run.spend((#text + 1) * count / 16)
	return string.rep(text, count // 1)
end

local strings = { format = format, gsub = matching(substitute), rep = rep, split = split }
for name in string.gmatch("find gmatch match", "%w+") do strings[name] = matching(string[name]) end
for name in string.gmatch("byte char len lower reverse sub upper", "%w+") do strings[name] = string[name] end
return strings
