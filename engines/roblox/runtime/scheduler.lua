-- Threads on a virtual clock, and signals. Handlers run at once, as under Roblox's immediate signal behaviour.
local faults, userdata, work = require("faults"), require("userdata"), require("work")

local FRAME, SLOW_FRAME, FAST_SECONDS = 1 / 60, 1 / 4, 1 / 2
--- Calls and turns of loops in one frame.
local FUEL = 5000000

---@alias Context { script: table?, player: table? } the script that a thread belongs to, and on a client its player

local scheduler = { marks = { [0] = FUEL } }
local sleepers, deferred, contexts, serial

function scheduler.reset()
	sleepers, deferred, contexts, serial = {}, {}, setmetatable({}, { __mode = "k" }), 0
	scheduler.now, scheduler.context, scheduler.frame_signals = 0, {}, {}
	scheduler.refuel()
end

function scheduler.refuel() scheduler.marks[0] = FUEL end

--- A thread in the context of the one that runs, or in the one given.
---@param context Context?
function scheduler.thread_of(task, context)
	if type(task) == "thread" then return task end
	if type(task) ~= "function" then faults.raise("function or thread expected, got %s", userdata.typeof(task)) end
	local thread = coroutine.create(task)
	contexts[thread] = context or scheduler.context
	return thread
end

local function leave(outer, ...)
	scheduler.context = outer
	return ...
end

--- As `coroutine.resume`.
function scheduler.switch_to(thread, ...)
	local outer = scheduler.context
	scheduler.context = contexts[thread] or outer
	return leave(outer, work.resume(thread, ...))
end

--- An error ends only that thread, and is reported. A script's threads end with it.
function scheduler.resume(thread, ...)
	local owner = contexts[thread] and contexts[thread].script
	if coroutine.status(thread) ~= "suspended" or owner and owner.is_destroyed then return thread end
	local is_fine, raised = scheduler.switch_to(thread, ...)
	if not is_fine then faults.report(thread, raised) end
	return thread
end

function scheduler.spawn(task, ...) return scheduler.resume(scheduler.thread_of(task), ...) end

function scheduler.defer(task, ...)
	table.insert(deferred, table.pack(scheduler.thread_of(task), ...))
	return deferred[#deferred][1]
end

local function add_sleeper(seconds, ...)
	seconds, serial = tonumber(seconds) or 0, serial + 1
	local sleeper = table.pack(...)
	sleeper.due, sleeper.serial = scheduler.now + (seconds > 0 and seconds or 0), serial
	table.insert(sleepers, sleeper)
	return sleeper[1]
end

function scheduler.delay(seconds, task, ...) return add_sleeper(seconds, scheduler.thread_of(task), ...) end

function scheduler.wait(seconds)
	local start = scheduler.now
	add_sleeper(seconds, (coroutine.running()))
	coroutine.yield()
	return scheduler.now - start
end

function scheduler.run_deferred()
	while #deferred > 0 and scheduler.marks[0] >= 0 do
		local batch = deferred
		deferred = {}
		for _, call in ipairs(batch) do scheduler.resume(table.unpack(call, 1, call.n)) end
	end
end

local function run_frame(seconds)
	scheduler.now, faults.absent = scheduler.now + seconds, nil
	scheduler.refuel()
	local due, later = {}, {}
	for _, sleeper in ipairs(sleepers) do table.insert(sleeper.due <= scheduler.now + 1e-9 and due or later, sleeper) end
	sleepers = later
	table.sort(due, function(a, b) return a.due < b.due or a.due == b.due and a.serial < b.serial end)
	for _, sleeper in ipairs(due) do scheduler.resume(table.unpack(sleeper, 1, sleeper.n)) end
	for _, each in ipairs(scheduler.frame_signals) do each(seconds) end
	scheduler.run_deferred()
end

--- Lets time pass, or less of it once `is_done` says so. A long wait has long frames, as on a slow server.
function scheduler.advance(seconds, is_done)
	scheduler.run_deferred()
	local passed = 0
	while passed < seconds - 1e-9 and not (is_done and is_done()) do
		local frame = math.min(passed < FAST_SECONDS and FRAME or math.max(SLOW_FRAME, seconds / 1000), seconds - passed)
		if #sleepers == 0 and #scheduler.frame_signals == 0 then frame = seconds - passed end
		run_frame(frame)
		passed = passed + frame
	end
end

local function disconnect(connection)
	connection[1].handler = nil
end

local connection_type = userdata.define("RBXScriptConnection",
	{ Connected = function(connection) return connection[1].handler ~= nil end }, { Disconnect = disconnect })

local function connect(signal, handler, is_once)
	local link = { handler = userdata.need("function", handler), context = scheduler.context, is_once = is_once }
	table.insert(signal[1], link)
	return setmetatable({ link }, connection_type)
end

local signal_type = userdata.define("RBXScriptSignal", {}, {
	Connect = function(signal, handler) return connect(signal, handler) end,
	Once = function(signal, handler) return connect(signal, handler, true) end,
	Wait = function(signal)
		local thread = coroutine.running()
		connect(signal, function(...) scheduler.resume(thread, ...) end, true)
		return coroutine.yield()
	end,
})

function scheduler.new_signal() return setmetatable({ {} }, signal_type) end

function scheduler.disconnect_all(signal)
	for _, link in ipairs(signal[1]) do link.handler = nil end
end

--- Returns the handlers' threads. With a `player`, only that client's handlers run.
function scheduler.fire_for(player, signal, ...)
	local links, threads = {}, {}
	for _, link in ipairs(signal[1]) do links[#links + 1] = link.handler and link or nil end
	signal[1] = table.move(links, 1, #links, 1, {})
	for _, link in ipairs(links) do
		local handler = link.handler
		if handler and (not player or link.context.player == player) then
			if link.is_once then link.handler = nil end
			table.insert(threads, scheduler.resume(scheduler.thread_of(handler, link.context), ...))
		end
	end
	return threads
end

function scheduler.fire(signal, ...) return signal and scheduler.fire_for(nil, signal, ...) end

return scheduler
