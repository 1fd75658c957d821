-- The state of one run of a tile table, and the limit on the steps of all its runs.

---@alias Place { module: integer, line: integer, offset: integer? }
---@alias Problem { place: Place, cause: string, fix: string }

local run = { steps_left = 0, nowhere = { module = 0, line = 0 } }

---@param taken table<Place, boolean> the branches on unknown values that this run takes
function run.start(taken)
	run.taken, run.meetings, run.guesses, run.warnings = taken, {}, {}, {}
	run.modules, run.cell_size, run.pcall_depth, run.unknown_calls = {}, nil, 0, 0
end

---@return Place line the module's line that is running
function run.here()
	for level = 2, 200 do
		local frame = debug.getinfo(level, "Sl")
		if not frame then break end
		local module = string.match(frame.source, "^=#(%d+)$")
		if module then return { module = tonumber(module), line = frame.currentline } end
	end
	return run.nowhere
end

run.fail = require("tokens").fail

---@type fun(place: Place, cause: string, fix: string)
function run.warn(place, cause, fix)
	for _, earlier in ipairs(run.warnings) do
		if earlier.place.line == place.line and earlier.cause == cause then return end
	end
	if #run.warnings < 20 then table.insert(run.warnings, { place = place, cause = cause, fix = fix }) end
end

---@param steps number
function run.spend(steps)
	if steps > 0 then run.steps_left = run.steps_left - steps end
	if run.steps_left >= 0 then return end
	run.fail(run.here(), "the table is still running at the limit on its steps", "look for a loop that never ends")
end

--- Lua copies or compares a string of any length in one instruction.
function run.pay_for(value)
	if type(value) == "string" then run.spend(#value // 16) end
end

function run.count_steps() debug.sethook(function() run.spend(1000) end, "", 1000) end

--- What pcall returned. Nothing may catch the end of the steps or of the memory.
function run.settled(is_done, ...)
	if not is_done and (run.steps_left < 0 or ... == "not enough memory") then error(..., 0) end
	return is_done, ...
end

---@return string cause a raised value, without the place and the translated name that Lua adds to it
function run.cause_of(raised)
	if type(raised) ~= "string" then return "it raises a " .. type(raised) end
	return (string.gsub(string.gsub(raised, "^[#%w]+:%d+: ", ""), " %(%a+ '[%w_?]*'%)$", ""))
end

return run
