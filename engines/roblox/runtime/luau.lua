-- What translated scripts call as `luau`.
local faults, numbers, order = require("faults"), require("numbers"), require("order")
local marks, userdata = require("scheduler").marks, require("userdata")

local luau = { key = order.key }

function luau.pass(...) return ... end

--- Any `pcall` that catches this fails at its own next call or turn.
function luau.run_dry() faults.raise("the script is still running at the limit on the steps of one frame") end

--- For what a library function does inside C.
function luau.burn(fuel)
	if fuel > 0 then marks[0] = marks[0] - fuel end
	if marks[0] < 0 then luau.run_dry() end
end

local function metamethod(value, name)
	local metatable = debug.getmetatable(value)
	return metatable and rawget(metatable, name)
end

function luau.to_text(value)
	if type(value) == "number" then return numbers.text_of(value) end
	if type(value) == "string" or not value or value == true or metamethod(value, "__tostring") then
		return tostring(value)
	end
	return string.format("%s: 0x%016x", type(value), order.serial_of(value))
end

local function join_two(left, right)
	local kind, other_kind = type(left), type(right)
	if (kind == "string" or kind == "number") and (other_kind == "string" or other_kind == "number") then
		local text = luau.to_text(left) .. luau.to_text(right)
		luau.burn(#text // 256)
		return text
	end
	local join = metamethod(left, "__concat") or metamethod(right, "__concat")
	if join then return (join(left, right)) end
	faults.raise("attempt to concatenate %s with %s", userdata.typeof(left), userdata.typeof(right))
end

function luau.join(first, second, ...)
	if select("#", ...) > 0 then second = luau.join(second, ...) end
	return join_two(first, second)
end

function luau.equals_itself(value)
	if userdata.typeof(value) ~= "Vector3" then return value == value end
	return value[1] == value[1] and value[2] == value[2] and value[3] == value[3]
end

function luau.need_table(value)
	if not userdata.is_table(value) then faults.raise("table expected, got %s", userdata.typeof(value)) end
	return value
end

function luau.next(subject, key) return order.next(luau.need_table(subject), key) end

function luau.iterate(subject, state, first)
	if subject == luau.next and first == nil then return order.pairs(luau.need_table(state)) end
	if type(subject) == "function" then return subject, state, first end
	if not userdata.is_table(subject) then faults.raise("attempt to iterate over a %s value", userdata.typeof(subject)) end
	if not metamethod(subject, "__iter") then
		if metamethod(subject, "__call") then return subject, state, first end
		return order.pairs(subject)
	end
	return luau.iterate(metamethod(subject, "__iter")(subject))
end

return luau
