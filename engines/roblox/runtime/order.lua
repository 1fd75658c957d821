-- An order for the keys of a table that is the same in every run. Lua's own follows addresses. A list comes first,
-- as in Luau; then numbers, strings and booleans by value, and the rest by their first use as keys.
local userdata = require("userdata")

local order = {}
local RANKS = { number = 1, string = 2, boolean = 3, Vector3 = 4 }
local serials, last_serial

function order.reset() serials, last_serial = setmetatable({}, { __mode = "k" }), 0 end

--- Notes a key that is about to be stored, and returns it.
function order.key(key)
	local kind = type(key)
	if kind ~= "string" and kind ~= "number" and key and key ~= true and not serials[key] then
		last_serial = last_serial + 1
		serials[key] = last_serial
	end
	return key
end

function order.serial_of(value) return serials[order.key(value)] end

local function is_before(one, other)
	local kind = type(one)
	if kind == type(other) and (kind == "string" or kind == "number") then return one < other end
	local rank, other_rank = RANKS[userdata.typeof(one)] or 5, RANKS[userdata.typeof(other)] or 5
	if rank ~= other_rank then return rank < other_rank end
	if rank == 3 then return other and not one end
	-- A vector may be collected and made again, so its serial means nothing.
	if rank == 4 then return tostring(one) < tostring(other) end
	return (serials[one] or 0) < (serials[other] or 0)
end

--- Like Luau's, it sees what is appended to a list meanwhile.
function order.pairs(subject)
	local length, rest, position = 0, nil, 0
	return function()
		if not rest then
			local value = rawget(subject, length + 1)
			if value ~= nil then
				length = length + 1
				return length + 0.0, value
			end
			rest = {}
			for key in next, subject do
				if math.type(key) ~= "integer" or key < 1 or key > length then rest[#rest + 1] = key end
			end
			table.sort(rest, is_before)
		end
		while position < #rest do
			position = position + 1
			local value = rawget(subject, rest[position])
			if value ~= nil then return rest[position], value end
		end
		return nil
	end
end

function order.next(subject, key)
	local best
	for other in next, subject do
		if (key == nil or is_before(key, other)) and (best == nil or is_before(other, best)) then best = other end
	end
	if best == nil then return nil end
	return best, rawget(subject, best)
end

return order
