-- Each module is translated once. In each run of the table it runs once, with globals of its own.
local host, run, tables, unknown = require("host"), require("run"), require("tables"), require("unknown")
local globals, luau, translate = require("globals"), require("operators"), require("translate")

local modules, chunks = {}, {}

---@type fun(place: Place, from: Place?): string
function modules.describe(place, from)
	if from and from.module == place.module then return "line " .. place.line end
	return host.file_of(place.module) .. ":" .. place.line
end

local function compile(number)
	-- A plain .lua file may be meant for another engine's Lua.
	local must_be_luau = string.find(host.file_of(number), "%.luau$") or string.find(host.path_of(number), "^game/")
	local code = translate(number, host.text_of(number), require("watched_forms"), must_be_luau ~= nil)
	local chunk, message = load(code, "=#" .. number, "t")
	if chunk then return chunk end
	run.settled(false, message)
	local line = tonumber(string.match(tostring(message), "^#%d+:(%d+):") or "0", 10)
	run.fail({ module = number, line = line }, run.cause_of(message), "mend this line")
end

--- `require("./Sibling")`, `require("../Uncle")` and `require("@self/Child")`.
local function follow(path, text)
	if string.find(text, "^%.%.?/") then path = unknown.parent_of(path) end
	for step in string.gmatch(text, "[^/]+") do
		run.pay_for(path)
		if step == ".." or step == "@game" then
			path = step == "@game" and "game" or unknown.parent_of(path)
		elseif step ~= "." and step ~= "@self" then
			path = path and path .. "/" .. step
		end
	end
	return path
end

local function not_loaded(why) return unknown.new("it comes from require, " .. why) end

local function require_from(own_path, target)
	local facts = unknown.facts_of[target]
	run.spend(1000)
	local number = host.find(type(target) == "string" and follow(own_path, target) or facts and facts.path or "")
	if number < 0 then return not_loaded("of a module that is not among the files given") end
	if run.modules[number] then return run.modules[number].value end
	local guesses, cell_size = #run.guesses, run.cell_size
	local result = modules.run(number)
	run.cell_size = cell_size or run.cell_size
	if not result.failure then return result.value end
	local cause = modules.describe(result.failure.place) .. ": " .. result.failure.cause
	-- If it fails only after a guess, the game does not go this way.
	if #run.guesses > guesses then error(cause, 0) end
	run.warn(run.here(), "the module that this requires cannot be run: " .. cause, "mend that line")
	result.value = not_loaded("and the module fails at " .. cause)
	return result.value
end

--- Its keys are the names that translate.lua gives to variables.
local function environment(path, variables)
	local own = { script = unknown.of_engine("what comes from script", path) }
	function own.require(target) return require_from(path, target) end
	local slots = {}
	local function assign(_, key, value)
		slots[key] = { value }
		tables.put(run.nowhere, variables, string.match(key, "_(.*)"), value)
	end
	local function read(_, key)
		if slots[key] then return slots[key][1] end
		local name = string.match(key, "_(.*)")
		if own[name] or globals[name] then return own[name] or globals[name] end
		assign(nil, key, unknown.new('"' .. name .. '" is not defined in the file'))
		return slots[key][1]
	end
	return setmetatable({}, { __index = read, __newindex = assign })
end

---@type fun(number: integer): { value: any, variables: table, failure: Problem? }
function modules.run(number)
	local result = { value = not_loaded("of a module that requires this one in turn"), variables = {} }
	run.modules[number] = result
	if not chunks[number] then
		debug.sethook() -- Translation takes time in step with the text.
		chunks[number] = select(2, run.settled(pcall(compile, number)))
		run.count_steps()
	end
	if type(chunks[number]) ~= "function" then
		result.failure = type(chunks[number]) == "table" and chunks[number] or error(chunks[number], 0)
		return result
	end
	local body = chunks[number](luau, environment(host.path_of(number), result.variables))
	local is_done, value = run.settled(xpcall(body, function(raised)
		if run.steps_left < 0 then return raised end
		return { place = run.here(), cause = "the table fails: " .. run.cause_of(raised), fix = "mend this line" }
	end))
	result[is_done and "value" or "failure"] = value
	return result
end

return modules
