-- What translated code calls as `luau`. It names a place by its position in `luau.places`.
local run, tables, unknown, vector = require("run"), require("tables"), require("unknown"), require("vector")
local facts_of, number_text = unknown.facts_of, require("numbers").text_of

local places = {}
local luau = { places = places, get = tables.get, cell_size = tables.cell_size }

function luau.pass(...) return ... end

function luau.at(place, subject) return tables.watched(places[place], subject) end

local function put(builder, place, key, value)
	tables.put(places[place], builder.result, key, value)
	return builder
end

local function put_all(builder, place, first, ...)
	local values = { ... }
	for index = 1, select("#", ...) do put(builder, place, first + index - 1, values[index]) end
	return builder
end

--- A table constructor is a chain of calls on this.
function luau.table() return { result = {}, put = put, put_all = put_all } end

--- The values for `count` variables. An unknown function may return any number.
function luau.spread(count, ...)
	local values = table.pack(...)
	for index = values.n + 1, count do values[index] = unknown.among(values[values.n]) end
	return table.unpack(values, 1, count)
end

-- `hold` makes Lua's `and` stop at an unknown value, and `doubt` or `held` then gives that as the result.
local pending

function luau.hold(value)
	pending = unknown.among(value)
	return not pending and value
end

function luau.doubt()
	local value = pending
	pending = nil
	return value and { value }
end

function luau.held(value) return (luau.doubt() or { value })[1] end

function luau.negate(value) return unknown.among(value) or not value end

function luau.test(place, value)
	if facts_of[value] then return unknown.guess(places[place], value) end
	return value
end

local COMPARISONS = {}
for operation in string.gmatch("== ~= < <= > >=", "%S+") do
	COMPARISONS[operation] = load("local left, right = ...; return left " .. operation .. " right", "=runtime")
end

function luau.compare(left, operation, right)
	run.pay_for(left)
	if facts_of[left] or facts_of[right] or type(left) ~= type(right) and operation ~= "==" and operation ~= "~=" then
		return unknown.combine(left, right)
	end
	return COMPARISONS[operation](left, right)
end

function luau.to_text(value)
	if type(value) == "number" then return number_text(value) end
	if vector.is(value) then return luau.join(value.X, ", ", value.Y, ", ", value.Z) end
	if type(value) ~= "table" and type(value) ~= "function" then return tostring(value) end
	local describe = tables.metamethod(value, "__tostring")
	return unknown.among(value) or describe and describe(value) or unknown.of_engine("an address")
end

local function join_two(left, right)
	if type(left) == "number" then left = number_text(left) end
	if type(right) == "number" then right = number_text(right) end
	local join = tables.metamethod(left, "__concat") or tables.metamethod(right, "__concat") or unknown.combine
	if type(left) ~= "string" or type(right) ~= "string" then return (join(left, right)) end
	run.spend((#left + #right) // 16)
	return left .. right
end

--- `a .. b .. c`.
function luau.join(...)
	local pieces = table.pack(...)
	for index = pieces.n - 1, 1, -1 do pieces[index] = join_two(pieces[index], pieces[index + 1]) end
	return pieces[1]
end

--- `for ... in subject, state, first`. A loop over what is unknown is tried with no turn and with one.
function luau.iterate(place, subject, state, first)
	local doubt = unknown.among(subject, state)
	if doubt then
		local has_turn = unknown.guess(places[place], doubt)
		return function(_, previous) return has_turn and not previous and doubt or nil, unknown.derive(doubt) end
	end
	if type(subject) == "function" then return subject, state, first end
	if not tables.is(subject) then error("this loops over " .. unknown.kind_of(subject), 0) end
	local iterate = tables.metamethod(subject, "__iter")
	if not iterate then return tables.next, subject end
	subject, state, first = iterate(subject)
	return subject, state, first
end

--- `for ... = first, last, step`.
function luau.count(place, first, last, step)
	if unknown.among(first, last, step) then return luau.iterate(place, unknown.among(first, last, step)) end
	first, last, step = tonumber(first or false), tonumber(last or false), tonumber(step or 1)
	if not (first and last and step) then error("this loop's bounds are not numbers", 0) end
	return function(_, previous)
		local number = previous and previous + step or first + 0.0
		if step > 0 and number <= last or step <= 0 and number >= last then return number end
	end
end

return luau
