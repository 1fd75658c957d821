-- All that a script can see. None of it reaches a file, a network, a process or a real clock.
local chance, datatypes, faults, host = require("chance"), require("datatypes"), require("faults"), require("host")
local instances, libraries, luau = require("instances"), require("libraries"), require("luau")
local order, scheduler, userdata = require("order"), require("scheduler"), require("userdata")
local copy_of, dates = require("copy_of"), require("dates")
local need_table, typeof = luau.need_table, userdata.typeof

local LACKING = [[Content DockWidgetPluginGuiInfo PathWaypoint Region3int16 SharedTable
	getfenv loadstring setfenv settings stats version ypcall]]

local function clock() return scheduler.now + 0.0 end

local function say(...)
	if not host.is_verbose then return end
	local texts = table.pack(...)
	for index = 1, texts.n do texts[index] = luau.to_text(texts[index]) end
	faults.record("print", table.concat(texts, " "))
end

local function results_or_raise(is_fine, ...)
	if not is_fine then error(..., 0) end
	return ...
end

local function cancel(thread)
	local status = coroutine.status(thread)
	if status == "suspended" or status == "dead" then return coroutine.close(thread) end
	faults.raise("cannot cancel a thread that is running")
end

local PROXY, proxy_type = {}, { __metatable = false }

---@type table<string, any>
local globals = {
	assert = function(value, ...) return value or error(... or "assertion failed!", 0), ... end,
	error = function(raised, level) error(raised, math.tointeger(level or 1) == 0 and 0 or 2) end,
	getmetatable = function(value) return type(value) ~= "string" and getmetatable(value) or nil end,
	ipairs = function(list) return ipairs(need_table(list)) end,
	newproxy = function(has_metatable) return setmetatable({ [PROXY] = true }, has_metatable and {} or proxy_type) end,
	next = luau.next,
	pairs = function(subject) return luau.next, need_table(subject) end,
	pcall = pcall,
	print = say,
	rawequal = rawequal,
	rawget = function(subject, key) return rawget(need_table(subject), key) end,
	rawlen = rawlen,
	rawset = function(subject, key, value) return rawset(need_table(subject), order.key(key), value) end,
	select = select,
	tostring = luau.to_text,
	typeof = typeof,
	unpack = libraries.table.unpack,
	warn = say,
	xpcall = xpcall,

	gcinfo = function() return 1000.0 end,
	elapsedTime = clock,
	time = clock,
	tick = dates.now,
	delay = scheduler.delay,
	spawn = function(task) scheduler.delay(0, task) end,
	wait = function(seconds) return scheduler.wait(math.max(seconds or 0, 1 / 30)), clock() end,
}

function globals.type(value)
	if type(value) ~= "table" or userdata.is_table(value) and not rawget(value, PROXY) then return type(value) end
	return typeof(value) == "Vector3" and "vector" or typeof(value) == "buffer" and "buffer" or "userdata"
end

function globals.tonumber(value, base)
	local number = tonumber(value)
	if base and base ~= 10 then number = tonumber(string.gsub(luau.to_text(value), "^0[xX]", ""), base) end
	return number and number + 0.0 or nil
end

--- Luau has no finalisers, and a weak table would show when the collector ran.
function globals.setmetatable(subject, metatable)
	if type(metatable) == "table" then rawset(rawset(metatable, "__gc", nil), "__mode", nil) end
	return setmetatable(need_table(subject), metatable)
end

local function traceback(message) return (type(message) == "string" and message .. "\n" or "") .. "(a stack)\n" end
local function do_nothing() end

local all_libraries = {
	buffer = require("buffers"),
	coroutine = {
		close = cancel, isyieldable = coroutine.isyieldable, status = coroutine.status, yield = coroutine.yield,
		create = function(task) return scheduler.thread_of(task) end,
		resume = scheduler.switch_to,
		running = function() return (coroutine.running()) end,
		wrap = function(task)
			local thread = scheduler.thread_of(task)
			return function(...) return results_or_raise(scheduler.switch_to(thread, ...)) end
		end,
	},
	debug = {
		traceback = traceback, profilebegin = do_nothing, profileend = do_nothing, setmemorycategory = do_nothing,
		resetmemorycategory = do_nothing, info = function() return "script", 1.0, "" end,
	},
	os = {
		clock = clock, date = dates.format, time = dates.time,
		difftime = function(later, earlier) return later - earlier end,
	},
	task = {
		cancel = cancel, defer = scheduler.defer, delay = scheduler.delay, spawn = scheduler.spawn, wait = scheduler.wait,
	},
	utf8 = utf8,
	vector = { create = datatypes.Vector3.new, one = datatypes.Vector3.one, zero = datatypes.Vector3.zero },
	DateTime = dates.DateTime,
	Instance = { new = instances.new_for_a_script },
	Random = { new = chance.new },
}
---@cast all_libraries table<string, table>
for name in string.gmatch(LACKING, "%w+") do
	if string.find(name, "^%l") then globals[name] = function() faults.lack(name) end else all_libraries[name] = {} end
end
for _, more in ipairs({ libraries, datatypes }) do
	for name, library in pairs(more) do all_libraries[name] = library end
end
globals.Enum, all_libraries.Enum = datatypes.Enum, nil

--- Scripts get a view that they cannot change, so that no game leaves anything to the next.
for name, library in pairs(all_libraries) do
	local members = copy_of(library)
	setmetatable(members, { __index = function(_, key) faults.lack(name .. "." .. tostring(key)) end })
	globals[name] = setmetatable({}, { __index = members, __metatable = false, __newindex = function()
		faults.raise("attempt to modify a readonly table")
	end })
end
debug.getmetatable("").__index = libraries.string

--- Under the names that translate.lua gives to variables.
local translated = {}
for name, value in pairs(globals) do translated["v0_" .. name] = value end

return translated
