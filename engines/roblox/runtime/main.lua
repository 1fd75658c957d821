-- Answers the host's requests, each of which is a list of words. The answer is a reply in the manner of the protocol
-- for engines, followed by the records of whatever else has happened.
local data_stores, faults, forms = require("data_stores"), require("faults"), require("game_forms")
local host, instances, luau, order = require("host"), require("instances"), require("luau"), require("order")
local scheduler, scripts, server = require("scheduler"), require("scripts"), require("server")
local userdata, work = require("userdata"), require("work")

local requests = {}
local player_count, pieces, modules_played, marks_seen
local marks_ever = {}

local function player_of(number) return server.players[tonumber(number)] or server.players[1] end

local function reply_to(is_accepted, start)
	-- A handler that yields lets time pass, which may change the world whatever it answers.
	return is_accepted and "ok" or scheduler.now > start and "late" or "no"
end

function requests.hello()
	server.reset()
	local adapter = server.adapter
	if type(adapter.tile) ~= "function" then return "no it has no function `tile`" end
	for _, kind in ipairs(userdata.is_table(adapter.types) and adapter.types or {}) do faults.record("name", kind) end
	return "ok " .. tostring(adapter.describe or "")
end

function requests.reset(count)
	player_count, pieces, modules_played, marks_seen = tonumber(count), {}, {}, {}
	server.reset(player_count)
	return "ok"
end

function requests.list()
	local words = { "ok" }
	for label, piece in pairs(pieces) do words[#words + 1] = server.stands(piece) and label or nil end
	local values = server.adapter.values and server.run_as(nil, server.adapter.values)
	for key, value in order.pairs(userdata.is_table(values) and values or {}) do
		table.insert(words, (string.gsub(luau.to_text(key) .. "=" .. luau.to_text(value), "%s", "_")))
	end
	return table.concat(words, " ")
end

local function placement_of(kind, x, y, z, degrees) return { kind, x + 0.0, y + 0.0, z + 0.0, degrees + 0.0 } end

function requests.tile(player, label, ...)
	local start, placement = scheduler.now, placement_of(...)
	local made, result = server.pieces_made_by(server.run_as, player_of(player), server.adapter.tile,
		table.unpack(placement))
	local piece = userdata.typeof(result) == "Instance" and instances.node_of(result) or made[1]
	pieces[label] = piece and server.stands(piece) and piece or nil
	return reply_to(pieces[label], start)
end

local function act_on(player, label, verb, ...)
	local piece = pieces[label]
	-- Only an altered client would name a piece that is gone.
	faults.is_altered = not server.stands(piece)
	server.run_as(player_of(player), server.adapter[verb], piece.proxy, ...)
	return not faults.is_altered
end

function requests.remove(player, label)
	local start, piece = scheduler.now, pieces[label]
	if not piece or not server.adapter.remove then return "no" end
	local before, has_stood = instances.changes, act_on(player, label, "remove")
	-- A piece may fade or fall for a while before it goes.
	local is_going = has_stood and server.stands(piece) and piece.changed_at > before
	if is_going then scheduler.advance(5, function() return not server.stands(piece) end) end
	return reply_to(has_stood and not server.stands(piece), start)
end

function requests.hit(player, label, damage)
	if not server.adapter.hit then return "skip" end
	return pieces[label] and act_on(player, label, "hit", damage + 0.0) and "ok" or "no"
end

--- A label comes after a #. A verb that names a piece is accepted if it changes that piece.
requests["do"] = function(player, verb, ...)
	if type(server.adapter[verb]) ~= "function" then return "skip" end
	local arguments, subject = { ... }, nil
	for index, word in ipairs(arguments) do
		local label = string.match(word, "^#(.*)")
		if label and not (pieces[label] and server.stands(pieces[label])) then return "no" end
		subject = subject or label and pieces[label]
		arguments[index] = label and pieces[label].proxy or tonumber(word) and word + 0.0 or word
	end
	local before = instances.changes
	local result = server.run_as(player_of(player), server.adapter[verb], table.unpack(arguments))
	local has_changed = not subject or subject.changed_at > before
	return (result == true or result ~= false and has_changed) and "ok" or "late"
end

function requests.wait(_, milliseconds)
	scheduler.advance(milliseconds / 1000)
	return "ok"
end

--- A piece is found again by where it stands.
function requests.restart()
	if not data_stores.is_used then return "skip" end
	local wanted, nodes_at = {}, {}
	for label, piece in order.pairs(pieces) do
		if server.stands(piece) then wanted[label] = server.signature_of(piece) end
	end
	server.close()
	local found = server.pieces_made_by(server.start, player_count)
	for _, piece in ipairs(found) do
		for _, node in ipairs(instances.descendants(piece, { piece })) do
			local signature = node.class.ancestry.PVInstance and server.signature_of(node) or ""
			nodes_at[signature] = nodes_at[signature] or {}
			table.insert(nodes_at[signature], node)
		end
	end
	pieces = {}
	for label, signature in order.pairs(wanted) do pieces[label] = table.remove(nodes_at[signature] or {}, 1) end
	return next(wanted) and not next(pieces) and "ok empty" or "ok"
end

function requests.alter(wallet_keys, may_stack, ...)
	local keys = {}
	for key in string.gmatch(wallet_keys, "%S+") do table.insert(keys, key) end
	require("altered")(player_count, keys, may_stack == "1", placement_of(...))
	return "ok"
end

--- Answers the request that follows, and tells of the scripts' work in it.
function requests.counted(verb, ...)
	work.start()
	local reply = requests[verb](...)
	work.stop()
	return reply
end

--- What taints the scripts that requests have run in this game; empty if nothing.
function requests.taint()
	for module in order.pairs(modules_played) do
		if faults.guess_by_module[module] then return faults.guess_by_module[module] end
	end
	return ""
end

function requests.remotes()
	for _, node in ipairs(instances.descendants(instances.root)) do
		local is_a_remote = node.class.ancestry.BaseRemoteEvent or node.class.name == "RemoteFunction"
		if is_a_remote then faults.record("name", node.class.name .. " " .. instances.full_name(node)) end
	end
	return "ok"
end

--- A line for each statement and function of the scripts that have been loaded, or that only a server could load.
function requests.coverage()
	for number, script in ipairs(host.scripts) do
		if script.is_the_servers and not script.is_a_package then scripts.compile(number) end
	end
	local lines = {}
	for number, mark in ipairs(forms.marked) do
		lines[number] = table.concat({ mark.module, mark.line, marks_ever[number] and 1 or 0, mark.name }, "\t")
	end
	return table.concat(lines, "\n")
end

--- Tells of the statements that have run for the first time in this game, by their places.
local function collect_marks(is_a_move)
	local marks, new = scheduler.marks, {}
	for number in next, marks do
		if number ~= 0 then
			local mark = forms.marked[number]
			if is_a_move then modules_played[mark.module] = true end
			if is_a_move and not marks_seen[number] then new[#new + 1] = mark.module .. ":" .. mark.line end
			marks[number], marks_ever[number] = nil, true
			if marks_seen then marks_seen[number] = true end
		end
	end
	table.sort(new)
	if #new > 0 then faults.record("reached", table.concat(new, " ")) end
end

local MOVES = { tile = true, remove = true, hit = true, ["do"] = true }

return function(verb, ...)
	faults.begin_request()
	local reply = assert(requests[verb], "the request is unknown")(...)
	-- A listing runs no script of the game, and there is one after every action.
	if verb ~= "list" or server.adapter.values then collect_marks(MOVES[verb]) end
	return reply, table.unpack(faults.records)
end
