-- Remotes and bindables. What passes through one is copied as Roblox copies it.
local classes, faults, instances, luau = require("classes"), require("faults"), require("instances"), require("luau")
local order, scheduler, userdata = require("order"), require("scheduler"), require("userdata")

local DEPTH_MAX = 100

--- `handlers` are the server's threads that requests have started, and `alter` may change a request's values.
local remotes = { handlers = {}, alter = nil }

local function is_replicated(instance)
	local service = instances.service_of(instances.node_of(instance))
	return service and instances.is_replicated(service)
end

--- A table loses its metatable, and a list its other keys. A function, or what the other side cannot see, becomes nil.
local function copied(value, is_remote, depth)
	luau.burn(1)
	local kind = userdata.typeof(value)
	if is_remote and (kind == "function" or kind == "thread" or kind == "Instance" and not is_replicated(value)) then
		return nil
	end
	if kind ~= "table" then return is_remote and remotes.alter and remotes.alter(value) or value end
	if depth > DEPTH_MAX then faults.raise("tables cannot be cyclic") end
	local copy, length = {}, rawlen(value)
	for key, member in order.pairs(value) do
		if length == 0 then
			copy[luau.to_text(key)] = copied(member, is_remote, depth + 1)
		elseif type(key) == "number" and key <= length then
			copy[key] = copied(member, is_remote, depth + 1)
		end
	end
	return copy
end

local function all_copied(is_remote, ...)
	local values = table.pack(...)
	for index = 1, values.n do values[index] = copied(values[index], is_remote, 0) end
	return table.unpack(values, 1, values.n)
end

local function sender(method)
	return scheduler.context.player or faults.raise("%s can only be called from the client", method)
end

--- Runs a callback in a thread of its own, and gives its results to the thread that waits.
local function invoke(callback, is_remote, ...)
	local results
	local thread = scheduler.thread_of(function(...) results = table.pack(callback(...)) end, is_remote and {} or nil)
	table.insert(remotes.handlers, scheduler.resume(thread, ...))
	while coroutine.status(thread) ~= "dead" do scheduler.wait() end
	if not results then error(faults.ALREADY_TOLD, 0) end
	return all_copied(is_remote, table.unpack(results, 1, results.n))
end

local function fire_client(remote, player, ...)
	if userdata.typeof(player) ~= "Instance" or not player:IsA("Player") then
		faults.raise("FireClient: player argument must be a Player object")
	end
	require("work").add("remote calls", 1)
	if not remote.signals or not remote.signals.OnClientEvent then return end
	scheduler.defer(scheduler.fire_for, instances.node_of(player), remote.signals.OnClientEvent, all_copied(true, ...))
end

classes.extend("BaseRemoteEvent", "OnClientEvent OnServerEvent")
instances.add_methods("BaseRemoteEvent", {
	FireClient = fire_client,
	FireAllClients = function(remote, ...)
		for _, player in ipairs(instances.service("Players").proxy:GetPlayers()) do fire_client(remote, player, ...) end
	end,
	FireServer = function(remote, ...)
		local threads = instances.emit(remote, "OnServerEvent", sender("FireServer").proxy, all_copied(true, ...))
		for _, thread in ipairs(threads or {}) do table.insert(remotes.handlers, thread) end
	end,
})

instances.add_methods("RemoteFunction", { InvokeServer = function(remote, ...)
	local player = sender("InvokeServer")
	while not remote.values.OnServerInvoke do scheduler.wait() end
	return invoke(remote.values.OnServerInvoke, true, player.proxy, all_copied(true, ...))
end })

classes.extend("BindableEvent", "Event")
instances.add_methods("BindableEvent", { Fire = function(node, ...)
	instances.emit(node, "Event", all_copied(false, ...))
end })
instances.add_methods("BindableFunction", { Invoke = function(node, ...)
	while not node.values.OnInvoke do scheduler.wait() end
	return invoke(node.values.OnInvoke, false, all_copied(false, ...))
end })

return remotes
