-- What Luau has for numbers and Lua lacks.
local run, tokens = require("run"), require("tokens")

local maths = {
	atan2 = math.atan,
	clamp = function(value, least, most) return math.min(math.max(value, least), most) end,
	log10 = function(value) return math.log(value, 10) end,
	pow = function(base, exponent) return base ^ exponent end,
	round = function(value) return math.modf(value) + math.modf(2 * select(2, math.modf(value))) end,
	sign = function(value) return value > 0 and 1 or value < 0 and -1 or 0 end,
}
local SHARED = "abs acos asin atan ceil cos deg exp floor fmod huge log max min modf pi rad sin sqrt tan"
for name in string.gmatch(SHARED, "%w+") do maths[name] = math[name] end

local ALL = 0xFFFFFFFF

local function whole(value) return math.tointeger((math.modf(value))) or 0 end

local function shifted(value, places) return ((whole(value) & ALL) << places & ALL) + 0.0 end

local function rotated(value, places) return shifted(value, places % 32) + shifted(value, places % 32 - 32) end

local function field_mask(first, width) return ~(-1 << whole(width or 1)) << whole(first) end

local function fold(start, combine)
	return function(...)
		local result, values = start, table.pack(...)
		for index = 1, values.n do result = combine(result, whole(values[index])) end
		return shifted(result, 0)
	end
end

local band = fold(ALL, function(a, b) return a & b end)
local bit32 = {
	band = band,
	bor = fold(0, function(a, b) return a | b end),
	bxor = fold(0, function(a, b) return a ~ b end),
	bnot = function(value) return shifted(~whole(value), 0) end,
	btest = function(...) return band(...) ~= 0 end,
	lshift = function(value, places) return shifted(value, whole(places)) end,
	rshift = function(value, places) return shifted(value, -whole(places)) end,
	lrotate = function(value, places) return rotated(value, whole(places)) end,
	rrotate = function(value, places) return rotated(value, -whole(places)) end,
	extract = function(value, first, width) return shifted(whole(value) & field_mask(first, width), -whole(first)) end,
	replace = function(value, field, first, width)
		local mask = field_mask(first, width)
		return shifted(whole(value) & ~mask | whole(field) << whole(first) & mask, 0)
	end,
}

local function to_number(value, base)
	if base then return tonumber(string.gsub(tostring(value), base == 16 and "^0[xX]" or "^", ""), base) end
	if type(value) ~= "string" or tonumber(value) then return tonumber(value) and tonumber(value) + 0.0 end
	local number = string.find(value, "^%d") and tokens.numeral(value)
	if number then run.warn(run.here(), "in the game, tonumber gives nil for 0b and _", "write a number") end
	return number
end

return { math = maths, bit32 = bit32, tonumber = to_number }
