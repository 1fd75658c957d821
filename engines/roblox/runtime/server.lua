-- One server, from its start to its end, and the adapter that plays on it.
local chance, data_stores, faults, host = require("chance"), require("data_stores"), require("faults"), require("host")
local instances, order, parts, place = require("instances"), require("order"), require("parts"), require("place")
local players, remotes, scheduler = require("players"), require("remotes"), require("scheduler")
local scripts, userdata = require("scripts"), require("userdata")
for _, name in ipairs({ "instance_members", "queries", "services" }) do require(name) end

--- In seconds. Start-up outlasts Roblox's warning of an infinite yield.
local START_UP, REQUEST_MAX, CLOSING_MAX = 6, 6, 30

--- `adapter` is what the adapter's module returned, and `players` are nodes.
local server = { adapter = {}, players = {} }
local arrivals, workspace

table.insert(instances.watchers, function(node, is_in_the_game)
	if arrivals and is_in_the_game then table.insert(arrivals, node) end
end)

local function is_over(threads)
	for _, thread in ipairs(threads) do
		if coroutine.status(thread) ~= "dead" then return false end
	end
	return true
end

--- Runs a function of the adapter, until it and the handlers of its requests have ended. Returns its first result.
function server.run_as(player, task, ...)
	local result
	local thread = scheduler.thread_of(function(...) result = task(...) end, { player = player })
	remotes.handlers = { thread }
	scheduler.refuel()
	scheduler.resume(thread, ...)
	scheduler.advance(REQUEST_MAX, function() return is_over(remotes.handlers) end)
	return result
end

local function load_adapter()
	local module = instances.new("ModuleScript", "adapter")
	module.script = host.adapter
	local adapter = server.run_as(nil, function() return scripts.body_of(module)() end)
	return userdata.is_table(adapter) and adapter or {}
end

--- Data stores are left as they are.
function server.start(player_count)
	for _, each in ipairs({ faults, order, scheduler, instances, scripts }) do each.reset() end
	chance.seed(1)
	place.build()
	workspace = instances.service("Workspace")
	server.adapter, server.players = host.adapter and load_adapter() or {}, {}
	if server.adapter.setup then server.run_as(nil, server.adapter.setup) end
	if not player_count then return end
	scripts.start_all()
	scheduler.advance(1)
	server.players = players.join(player_count)
	scheduler.advance(START_UP)
	for _, player in ipairs(server.adapter.join and server.players or {}) do server.run_as(player, server.adapter.join) end
end

function server.reset(player_count)
	data_stores.reset()
	server.start(player_count)
end

function server.close()
	for _, player in ipairs(server.players) do players.leave(player) end
	local threads = instances.emit(instances.root, "closing") or {}
	scheduler.advance(1)
	scheduler.advance(CLOSING_MAX, function() return is_over(threads) end)
end

function server.stands(node) return instances.is_within(node.parent, workspace) end

--- A model or a part that is not itself part of a character, or of another in `others`.
function server.is_a_piece(node, others)
	if not node.class.ancestry.PVInstance or not server.stands(node) then return false end
	local ancestor = node
	while ancestor do
		if ancestor.is_a_character or ancestor ~= node and others[ancestor] then return false end
		ancestor = ancestor.parent
	end
	return true
end

--- The pieces that are new after `work`, in the order of their coming, and what it returned.
function server.pieces_made_by(work, ...)
	local is_new, pieces = {}, {}
	arrivals = {}
	local result = work(...)
	local arrived = arrivals
	arrivals = nil
	for _, node in ipairs(arrived) do
		is_new[node] = node.class.ancestry.PVInstance and not node.has_been_a_piece or nil
	end
	for _, node in ipairs(arrived) do
		if is_new[node] and not node.has_been_a_piece and server.is_a_piece(node, is_new) then
			node.has_been_a_piece = true
			table.insert(pieces, node)
		end
	end
	return pieces, result
end

--- What tells a piece from another, and finds it again after a restart.
function server.signature_of(node)
	local pivot = parts.pivot_of(node)
	local figures = { node.class.name }
	for index, number in ipairs({ pivot:GetComponents() }) do figures[index + 1] = (number * 100 + 0.5) // 1 + 0.0 end
	return table.concat(figures, " ")
end

return server
