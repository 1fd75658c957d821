-- Vector3 and Vector2, in single precision. Luau's vectors are values, which can key a table, so equal ones
-- are one object.
local faults, numbers, userdata = require("faults"), require("numbers"), require("userdata")
local pack, unpack = string.pack, string.unpack

--- What each operator does along one axis.
local OPERATIONS = {
	__add = function(a, b) return a + b end,
	__sub = function(a, b) return a - b end,
	__mul = function(a, b) return a * b end,
	__div = function(a, b) return a / b end,
	__unm = function(a) return -a end,
}

--- The constructor and the constants of a vector with that many axes.
local function vector_type(name, axes)
	local interned, getters, methods = setmetatable({}, { __mode = "v" }), {}, {}
	local metatable = userdata.define(name, getters, methods)

	local function new(x, y, z)
		-- Roblox takes anything that is no number for 0. Adding 0.0 makes -0 the same vector too.
		x, y, z = tonumber(x) or 0, tonumber(y) or 0, axes == 3 and tonumber(z) or 0
		local key = pack("fff", x + 0.0, y + 0.0, z + 0.0)
		local vector = interned[key]
		if not vector then
			x, y, z = unpack("fff", key)
			vector = setmetatable({ x, y, z }, metatable)
			if x == x and y == y and z == z then interned[key] = vector end
		end
		return vector
	end

	local function is(value) return rawequal(debug.getmetatable(value), metatable) end
	local function need(value) return is(value) and value or userdata.need(name, value) end
	local function each(change) return function(v) return new(change(v[1]), change(v[2]), change(v[3])) end end

	local function operator(combine, takes_numbers)
		local function axes_of(side)
			if is(side) then return side[1], side[2], side[3] end
			local number = takes_numbers and tonumber(side)
			if not number then faults.raise("attempt to perform arithmetic on %s and %s", name, userdata.typeof(side)) end
			return number, number, number
		end
		return function(left, right)
			local ax, ay, az = axes_of(left)
			local bx, by, bz = axes_of(right)
			return new(combine(ax, bx), combine(ay, by), combine(az, bz))
		end
	end
	metatable.__add, metatable.__sub = operator(OPERATIONS.__add), operator(OPERATIONS.__sub)
	metatable.__mul, metatable.__div = operator(OPERATIONS.__mul, true), operator(OPERATIONS.__div, true)
	metatable.__idiv = operator(function(a, b) return a // b end, true)
	metatable.__unm = each(OPERATIONS.__unm)

	function metatable.__tostring(v)
		local texts = {}
		for axis = 1, axes do texts[axis] = numbers.text_of(tonumber(string.format("%.9g", v[axis])) or v[axis]) end
		return table.concat(texts, ", ")
	end

	for axis = 1, axes do getters[string.sub("XYZ", axis, axis)] = function(v) return v[axis] end end
	function getters.Magnitude(v) return (unpack("f", pack("f", math.sqrt(methods.Dot(v, v))))) end
	function getters.Unit(v) return v / v.Magnitude end

	methods.Abs, methods.Sign = each(math.abs), each(numbers.math.sign)
	methods.Ceil, methods.Floor = each(function(a) return -(-a // 1) end), each(function(a) return a // 1 end)
	methods.Max, methods.Min = operator(math.max), operator(math.min)
	function methods.Dot(a, b) return a[1] * need(b)[1] + a[2] * b[2] + a[3] * b[3] end
	function methods.Lerp(a, b, share) return a + (need(b) - a) * share end
	function methods.FuzzyEq(a, b, margin) return (a - b).Magnitude <= (margin or 1e-5) * math.max(1, a.Magnitude) end

	function methods.Cross(a, b)
		local z = a[1] * need(b)[2] - a[2] * b[1]
		return axes == 2 and z or new(a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], z)
	end

	function methods.Angle(a, b, axis)
		local cross = a:Cross(b)
		local angle = math.atan(axes == 2 and math.abs(cross) or cross.Magnitude, a:Dot(b))
		return axis and (axes == 2 and cross or cross:Dot(axis)) < 0 and -angle or angle
	end

	return { new = new, zero = new(), one = new(1, 1, 1), xAxis = new(1), yAxis = new(0, 1) }
end

local Vector3 = vector_type("Vector3", 3)
Vector3.zAxis = Vector3.new(0, 0, 1)

local AXES = { Vector3.xAxis, Vector3.yAxis, Vector3.zAxis }
function Vector3.FromAxis(axis) return AXES[axis.Value + 1] end
function Vector3.FromNormalId(face) return AXES[face.Value % 3 + 1] * (face.Value < 3 and 1 or -1) end

return { Vector3 = Vector3, Vector2 = vector_type("Vector2", 2), OPERATIONS = OPERATIONS }
