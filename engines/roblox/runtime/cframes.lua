-- A CFrame is its position, and then its rotation matrix row by row.
local faults, userdata, Vector3 = require("faults"), require("userdata"), require("vectors").Vector3
local vector, need, sin, cos = Vector3.new, userdata.need, math.sin, math.cos

local CFrame, getters, methods = {}, {}, {}
local metatable = userdata.define("CFrame", getters, methods)

local function make(...) return setmetatable({ ... }, metatable) end

local function turned(c, x, y, z)
	return c[4] * x + c[5] * y + c[6] * z, c[7] * x + c[8] * y + c[9] * z, c[10] * x + c[11] * y + c[12] * z
end

local function at(position, c) return make(position[1], position[2], position[3], table.unpack(c, 4, 12)) end

local function of_quaternion(x, y, z, w)
	local scale = 2 / (x * x + y * y + z * z + w * w)
	return make(0.0, 0.0, 0.0,
		1 - scale * (y * y + z * z), scale * (x * y - z * w), scale * (x * z + y * w),
		scale * (x * y + z * w), 1 - scale * (x * x + z * z), scale * (y * z - x * w),
		scale * (x * z - y * w), scale * (y * z + x * w), 1 - scale * (x * x + y * y))
end

CFrame.identity = of_quaternion(0, 0, 0, 1)

function CFrame.fromMatrix(position, right, up, back)
	back = back or right:Cross(up).Unit
	return at(position, { 0, 0, 0, right[1], up[1], back[1], right[2], up[2], back[2], right[3], up[3], back[3] })
end

function CFrame.lookAlong(position, direction, up)
	local back = -direction.Unit --[[@as table]]
	local right = (up or Vector3.yAxis):Cross(back)
	right = right.Magnitude < 1e-6 and Vector3.xAxis or right.Unit
	return CFrame.fromMatrix(position, right, back:Cross(right), back)
end

function CFrame.lookAt(position, target, up) return CFrame.lookAlong(position, target - position, up) end

function CFrame.new(...)
	local count, first, second = select("#", ...), ...
	if count == 0 then return CFrame.identity end
	if count == 1 then return at(need("Vector3", first), CFrame.identity) end
	if count == 2 then return CFrame.lookAt(need("Vector3", first), need("Vector3", second)) end
	if count == 3 then return at(vector(...), CFrame.identity) end
	if count == 7 then return at(vector(...), of_quaternion(select(4, ...))) end
	if count ~= 12 then faults.raise("Invalid number of arguments: %d", count) end
	return at(vector(...), { ... })
end

function CFrame.fromAxisAngle(axis, angle)
	local scale = sin(angle / 2) / axis.Magnitude
	return of_quaternion(axis[1] * scale, axis[2] * scale, axis[3] * scale, cos(angle / 2))
end

function CFrame.fromRotationBetweenVectors(from, to)
	local axis = from:Cross(to)
	if axis.Magnitude == 0 then axis = getters.XVector(CFrame.lookAlong(Vector3.zero, from)) end
	return CFrame.fromAxisAngle(axis, from:Angle(to))
end

function CFrame.fromEulerAngles(x, y, z, order)
	local angles, result = { X = x, Y = y, Z = z }, CFrame.identity
	for axis in string.gmatch(order and order.Name or "XYZ", ".") do
		result = result * CFrame.fromAxisAngle(Vector3[string.lower(axis) .. "Axis"], angles[axis] or 0)
	end
	return result
end

function CFrame.Angles(x, y, z) return CFrame.fromEulerAngles(x, y, z) end
function CFrame.fromOrientation(x, y, z) return CFrame.fromEulerAngles(x, y, z, { Name = "YXZ" }) end
CFrame.fromEulerAnglesXYZ, CFrame.fromEulerAnglesYXZ = CFrame.Angles, CFrame.fromOrientation

function metatable.__mul(a, b)
	if userdata.typeof(b) ~= "CFrame" then need("Vector3", b) end
	local x, y, z = turned(need("CFrame", a), b[1], b[2], b[3])
	local position = vector(a[1] + x, a[2] + y, a[3] + z)
	if rawlen(b) == 3 then return position end
	local product = at(position, a)
	for column = 4, 6 do
		product[column], product[column + 3], product[column + 6] = turned(a, b[column], b[column + 3], b[column + 6])
	end
	return product
end

function metatable.__add(c, offset) return at(need("CFrame", c).Position + offset, c) end
function metatable.__sub(c, offset) return at(need("CFrame", c).Position - offset, c) end
function metatable.__tostring(c) return string.format(string.rep("%.9g", 12, ", "), table.unpack(c, 1, 12)) end
function metatable.__eq(a, b) return userdata.typeof(a) == userdata.typeof(b) and methods.FuzzyEq(a, b, 0) end

for axis, name in ipairs({ "X", "Y", "Z" }) do
	getters[name] = function(c) return c[axis] end
	getters[name .. "Vector"] = function(c) return vector(c[axis + 3], c[axis + 6], c[axis + 9]) end
end
function getters.Position(c) return vector(c[1], c[2], c[3]) end
function getters.Rotation(c) return at(Vector3.zero, c) end
function getters.LookVector(c) return -c.ZVector end
getters.P, getters.RightVector, getters.UpVector = getters.Position, getters.XVector, getters.YVector

function methods.Inverse(c)
	local inverse = make(0, 0, 0, c[4], c[7], c[10], c[5], c[8], c[11], c[6], c[9], c[12])
	return at(vector(turned(inverse, -c[1], -c[2], -c[3])), inverse)
end

function methods.FuzzyEq(a, b, margin)
	for index = 1, 12 do
		local is_near = math.abs(a[index] - b[index]) <= (margin or 1e-5)
		if not is_near then return false end
	end
	return true
end

local function arcsine(value) return math.asin(math.max(-1, math.min(1, value))) end

function methods.ToEulerAnglesXYZ(c)
	if math.abs(c[6]) > 1 - 1e-9 then return math.atan(c[11], c[8]), arcsine(c[6]), 0.0 end
	return math.atan(-c[9], c[12]), arcsine(c[6]), math.atan(-c[5], c[4])
end

function methods.ToEulerAnglesYXZ(c)
	if math.abs(c[9]) > 1 - 1e-9 then return arcsine(-c[9]), math.atan(-c[10], c[4]), 0.0 end
	return arcsine(-c[9]), math.atan(c[6], c[12]), math.atan(c[7], c[8])
end

function methods.ToAxisAngle(c)
	local function half(sum, sign) return math.sqrt(math.max(0, 1 + sum)) * (sign < 0 and -1 or 1) / 2 end
	local is_a_half_turn = c[4] + c[8] + c[12] < -1 + 1e-6
	local axis = vector(half(c[4] - c[8] - c[12], c[11] - c[9]),
		half(c[8] - c[4] - c[12], is_a_half_turn and c[5] or c[6] - c[10]),
		half(c[12] - c[4] - c[8], is_a_half_turn and (math.abs(c[6]) > 1e-6 and c[6] or c[9]) or c[7] - c[5]))
	if axis.Magnitude < 1e-7 then return Vector3.xAxis, 0.0 end
	return axis.Unit, 2 * math.atan(axis.Magnitude, half(c[4] + c[8] + c[12], 1))
end

function methods.Lerp(a, b, share)
	local axis, angle = a:ToObjectSpace(b):ToAxisAngle()
	return at(a.Position:Lerp(b.Position, share), a * CFrame.fromAxisAngle(axis, angle * share))
end

function methods.Orthonormalize(c)
	return CFrame.fromMatrix(c.Position, c.XVector.Unit, c.XVector:Cross(c.YVector):Cross(c.XVector).Unit)
end

function methods.GetComponents(c) return table.unpack(c, 1, 12) end

local function each_through(frame, first, ...)
	if select("#", ...) == 0 then return frame * first end
	return frame * first, each_through(frame, ...)
end

-- Each of these takes any number of values, and none stands for the origin.
for kind, origin in pairs({ [""] = CFrame.identity, Point = Vector3.zero, Vector = Vector3.zero }) do
	for _, space in ipairs({ "World", "Object" }) do
		methods[kind .. "To" .. space .. "Space"] = function(c, ...)
			local frame = kind == "Vector" and c.Rotation or c
			if space == "Object" then frame = frame:Inverse() end
			if select("#", ...) == 0 then return frame * origin end
			return each_through(frame, ...)
		end
	end
end

function methods.AngleBetween(a, b) return (select(2, a:ToObjectSpace(b):ToAxisAngle())) end

function methods.ToEulerAngles(c, order)
	local name = "ToEulerAngles" .. (order and order.Name or "XYZ")
	return (methods[name] or faults.lack("CFrame." .. name))(c)
end

methods.Components, methods.ToOrientation = methods.GetComponents, methods.ToEulerAnglesYXZ

return CFrame
