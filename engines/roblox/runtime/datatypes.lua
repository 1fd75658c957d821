-- Roblox's smaller data types, by the names under which scripts find them.
local faults, reference, userdata = require("faults"), require("reference"), require("userdata")
local CFrame, vectors = require("cframes"), require("vectors")
local Vector3, record = vectors.Vector3, userdata.record

local datatypes = { CFrame = CFrame, Vector3 = Vector3, Vector2 = vectors.Vector2 }

-- Any enum has any item, since most are only stored. Values are known for those of the reference.
local enums = {}
local item_type = userdata.define("EnumItem", {
	Name = function(item) return item[1] end,
	EnumType = function(item) return enums[item[2]] end,
	Value = function(item) return rawget(item, 3) or faults.lack("the values of Enum." .. item[2]) end,
}, { IsA = function(item, name) return item[2] == name end })
function item_type.__tostring(item) return "Enum." .. item[2] .. "." .. item[1] end

local function new_enum(name)
	local items, known, methods = {}, {}, {}
	for item, value in string.gmatch(reference.enums[name] or "", "(%w+)=(%d+)") do
		items[item] = setmetatable({ item, name, tonumber(value) + 0.0 }, item_type)
		table.insert(known, items[item])
	end
	function methods.GetEnumItems()
		return #known > 0 and table.move(known, 1, #known, 1, {}) or faults.lack("the items of Enum." .. name)
	end
	function methods.FromValue(_, value)
		for _, item in ipairs(methods.GetEnumItems()) do
			if item.Value == value then return item end
		end
		return nil
	end
	function methods.FromName(enum, item) return enum[item] end
	local function member(_, key)
		if type(key) ~= "string" then faults.raise("invalid member of Enum.%s: %s", name, tostring(key)) end
		items[key] = items[key] or setmetatable({ key, name }, item_type)
		return methods[key] or items[key]
	end
	return setmetatable({}, userdata.register("Enum",
		{ __index = member, __newindex = error, __tostring = function() return name end }))
end

local function enum_called(_, name)
	enums[name] = enums[name] or new_enum(name)
	return enums[name]
end
datatypes.Enum = setmetatable({}, userdata.register("Enums", { __index = enum_called, __newindex = error }))

local colour_methods = {}
local colour, colour_type = record("Color3", "R", "G", "B")
local colour_member = colour_type.__index
function colour_type.__index(value, key) return colour_methods[key] or colour_member(value, key) end
function colour_type.__tostring(value) return tostring(Vector3.new(table.unpack(value, 1, 3))) end

local Color3 = {}
function Color3.new(r, g, b) return colour(table.unpack(Vector3.new(r, g, b), 1, 3)) end
function Color3.fromRGB(r, g, b) return Color3.new((r or 0) / 255, (g or 0) / 255, (b or 0) / 255) end

function Color3.fromHex(text)
	local digits = string.gsub(string.match(text, "^#?(%x+)$") or "", "^(.)(.)(.)$", "%1%1%2%2%3%3")
	if #digits ~= 6 then faults.raise("Unable to convert characters to hex value") end
	local number = tonumber(digits, 16)
	return Color3.fromRGB(number >> 16, number >> 8 & 255, number & 255)
end

function Color3.fromHSV(hue, saturation, value)
	local function channel(offset)
		local sixth = (offset + hue * 6) % 6
		return value - value * saturation * math.max(0, math.min(sixth, 4 - sixth, 1))
	end
	return Color3.new(channel(5), channel(3), channel(1))
end

function colour_methods.Lerp(a, b, share)
	return Color3.new(a.R + (b.R - a.R) * share, a.G + (b.G - a.G) * share, a.B + (b.B - a.B) * share)
end

function colour_methods.ToHex(value)
	local function byte(channel) return math.floor(channel * 255 + 0.5) end
	return string.format("%02x%02x%02x", byte(value.R), byte(value.G), byte(value.B))
end
datatypes.Color3 = Color3

local udim, udim2 = record("UDim", "Scale", "Offset"), record("UDim2", "X", "Y")
local range, region = record("NumberRange", "Min", "Max"), record("Region3", "CFrame", "Size")
local brick_colour = record("BrickColor", "Name")

datatypes.UDim = { new = function(scale, offset) return udim(scale or 0, offset or 0) end }
datatypes.UDim2 = {
	new = function(a, b, c, d) return udim2(udim(a or 0, b or 0), udim(c or 0, d or 0)) end,
	fromScale = function(x, y) return udim2(udim(x, 0), udim(y, 0)) end,
	fromOffset = function(x, y) return udim2(udim(0, x), udim(0, y)) end,
}
datatypes.NumberRange = { new = function(least, most) return range(least, most or least) end }
datatypes.Region3 = { new = function(least, most) return region(CFrame.new((least + most) / 2), most - least) end }
datatypes.Ray = { new = record("Ray", "Origin", "Direction") }
datatypes.TweenInfo = { new = record("TweenInfo", "Time", "EasingStyle", "EasingDirection", "RepeatCount", "Reverses") }
datatypes.BrickColor = {}
function datatypes.BrickColor.new(name) return brick_colour(type(name) == "string" and name or "Medium stone grey") end
for name in string.gmatch("Black Blue DarkGray Gray Green Red White Yellow random", "%w+") do
	datatypes.BrickColor[name] = function() return brick_colour(name) end
end
for name in string.gmatch([[Axes ColorSequence ColorSequenceKeypoint Faces Font NumberSequence NumberSequenceKeypoint
	PhysicalProperties Rect]], "%w+") do
	datatypes[name] = { new = record(name) }
end

local function int16(number) return (math.floor(number or 0) + 32768.0) % 65536 - 32768 end
local INT16_OPERATIONS = {
	__add = function(a, b) return a + b end,
	__sub = function(a, b) return a - b end,
	__mul = function(a, b) return a * b end,
	__div = function(a, b) return a / b end,
	__unm = function(a) return -a end,
}
for name, axes in pairs({ Vector2int16 = { "X", "Y" }, Vector3int16 = { "X", "Y", "Z" } }) do
	local made, metatable = record(name, table.unpack(axes))
	local function new(x, y, z) return made(table.unpack({ int16(x), int16(y), int16(z) }, 1, #axes)) end
	local function along(operand, axis) return type(operand) == "number" and operand or operand[axis] end
	local member = metatable.__index
	function metatable.__index(value, key) return member(value, #key == 1 and string.upper(key) or key) end
	function metatable.__tostring(value)
		return string.format(string.rep("%d", #axes, ", "), table.unpack(value, 1, #axes))
	end
	for event, operation in pairs(INT16_OPERATIONS) do
		metatable[event] = function(a, b)
			local results = {}
			for index, axis in ipairs(axes) do results[index] = operation(along(a, axis), along(b, axis)) end
			return new(table.unpack(results))
		end
	end
	datatypes[name] = { new = new }
end

for _, name in ipairs({ "OverlapParams", "RaycastParams" }) do
	local metatable = userdata.register(name, { __index = {} })
	function metatable.__index.AddToFilter(params, more)
		more = userdata.is_table(more) and more or { more }
		local filter = table.move(params.FilterDescendantsInstances, 1, #params.FilterDescendantsInstances, 1, {})
		params.FilterDescendantsInstances = table.move(more, 1, #more, #filter + 1, filter)
	end
	datatypes[name] = { new = function()
		return setmetatable({ FilterDescendantsInstances = {}, FilterType = datatypes.Enum.RaycastFilterType.Exclude,
			MaxParts = 0, RespectCanCollide = false }, metatable)
	end }
end

return datatypes
