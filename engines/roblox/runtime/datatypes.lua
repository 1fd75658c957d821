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

local colour, colour_type, _, colour_methods = record("Color3", "R", "G", "B")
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

function colour_methods.ToHSV(value)
	local r, g, b = value.R, value.G, value.B
	local most = math.max(r, g, b)
	local spread = most - math.min(r, g, b)
	if spread == 0 then return 0.0, 0.0, most end
	local sixths = most == r and (g - b) / spread or most == g and (b - r) / spread + 2 or (r - g) / spread + 4
	return 1 - -sixths / 6 % 1, spread / most, most
end

function colour_methods.ToHex(value)
	local function byte(channel) return math.floor(channel * 255 + 0.5) end
	return string.format("%02x%02x%02x", byte(value.R), byte(value.G), byte(value.B))
end
datatypes.Color3 = Color3

--- The constructor of a record whose operators work field by field. `convert` is applied to each field.
local function numeric_record(name, fields, form, convert)
	local made, metatable = record(name, table.unpack(fields))
	local function new(...)
		local values = { ... }
		for index = 1, #fields do values[index] = convert(values[index]) end
		return made(table.unpack(values, 1, #fields))
	end
	local function along(operand, field) return type(operand) == "number" and operand or operand[field] end
	for event, operation in pairs(vectors.OPERATIONS) do
		metatable[event] = function(a, b)
			local results = {}
			for index, field in ipairs(fields) do results[index] = operation(along(a, field), along(b, field)) end
			return new(table.unpack(results))
		end
	end
	function metatable.__tostring(value) return string.format(form, table.unpack(value, 1, #fields)) end
	return new
end

local function int16(number) return (math.floor(number or 0) + 32768.0) % 65536 - 32768 end
datatypes.Vector2int16 = { new = numeric_record("Vector2int16", { "X", "Y" }, "%d, %d", int16) }
datatypes.Vector3int16 = { new = numeric_record("Vector3int16", { "X", "Y", "Z" }, "%d, %d, %d", int16) }

local udim = numeric_record("UDim", { "Scale", "Offset" }, "%g, %g", function(number) return number or 0.0 end)
local udim2 = numeric_record("UDim2", { "X", "Y" }, "{%s}, {%s}", function(along) return along or udim() end)
datatypes.UDim = { new = udim }
datatypes.UDim2 = {
	new = function(a, b, c, d) return type(a) == "table" and udim2(a, b) or udim2(udim(a, b), udim(c, d)) end,
	fromScale = function(x, y) return udim2(udim(x), udim(y)) end,
	fromOffset = function(x, y) return udim2(udim(nil, x), udim(nil, y)) end,
}

local range, region = record("NumberRange", "Min", "Max"), record("Region3", "CFrame", "Size")
datatypes.NumberRange = { new = function(least, most) return range(least, most or least) end }
datatypes.Region3 = { new = function(least, most) return region(CFrame.new((least + most) / 2), most - least) end }
datatypes.Ray = { new = (record("Ray", "Origin", "Direction")) }
datatypes.TweenInfo = {
	new = (record("TweenInfo", "Time", "EasingStyle", "EasingDirection", "RepeatCount", "Reverses", "DelayTime")),
}

-- There is no palette here, so only a colour that was made from its name has one.
local brick_colour, brick_type, brick_getters = record("BrickColor")
function brick_getters.Name(value)
	return type(rawget(value, 1)) == "string" and value[1] or faults.lack("the palette of BrickColor")
end
brick_type.__tostring = brick_getters.Name
datatypes.BrickColor = { new = brick_colour }
for name in string.gmatch("Black Blue DarkGray Gray Green Red White Yellow random", "%w+") do
	datatypes.BrickColor[name] = function() return brick_colour(name) end
end
for name in string.gmatch([[Axes ColorSequence ColorSequenceKeypoint Faces Font NumberSequence NumberSequenceKeypoint
	PhysicalProperties Rect]], "%w+") do
	datatypes[name] = { new = (record(name)) }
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
