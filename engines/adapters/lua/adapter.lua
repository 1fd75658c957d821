-- Turns Stockade's requests into calls on the game. It does no input or output and is valid Luau too, so it can be a
-- ModuleScript in Roblox, or run under Lune.
--
--   local answer = adapter(Game)
--   print("=> " .. answer("tile a Wall 0 0 0 rot=0"))

local function verdict(accepted, reason)
	return accepted and "ok" or "no " .. reason
end

return function(Game)
	local game = Game.new()
	local verbs = {}

	function verbs.hello()
		return "ok " .. table.concat(Game.kinds, " ")
	end

	function verbs.reset()
		game = Game.new()
		return "ok"
	end

	function verbs.list(client)
		if client then
			return "skip"
		end
		local words = { "ok" }
		for label, tile in pairs(game.tiles) do
			table.insert(words, label)
			if tile.health < Game.FULL_HEALTH then
				table.insert(words, label .. "/health=" .. tile.health)
			end
		end
		return table.concat(words, " ")
	end

	function verbs.tile(label, kind, x, y, z, rot)
		return verdict(game:place(label, kind, tonumber(x), tonumber(y), tonumber(z), tonumber(rot:sub(5)) / 90))
	end

	function verbs.remove(label)
		return verdict(game:remove(label))
	end

	function verbs.hit(label, damage)
		return verdict(game:hit(label, tonumber(damage)))
	end

	function verbs.restart()
		game = Game.load(game:save())
		return "ok"
	end

	return function(request)
		local word = request:gmatch("%S+")
		return (verbs[word()] or function() return "skip" end)(word(), word(), word(), word(), word(), word())
	end
end
