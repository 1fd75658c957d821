-- Luau's `buffer`. A buffer holds a list of its bytes.
local faults, userdata = require("faults"), require("userdata")

local BYTES_MAX = 1 << 22
local buffer = {}
local buffer_type = userdata.define("buffer", {}, {})

local function bytes_of(subject, offset, count)
	local bytes = userdata.need("buffer", subject)[1]
	if offset < 0 or count < 0 or offset // 1 + count > #bytes then faults.raise("buffer access out of bounds") end
	return bytes
end

function buffer.create(size)
	if size > BYTES_MAX then faults.lack("a buffer of more than 4 MiB") end
	local bytes = {}
	for index = 1, size do bytes[index] = 0 end
	return setmetatable({ bytes }, buffer_type)
end

function buffer.len(subject) return #bytes_of(subject, 0, 0) + 0.0 end

function buffer.readstring(subject, offset, count)
	local bytes, letters = bytes_of(subject, offset, count), {}
	for index = 1, count do letters[index] = string.char(bytes[offset // 1 + index]) end
	return table.concat(letters)
end

function buffer.writestring(subject, offset, text, count)
	local bytes = bytes_of(subject, offset, count or #text)
	for index = 1, count or #text do bytes[offset // 1 + index] = string.byte(text, index) end
end

function buffer.tostring(subject) return buffer.readstring(subject, 0, buffer.len(subject)) end

function buffer.fromstring(text)
	local made = buffer.create(#text)
	buffer.writestring(made, 0, text)
	return made
end

function buffer.copy(target, offset, source, first, count)
	first = first or 0
	buffer.writestring(target, offset, buffer.readstring(source, first, count or buffer.len(source) - first))
end

function buffer.fill(subject, offset, value, count)
	count = count or buffer.len(subject) - offset
	local bytes = bytes_of(subject, offset, count)
	for index = 1, count do bytes[offset // 1 + index] = math.floor(value) & 255 end
end

local FORMS = { i8 = "i1", u8 = "I1", i16 = "i2", u16 = "I2", i32 = "i4", u32 = "I4", f32 = "f", f64 = "d" }
for name, form in pairs(FORMS) do
	local size, is_whole = string.packsize(form), #form == 2
	buffer["read" .. name] = function(subject, offset)
		return string.unpack("<" .. form, buffer.readstring(subject, offset, size)) + 0.0
	end
	buffer["write" .. name] = function(subject, offset, value)
		userdata.need("number", value)
		if is_whole then value = math.tointeger((math.modf(value))) or 0 end
		buffer.writestring(subject, offset, string.pack(is_whole and "<i8" or "<" .. form, value), size)
	end
end

return buffer
