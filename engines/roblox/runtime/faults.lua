-- What goes wrong in a game's scripts, and whether it may be the stand-in's fault.
local host = require("host")

local FRAMES_MAX, LOCALS_MAX, RECORDS_MAX = 40, 20, 200
--- Lua 5.4 raises these where Luau would go on.
local OUR_OWN = { "integer representation", "perform 'n", "C stack overflow", "C%-call boundary", "'for' step is zero" }

local faults = {
	--- For the host, each with tabs between its fields.
	records = {},
	--- What a script gets where the error itself has been told.
	ALREADY_TOLD = "an error has occurred, and Stockade has reported it",
}

function faults.reset()
	faults.guess_by_module = {}
	faults.begin_step()
end

--- `guess` is what the stand-in has lacked in this step, and `absent` what a script has just looked for in vain, where
--- the place may have more than the project.
function faults.begin_step() faults.guess, faults.absent, faults.is_altered = nil, nil, false end

function faults.record(...)
	local fields = table.pack(...)
	for index = 1, fields.n do fields[index] = string.gsub(string.sub(tostring(fields[index]), 1, 2000), "%c", " ") end
	if #faults.records < RECORDS_MAX then table.insert(faults.records, table.concat(fields, "\t")) end
end

--- The frames of scripts, innermost first.
function faults.stack_of(thread)
	local frames = {}
	for level = 0, 5 * FRAMES_MAX do
		local frame = debug.getinfo(thread, level, "Sl")
		if not frame or #frames == FRAMES_MAX then break end
		local module = tonumber(string.match(frame.source, "^=#(%d+)$") or "")
		if module then
			table.insert(frames, { module = module, line = frame.currentline, start = frame.linedefined })
		end
	end
	return frames
end

--- A package serves all the game's scripts, so it passes a doubt on to none but its caller.
function faults.doubt(thread, cause)
	faults.guess = faults.guess or cause
	for _, frame in ipairs(faults.stack_of(thread)) do
		if not host.scripts[frame.module].is_a_package then faults.guess_by_module[frame.module] = cause end
	end
end

--- Raises an error that Roblox may not. It is told at once, since a script that catches it would hide the gap.
---@return any never
function faults.raise_in_doubt(message, guess)
	faults.report(coroutine.running(), message, guess)
	error(faults.ALREADY_TOLD, 0)
end

---@param what string
---@return any never
function faults.lack(what)
	return faults.raise_in_doubt("it needs " .. what, what .. ", which the stand-in lacks")
end

--- An error that Roblox raises too.
---@return any never
function faults.raise(...) error(string.format(...), 0) end

local function guess_behind(message, frames)
	for _, pattern in ipairs(OUR_OWN) do
		if string.find(message, pattern) then return "a difference between Lua and Luau" end
	end
	if string.find(message, "^runtime:") and not string.find(message, "bad argument") then
		return "arguments that the stand-in does not take"
	end
	if faults.absent and string.find(message, "nil") then return faults.absent end
	for _, frame in ipairs(frames) do
		if faults.guess_by_module[frame.module] then return faults.guess_by_module[frame.module] end
	end
	if frames[1] and frames[1].module == host.adapter then return "the adapter" end
	return faults.guess
end

--- In words that are the same in every run, and without running any of the script's own code.
local function described(value)
	local kind = require("userdata").typeof(value)
	if kind == "string" then return '"' .. string.sub(value, 1, 40) .. '"' end
	if kind == "table" or kind == "function" or kind == "thread" then return "a " .. kind end
	return kind == "BrickColor" and kind or require("luau").to_text(value)
end

--- Tells the host of the local variables of the thread's innermost script.
local function record_locals(thread)
	for level = 0, 5 * FRAMES_MAX do
		local frame = debug.getinfo(thread, level, "S")
		if not frame then return end
		for index = 1, string.find(frame.source, "^=#") and LOCALS_MAX or 0 do
			local name, value = debug.getlocal(thread, level, index)
			if not name then return end
			name = string.match(name, "^v%d+_(.+)")
			if name then faults.record("local", name, described(value)) end
		end
		if string.find(frame.source, "^=#") then return end
	end
end

--- Tells the host of a failure in this thread, and that it rests on `guess` or on whatever else is in doubt.
function faults.report(thread, raised, guess)
	if raised == faults.ALREADY_TOLD then return end
	local frames = faults.stack_of(thread)
	local message = (type(raised) == "string" or type(raised) == "number") and tostring(raised) or "a table is raised"
	guess = guess or guess_behind(message, frames)
	-- Whatever the thread had still to do is now missing.
	if guess then faults.doubt(thread, guess) end
	local fields = {}
	for _, frame in ipairs(frames) do
		local name = require("game_forms").function_names[frame.module .. ":" .. frame.start] or ""
		table.move({ frame.module, frame.line, name }, 1, 3, #fields + 1, fields)
	end
	message = string.gsub(string.gsub(message, "^[#%w]+:%d+: ", ""), "'v0_", "'")
	faults.record(faults.is_altered and "altered" or "error", message, guess or "", table.unpack(fields))
	if #faults.records < RECORDS_MAX / 2 then record_locals(thread) end
end

return faults
