-- A client can send a remote anything, so the adapter's own requests are sent again, altered, each to a fresh server.
local datatypes, faults, parts, remotes = require("datatypes"), require("faults"), require("parts"), require("remotes")
local luau, scheduler, server, userdata = require("luau"), require("scheduler"), require("server"), require("userdata")

local SETTLING_SECONDS, FAR = 10, 1e9

local function moved_by(distance)
	local offset = datatypes.Vector3.one * distance
	return function(value)
		local kind = userdata.typeof(value)
		return (kind == "Vector3" or kind == "CFrame") and value + offset or nil
	end
end

--- Neither request waits for the other's reply.
local function twice(task, ...)
	table.insert(remotes.handlers, scheduler.spawn(task, ...))
	task(...)
end

local function wallets(keys)
	local values, amounts = server.adapter.values and server.run_as(nil, server.adapter.values) or {}, {}
	for _, key in ipairs(keys) do amounts[key] = tonumber(values[key]) or 0 end
	return amounts
end

local function report(invariant, cause, message, fix)
	faults.record("broken", invariant, cause, message, fix, faults.guess or "")
end

--- `placement` holds the arguments of the adapter's `tile`, which a fresh server has accepted.
return function(player_count, wallet_keys, may_stack, placement)
	local function start()
		server.reset(player_count)
		faults.begin_step()
		return server.players[1]
	end
	local function standing_after(player, ...)
		faults.is_altered = true
		local pieces, standing = server.pieces_made_by(server.run_as, player, ...), {}
		scheduler.advance(SETTLING_SECONDS)
		for _, piece in ipairs(pieces) do standing[#standing + 1] = server.stands(piece) and piece or nil end
		return standing
	end

	for _, distance in ipairs({ 0 / 0, FAR }) do
		local player = start()
		remotes.alter = moved_by(distance)
		local pieces = standing_after(player, server.adapter.tile, table.unpack(placement))
		remotes.alter = nil
		if pieces[1] and not luau.equals_itself(parts.pivot_of(pieces[1]).Position) then
			report("action-takes-effect", "NaN",
				"the first placement, sent with a position of NaN, is accepted, and its piece is nowhere",
				"refuse a position that differs from itself")
		end
	end

	local player = start()
	local before = wallets(wallet_keys)
	local once = server.pieces_made_by(server.run_as, player, server.adapter.tile, table.unpack(placement))
	if once[1] and server.adapter.remove then
		standing_after(player, twice, server.adapter.remove, once[1].proxy)
		for key, amount in require("order").pairs(wallets(wallet_keys)) do
			if amount > before[key] then
				report("materials-conserved", "twice in a frame",
					"the first piece, placed and then removed twice in one frame, leaves more in " .. key,
					"mark the piece as gone before the handler yields or pays")
			end
		end
	end

	local pieces = standing_after(start(), twice, server.adapter.tile, table.unpack(placement))
	if #once ~= 1 or #pieces ~= 2 or may_stack then return end
	if server.signature_of(pieces[1]) == server.signature_of(pieces[2]) then
		report("no-overlap", "twice in a frame",
			"the first placement, sent twice in one frame, leaves two pieces in one place",
			"take the place before the handler yields")
	end
end
