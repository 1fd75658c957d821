-- Random numbers, which start afresh with each game.
local faults, userdata, Vector3 = require("faults"), require("userdata"), require("vectors").Vector3

local chance, methods = {}, {}
local random_type = userdata.define("Random", {}, methods)

--- SplitMix64.
local function next_fraction(generator)
	generator[1] = generator[1] + 0x9E3779B97F4A7C15
	local bits = (generator[1] ~ generator[1] >> 30) * 0xBF58476D1CE4E5B9
	bits = (bits ~ bits >> 27) * 0x94D049BB133111EB
	return ((bits ~ bits >> 31) >> 11) * 2.0 ^ -53
end

function methods.NextNumber(generator, least, most)
	least, most = least or 0, most or 1
	return least + next_fraction(generator) * (most - least)
end

function methods.NextInteger(generator, least, most)
	return least // 1 + next_fraction(generator) * (most // 1 - least // 1 + 1) // 1
end

function methods.NextUnitVector(generator)
	local height, angle = generator:NextNumber(-1, 1), generator:NextNumber(0, 2 * math.pi)
	local radius = math.sqrt(1 - height * height)
	return Vector3.new(radius * math.cos(angle), height, radius * math.sin(angle))
end

function methods.Shuffle(generator, list)
	for last = #list, 2, -1 do
		local other = generator:NextInteger(1, last)
		list[last], list[other] = list[other], list[last]
	end
end

function methods.Clone(generator) return setmetatable({ generator[1] }, random_type) end

local shared

function chance.new(seed)
	return setmetatable({ math.tointeger((seed or shared:NextInteger(0, 2 ^ 50)) // 1) or 0 }, random_type)
end

function chance.seed(seed) shared = chance.new(seed) end

--- `math.random`.
function chance.random(first, second)
	if first == nil then return shared:NextNumber() end
	local least, most = second and first or 1, second or first
	if most // 1 < least // 1 then faults.raise("invalid argument to 'random' (interval is empty)") end
	return shared:NextInteger(least, most)
end

return chance
