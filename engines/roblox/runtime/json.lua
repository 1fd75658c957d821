-- JSON as HttpService and data stores have it.
local faults, luau, order, userdata = require("faults"), require("luau"), require("order"), require("userdata")

local DEPTH_MAX = 100
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }
local json = {}

local function quoted(text)
	if not utf8.len(text) then faults.raise("Can't convert to JSON") end
	return '"' .. string.gsub(text, '[%c"\\]', function(letter)
		for name, meant in pairs(ESCAPES) do
			if letter == meant then return "\\" .. name end
		end
		return string.find(letter, "%c") and string.format("\\u%04x", string.byte(letter)) or "\\" .. letter
	end) .. '"'
end

--- What JSON cannot hold becomes null, or if `is_strict` an error.
function json.encode(value, is_strict, depth)
	luau.burn(1)
	if type(value) == "string" then return quoted(value) end
	if type(value) == "boolean" or type(value) == "number" then return luau.to_text(value) end
	if not userdata.is_table(value) then
		if userdata.typeof(value) == "buffer" then faults.lack("a buffer in JSON or in a data store") end
		if is_strict and value ~= nil then faults.raise("Cannot store %s in a data store", userdata.typeof(value)) end
		return "null"
	end
	depth = (depth or 0) + 1
	if depth > DEPTH_MAX then faults.raise("tables cannot be cyclic") end
	local pieces, is_list = {}, rawlen(value) > 0 or next(value) == nil
	for key, member in order.pairs(value) do
		if not is_list or key == #pieces + 1 then
			table.insert(pieces, (is_list and "" or quoted(luau.to_text(key)) .. ":") .. json.encode(member, is_strict, depth))
		end
	end
	return string.format(is_list and "[%s]" or "{%s}", table.concat(pieces, ","))
end

local text, at

local function take(pattern)
	local word, after = string.match(text, "^%s*(" .. pattern .. ")()", at)
	at = after or at
	return word
end

---@return any never
local function fail() faults.raise("Can't parse JSON") end
local function need(pattern) return take(pattern) or fail() end

local function read_string()
	local pieces = {}
	while true do
		local plain, stop, after = string.match(text, '^([^"\\]*)(["\\])()', at)
		at = after or fail()
		table.insert(pieces, plain)
		if stop == '"' then return table.concat(pieces) end
		local escape = take("u%x%x%x%x") or need(".")
		table.insert(pieces, #escape > 1 and utf8.char(tonumber(string.sub(escape, 2), 16)) or ESCAPES[escape] or escape)
	end
end

local function read_value(depth)
	if take('"') then return read_string() end
	local opener = depth < DEPTH_MAX and take("[%[{]")
	if not opener then
		local word = need("[%w.+-]+")
		if word == "null" or WORDS[word] ~= nil then return WORDS[word] end
		return (tonumber(word) or fail()) + 0.0
	end
	local made, count, closer = {}, 0, opener == "[" and "%]" or "}"
	if take(closer) then return made end
	repeat
		count = count + 1
		local key = count ---@type integer|string
		if opener == "{" then
			need('"')
			key = read_string()
			need(":")
		end
		made[key] = read_value(depth + 1)
	until not take(",")
	return need(closer) and made
end

function json.decode(written)
	text, at = userdata.need("string", written), 1
	local value = read_value(0)
	if take("%S") then fail() end
	return value
end

return json
