-- Runs the table once for each way that its branches on unknown values can go, those with fewest branches taken first.
-- The tiles are known if every run that ends gives the same.
local host, run, modules, read_tiles = require("host"), require("run"), require("modules"), require("tiles")

local RUNS_MAX = 256

--- The name of a tile of `one` that `other` lacks, or has with other numbers.
local function differing(one, other)
	local numbers = {}
	for _, tile in ipairs(other) do numbers[tile.name] = table.concat(tile, " ") end
	for _, tile in ipairs(one) do
		if numbers[tile.name] ~= table.concat(tile, " ") then return tile.name end
	end
	return nil
end

--- Adds a way for each branch that the run met after the one in which it differs from the run before.
local function add_ways(ways, way)
	for index = way.settled + 1, math.min(#run.guesses, way.settled + RUNS_MAX + 1 - #ways) do
		local guess = run.guesses[index]
		local taken = setmetatable({ [guess.place] = true }, { __index = way.taken })
		table.insert(ways, { taken = taken, settled = index, place = guess.place, cause = guess.cause })
	end
end

---@return Tile[] tiles, Problem[] warnings
local function explore()
	local ways, agreed, warnings, failure = { { taken = {}, settled = 0 } }, nil, {}, nil
	for count, way in ipairs(ways) do
		-- Half of the steps are kept back, so that no run is cut short by those before it.
		if count > RUNS_MAX or run.steps_left < host.steps / 2 then
			table.insert(warnings, { place = way.place, fix = "keep the tile types in a module that asks less of the game",
				cause = string.format("many branches depend on the running game, and only %d ways were tried", count - 1) })
			break
		end
		run.start(way.taken)
		local result = modules.run(0)
		add_ways(ways, way)
		local tiles = not result.failure and read_tiles(result.value, result.variables)
		local name = tiles and agreed and (differing(tiles, agreed) or differing(agreed, tiles))
		if name then
			run.fail(way.place, string.format("%s depends on this, which cannot be evaluated: %s", name, way.cause),
				"define the tile in the same way whatever the game says")
		end
		if tiles and not agreed then agreed, warnings = tiles, run.warnings end
		failure = failure or result.failure
	end
	debug.sethook()
	return agreed or error(failure), warnings
end

local function report(to, problem)
	to(problem.place.module, problem.place.line, problem.place.offset or 0, problem.cause, problem.fix)
end

run.steps_left = host.steps
local is_done, tiles, warnings = xpcall(explore, function(problem)
	debug.sethook()
	if type(problem) == "table" then report(host.fail, problem) end
	return problem
end)
if not is_done then error(tiles, 0) end
for _, warning in ipairs(warnings) do report(host.warn, warning) end
for _, tile in ipairs(tiles) do host.add_tile(tile.place.module, tile.place.line, tile.name, table.unpack(tile)) end
