-- Counts what the game's scripts do, by function. An operation is a line that runs, or an instance that the stand-in
-- goes through for a script. The stand-in's own lines are left out, since their number follows Lua's addresses.
local faults, host = require("faults"), require("host")

local work = {}
--- By meter, and then by "module:line" of a function. It is nil while nobody counts.
local counts
--- The function whose line ran last.
local owner
--- By thread, since one that wakes goes on in the middle of a line.
local owners = setmetatable({}, { __mode = "k" })
--- By function, its "module:line", or false for the stand-in's and the adapter's.
local places = setmetatable({}, { __mode = "k" })

function work.is_counted() return counts ~= nil end

function work.add(meter, amount)
	if not counts or not owner then return end
	counts[meter] = counts[meter] or {}
	counts[meter][owner] = (counts[meter][owner] or 0) + amount
end

local function count_line()
	if not counts then return debug.sethook() end
	local running = debug.getinfo(2, "f").func
	if places[running] == nil then
		local frame = debug.getinfo(running, "S")
		local module = faults.module_of(frame)
		places[running] = module and module ~= host.adapter and module .. ":" .. frame.linedefined or false
	end
	if not places[running] then return end
	owner = places[running]
	work.add("operations", 1)
end

--- Runs a thread, as `coroutine.resume`. Lua keeps a hook for each thread.
function work.resume(thread, ...)
	if not counts then return coroutine.resume(thread, ...) end
	local outer = owner
	owner = owners[thread]
	debug.sethook(thread, count_line, "l")
	local results = table.pack(coroutine.resume(thread, ...))
	owners[thread], owner = owner, outer
	return table.unpack(results, 1, results.n)
end

function work.start()
	assert(not counts, "work is counted for one request at a time")
	counts, owner = {}, nil
end

--- Tells the host of the counts.
function work.stop()
	local names = require("game_forms").function_names
	for meter, amounts in pairs(counts) do
		for place, amount in pairs(amounts) do
			local module, line = string.match(place, "(%d+):(%d+)")
			table.insert(faults.records, table.concat({ "work", meter, module, line, names[place] or "", amount }, "\t"))
		end
	end
	counts = nil
end

return work
