-- Roblox's Vector3, in doubles.
local unknown = require("unknown")

local vector, metatable = {}, { [unknown] = "a Vector3" }

local function axis(value) return assert(tonumber(value or 0), "a Vector3 is made of numbers") + 0.0 end

---@type fun(x: number?, y: number?, z: number?): table
function vector.new(x, y, z) return setmetatable({ X = axis(x), Y = axis(y), Z = axis(z) }, metatable) end

function vector.is(value) return rawequal(debug.getmetatable(value), metatable) end

local function each_axis(combine, takes_numbers)
	local function widened(side) return takes_numbers and tonumber(side) and vector.new(side, side, side) or side end
	return function(left, right)
		local a, b = widened(left), widened(right)
		if not (vector.is(a) and vector.is(b)) then return unknown.combine(left, right) end
		return vector.new(combine(a.X, b.X), combine(a.Y, b.Y), combine(a.Z, b.Z))
	end
end

metatable.__add = each_axis(function(a, b) return a + b end)
metatable.__sub = each_axis(function(a, b) return a - b end)
metatable.__mul = each_axis(function(a, b) return a * b end, true)
metatable.__div = each_axis(function(a, b) return a / b end, true)
metatable.__idiv = each_axis(function(a, b) return a // b end, true)
metatable.__unm = each_axis(function(a) return -a end)

function metatable.__eq(a, b) return vector.is(a) and vector.is(b) and a.X == b.X and a.Y == b.Y and a.Z == b.Z end

function metatable.__index(a, key)
	if key == "x" or key == "y" or key == "z" then return a[string.upper(key)] end
	if key == "Magnitude" then return math.sqrt(a.X ^ 2 + a.Y ^ 2 + a.Z ^ 2) end
	return key == "Unit" and a / a.Magnitude or unknown.of_engine("this member of Vector3")
end

return vector
