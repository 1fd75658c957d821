-- Luau's `table`: the functions whose first argument is a table.
local run, tables, unknown, luau = require("run"), require("tables"), require("unknown"), require("operators")

local function watched(list) return tables.watched(run.here(), list) end

local lists = {}

for name in string.gmatch("insert remove unpack", "%w+") do
	lists[name] = function(list, ...) return table[name](watched(list), ...) end
end

function lists.move(from, first, last, start, into)
	table.move(watched(lists.clone(from)), first, last, start, watched(into or from))
	return into or from
end

function lists.concat(list, separator, first, last)
	local text = ""
	for index = first or 1, last or #list do
		text = luau.join(text, index == (first or 1) and "" or separator or "", list[index])
	end
	return text
end

function lists.find(list, wanted, first)
	for index = first or 1, #list do
		local is_equal = luau.compare(list[index], "==", wanted)
		if is_equal then return unknown.among(is_equal) or index end
	end
	return nil
end

--- Lua's own sort consults the clock. This one inserts each value after those that it is not before.
function lists.sort(list, is_before)
	is_before = is_before or function(a, b) return luau.compare(a, "<", b) end
	local sorted = {}
	for count, value in ipairs(watched(list)) do
		local low, high = 1, count
		while low < high do
			local middle = (low + high) // 2
			local answer = is_before(value, sorted[middle])
			if unknown.facts_of[answer] then value = answer end
			if answer then high = middle else low = middle + 1 end
		end
		run.spend((count - low) // 4)
		table.insert(sorted, low, value)
	end
	table.move(sorted, 1, #sorted, 1, watched(list))
end

function lists.clear(subject)
	for key in tables.next, subject do tables.put(run.nowhere, subject, key, nil) end
end

function lists.clone(original)
	local copy, places = {}, tables.note_of(original).places
	for key, value in tables.next, original do tables.put(places[key], copy, key, value) end
	unknown.escapes[copy] = unknown.escapes[original]
	return setmetatable(copy, debug.getmetatable(original))
end

function lists.freeze(subject)
	tables.note_of(subject).is_frozen = true
	return subject
end

function lists.isfrozen(subject) return tables.note_of(subject).is_frozen == true end

return lists
