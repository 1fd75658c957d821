-- What Luau has for numbers and Lua lacks.
--- Luau takes a number that is written as a string, where Lua would compare the strings.
local function of_numbers(choose)
	return function(...)
		local values = table.pack(...)
		for index = 1, values.n do values[index] = tonumber(values[index]) or values[index] end
		return choose(table.unpack(values, 1, values.n))
	end
end

local maths = {
	min = of_numbers(math.min),
	max = of_numbers(math.max),
	atan2 = math.atan,
	clamp = of_numbers(function(value, least, most) return math.min(math.max(value, least), most) end),
	lerp = function(from, to, share) return share == 1 and to or from + (to - from) * share end,
	map = function(value, least, most, from, to) return from + (value - least) * (to - from) / (most - least) end,
	isnan = function(value) return value ~= value end,
	isinf = function(value) return math.abs(value) == math.huge end,
	isfinite = function(value) return math.abs(value) < math.huge end,
	cosh = function(value) return (math.exp(value) + math.exp(-value)) / 2 end,
	sinh = function(value) return (math.exp(value) - math.exp(-value)) / 2 end,
	tanh = function(value) return 1 - 2 / (math.exp(2 * value) + 1) end,
	ldexp = function(value, exponent) return value * 2.0 ^ exponent end,
	log10 = function(value) return math.log(value, 10) end,
	pow = function(base, exponent) return base ^ exponent end,
	round = function(value) return math.modf(value) + math.modf(2 * select(2, math.modf(value))) end,
	sign = function(value) return value > 0 and 1 or value < 0 and -1 or 0 end,
}
local SHARED = "abs acos asin atan ceil cos deg exp floor fmod huge log modf pi rad sin sqrt tan"
for name in string.gmatch(SHARED, "%w+") do maths[name] = math[name] end

local ALL = 0xFFFFFFFF

local function whole(value) return math.tointeger((math.modf(value))) or 0 end

local function shifted(value, places) return ((whole(value) & ALL) << places & ALL) + 0.0 end

local function rotated(value, places) return shifted(value, places % 32) + shifted(value, places % 32 - 32) end

local function field_mask(first, width)
	first, width = whole(first), whole(width or 1)
	if first < 0 or width < 1 or first + width > 32 then error("trying to access non-existent bits", 0) end
	return ~(-1 << width) << first
end

local function fold(start, combine)
	return function(...)
		local result, values = start, table.pack(...)
		for index = 1, values.n do result = combine(result, whole(values[index])) end
		return shifted(result, 0)
	end
end

local function zeros_before(value, first, step)
	for count = 0, 31 do
		if whole(value) >> first + step * count & 1 == 1 then return count + 0.0 end
	end
	return 32.0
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
	arshift = function(value, places)
		local signed = (whole(value) & ALL) - (whole(value) & 0x80000000) * 2
		return places < 0 and shifted(value, -whole(places)) or shifted(signed // (1 << math.min(whole(places), 32)), 0)
	end,
	byteswap = function(value) return string.unpack(">I4", string.pack("<I4", whole(value) & ALL)) + 0.0 end,
	countlz = function(value) return zeros_before(value, 31, -1) end,
	countrz = function(value) return zeros_before(value, 0, 1) end,
	lrotate = function(value, places) return rotated(value, whole(places)) end,
	rrotate = function(value, places) return rotated(value, -whole(places)) end,
	extract = function(value, first, width) return shifted(whole(value) & field_mask(first, width), -whole(first)) end,
	replace = function(value, field, first, width)
		local mask = field_mask(first, width)
		return shifted(whole(value) & ~mask | whole(field) << whole(first) & mask, 0)
	end,
}

--- The fewest digits that read back as the number, with no ".0", and with an exponent only where Luau writes one.
local function text_of(number)
	if number % 1 == 0 and math.abs(number) < 2 ^ 53 then return string.format("%.0f", number) end
	for decimals = 0, 16 do
		local text = string.format("%." .. decimals .. "e", number)
		local sign, first, rest, power = string.match(text, "^(-?)(%d)%.?(%d*)e(.*)")
		if not sign then return number == number and text or "nan" end
		if tonumber(text) == number then
			local exponent = tonumber(power) or 0
			if exponent < -6 or exponent > 20 then return text end
			if exponent >= #rest then return sign .. first .. rest .. string.rep("0", exponent - #rest) end
			return string.format("%." .. #rest - exponent .. "f", number)
		end
	end
	return "nan"
end

return { math = maths, bit32 = bit32, text_of = text_of }
