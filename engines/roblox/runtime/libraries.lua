-- Luau's `math`, `string` and `table`, on Lua's. Luau takes a fraction where Lua wants an integer, and writes no ".0".
local chance, faults, luau, numbers = require("chance"), require("faults"), require("luau"), require("numbers")
local order, pattern_cost, userdata = require("order"), require("pattern_cost"), require("userdata")
local copy_of, need_table, to_text = require("copy_of"), luau.need_table, luau.to_text

local function whole(value) return type(value) == "number" and (math.tointeger((math.modf(value))) or 0) or value end
local function text(value) return type(value) == "number" and to_text(value) or value end

local maths = copy_of(numbers.math)
maths.random, maths.randomseed = chance.random, chance.seed
function maths.floor(value) return math.floor(value) + 0.0 end
function maths.ceil(value) return math.ceil(value) + 0.0 end
function maths.round(value) return numbers.math.round(value) + 0.0 end
function maths.fmod(value, divisor) return math.fmod(value + 0.0, divisor) end

function maths.clamp(value, least, most)
	if least > most then faults.raise("invalid argument #3 to 'clamp' (max must be greater than or equal to min)") end
	return numbers.math.clamp(value, least, most)
end

local strings = { pack = string.pack, packsize = string.packsize, unpack = string.unpack, char = string.char }
for name in string.gmatch("byte len lower reverse sub upper", "%w+") do
	strings[name] = function(subject, first, last) return string[name](text(subject), whole(first), whole(last)) end
end

local function pay_for_matching(subject, pattern)
	-- Ordinary matching is far cheaper than its worst case, which matters only beyond this.
	local FREE = 1e6
	if type(subject) == "string" and type(pattern) == "string" and #subject * #pattern > 200 then
		luau.burn(pattern_cost(subject, pattern) / 100 - FREE)
	end
end

for name in string.gmatch("find gmatch match", "%w+") do
	strings[name] = function(subject, pattern, first, is_plain)
		if not is_plain then pay_for_matching(subject, pattern) end
		return string[name](text(subject), text(pattern), whole(first), is_plain)
	end
end

function strings.gsub(subject, pattern, replacement, count)
	pay_for_matching(subject, pattern)
	local function replace(...)
		if type(replacement) == "function" then return text(replacement(...)) end
		return text(replacement[...])
	end
	local is_computed = type(replacement) == "function" or type(replacement) == "table"
	return string.gsub(text(subject), text(pattern), is_computed and replace or text(replacement), whole(count))
end

function strings.rep(subject, count)
	luau.burn(count * #text(subject) / 64)
	return subject == "" and "" or string.rep(text(subject), whole(count))
end

function strings.format(pattern, ...)
	local values, index = table.pack(...), 0
	pattern = string.gsub(pattern, "%%([^%a%%*]*)(.)", function(flags, conversion)
		if conversion == "%" then return nil end
		index = index + 1
		if string.find(conversion, "[cdiouxX]") then values[index] = whole(tonumber(values[index]) or values[index]) end
		if not string.find(conversion, "[sp*]") then return conversion == "u" and "%" .. flags .. "d" or nil end
		if index <= values.n then values[index] = to_text(values[index]) end
		return "%" .. flags .. "s"
	end)
	return string.format(pattern, table.unpack(values, 1, values.n))
end

function strings.split(subject, separator)
	subject, separator = userdata.need("string", text(subject)), separator or ","
	local pieces, pattern = {}, separator == "" and "." or "(.-)" .. string.gsub(separator, "%p", "%%%0")
	for piece in string.gmatch(subject .. separator, pattern) do table.insert(pieces, piece) end
	return pieces
end

local frozen = setmetatable({}, { __mode = "k" })
local tables = { pack = table.pack, getn = rawlen }

local function need_unfrozen(subject)
	if frozen[need_table(subject)] then faults.raise("attempt to modify a readonly table") end
	return subject
end

function tables.unpack(list, first, last) return table.unpack(need_table(list), whole(first), whole(last)) end
function tables.isfrozen(subject) return frozen[need_table(subject)] == true end

function tables.clone(original)
	return debug.setmetatable(copy_of(need_table(original)), debug.getmetatable(original))
end

function tables.freeze(subject)
	frozen[need_table(subject)] = true
	return subject
end

function tables.insert(list, ...)
	local length, count, position, value = rawlen(need_unfrozen(list)), select("#", ...), ...
	if count == 1 then
		position, value = length + 1, position
	elseif count ~= 2 then
		faults.raise("wrong number of arguments to 'insert'")
	end
	position = whole(position)
	for index = length, position >= 1 and position or length + 1, -1 do rawset(list, index + 1, rawget(list, index)) end
	rawset(list, position, value)
end

function tables.remove(list, position)
	position = whole(position) or #need_table(list)
	if position < 1 or position > #need_unfrozen(list) then return nil end
	return table.remove(list, position)
end

function tables.move(from, first, last, start, into)
	luau.burn((last - first) / 16)
	return table.move(need_table(from), whole(first), whole(last), whole(start), into or from)
end

function tables.concat(list, separator, first, last)
	local texts = {}
	for index = first or 1, last or #need_table(list) do
		texts[#texts + 1] = userdata.need("string", text(list[index]))
	end
	return table.concat(texts, text(separator))
end

function tables.create(count, value)
	local list = {}
	for index = 1, value ~= nil and count or 0 do list[index] = value end
	return list
end

function tables.find(list, wanted, first)
	for index = first or 1, math.huge do
		local value = rawget(need_table(list), index)
		if value == nil or value == wanted then return value ~= nil and index + 0.0 or nil end
	end
end

function tables.clear(subject)
	for key in next, need_unfrozen(subject) do rawset(subject, key, nil) end
end

function tables.maxn(subject)
	local most = 0.0
	for key in next, subject do most = type(key) == "number" and math.max(most, key) or most end
	return most
end

function tables.foreach(subject, visit)
	for key, value in order.pairs(subject) do
		local result = visit(key, value)
		if result ~= nil then return result end
	end
end

--- Lua's own sort consults the clock, so this one merges.
function tables.sort(list, is_before)
	is_before = userdata.need("function", is_before or function(a, b) return a < b end)
	local length, width = #need_unfrozen(list), 1
	while width < length do
		local old = table.move(list, 1, length, 1, {})
		for start = 1, length, 2 * width do
			local left, right, last = start, start + width, math.min(start + 2 * width - 1, length)
			for index = start, last do
				local is_right = left == start + width or right <= last and is_before(old[right], old[left])
				list[index] = old[is_right and right or left]
				if is_right then right = right + 1 else left = left + 1 end
			end
		end
		width = 2 * width
	end
end

return { math = maths, string = strings, table = tables, bit32 = numbers.bit32 }
