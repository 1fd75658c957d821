-- What goes wrong in a game's scripts, and whether it may be the stand-in's fault.
local host = require("host")

local FRAMES_MAX, LOCALS_MAX, RECORDS_MAX = 40, 20, 200
--- Of a stack, with the stand-in's own frames.
local LEVELS_MAX = 5 * FRAMES_MAX
--- Lua 5.4 raises these where Luau would go on.
local OUR_OWN = { "integer representation", "perform 'n", "C stack overflow", "C%-call boundary", "'for' step is zero" }

local faults = {
	--- For the host, each with tabs between its fields.
	records = {},
	--- What a script gets where the error itself has been told.
	ALREADY_TOLD = "an error has occurred, and Stockade has reported it",
}
local record_counts = {}

function faults.reset()
	faults.guess_by_module = {}
	faults.begin_step()
end

--- `guess` is what the stand-in has lacked in this step, and `absent` what a script has just looked for in vain, where
--- the place may have more than the project.
function faults.begin_step() faults.guess, faults.absent, faults.is_altered = nil, nil, false end

--- Forgets the records of the request before.
function faults.begin_request()
	faults.records, record_counts = {}, {}
	faults.begin_step()
end

--- Returns whether it is kept. Each kind has its own limit, so that a script's prints cannot crowd out its errors.
function faults.record(kind, ...)
	record_counts[kind] = (record_counts[kind] or 0) + 1
	if record_counts[kind] > RECORDS_MAX then return false end
	local fields = table.pack(kind, ...)
	for index = 1, fields.n do fields[index] = string.gsub(string.sub(tostring(fields[index]), 1, 2000), "%c", " ") end
	table.insert(faults.records, table.concat(fields, "\t"))
	return true
end

--- The number of the script that a frame of `debug.getinfo` is in; nil for one of the stand-in.
function faults.module_of(frame) return tonumber(string.match(frame.source, "^=#(%d+)$") or "") end

--- The frames of scripts, innermost first.
local function stack_of(thread)
	local frames = {}
	for level = 0, LEVELS_MAX do
		local frame = debug.getinfo(thread, level, "Sl")
		if not frame or #frames == FRAMES_MAX then break end
		local module = faults.module_of(frame)
		if module then
			table.insert(frames, { module = module, line = frame.currentline, start = frame.linedefined })
		end
	end
	return frames
end

--- Later failures in this step, and in the scripts on this stack, may come from `cause`. A package serves all the
--- game's scripts, so only its callers are tainted.
function faults.taint(thread, cause)
	faults.guess = faults.guess or cause
	for _, frame in ipairs(stack_of(thread)) do
		if not host.scripts[frame.module].is_a_package then faults.guess_by_module[frame.module] = cause end
	end
end

--- Raises an error that Roblox may not. It is told at once, since a script that catches it would hide the gap.
---@return any never
function faults.raise_tainted(message, guess, kind)
	faults.report(coroutine.running(), message, guess, kind)
	error(faults.ALREADY_TOLD, 0)
end

--- The gap is the same whichever request meets it, so it is never told as an error at an altered one.
---@param what string
---@return any never
function faults.lack(what)
	return faults.raise_tainted("it needs " .. what, what .. ", which the stand-in lacks", "error")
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
	for level = 0, LEVELS_MAX do
		local frame = debug.getinfo(thread, level, "S")
		if not frame then return end
		if faults.module_of(frame) then
			for index = 1, LOCALS_MAX do
				local name, value = debug.getlocal(thread, level, index)
				name = name and string.match(name, "^v%d+_(.+)")
				if name then faults.record("local", name, described(value)) end
			end
			return
		end
	end
end

--- Tells the host of a failure in this thread, and that it rests on `guess` or on whatever else is tainted.
function faults.report(thread, raised, guess, kind)
	if raised == faults.ALREADY_TOLD then return end
	local frames = stack_of(thread)
	local message = (type(raised) == "string" or type(raised) == "number") and tostring(raised) or "a table is raised"
	guess = guess or guess_behind(message, frames)
	-- Whatever the thread had still to do is now missing.
	if guess then faults.taint(thread, guess) end
	local fields = {}
	for _, frame in ipairs(frames) do
		local name = require("game_forms").function_names[frame.module .. ":" .. frame.start] or ""
		table.move({ frame.module, frame.line, name }, 1, 3, #fields + 1, fields)
	end
	message = string.gsub(string.gsub(message, "^[#%w]+:%d+: ", ""), "'v0_", "'")
	kind = kind or faults.is_altered and "altered" or "error"
	if faults.record(kind, message, guess or "", table.unpack(fields)) then record_locals(thread) end
end

return faults
