-- Each script is translated once, and runs afresh in every game. The server and each client load modules apart.
local classes, faults, forms, host = require("classes"), require("faults"), require("game_forms"), require("host")
local globals, instances, luau = require("globals"), require("instances"), require("luau")
local scheduler, translate, userdata = require("scheduler"), require("translate"), require("userdata")

local scripts, chunks = {}, {}
local machines

function scripts.reset() machines, scripts.is_running = {}, false end

--- The chunk, or else a table of what is wrong with the script.
function scripts.compile(number)
	if chunks[number] then return chunks[number] end
	local is_translated, code = pcall(translate, number, host.scripts[number].text, forms, true)
	if not is_translated and type(code) ~= "table" then error(code, 0) end
	local chunk, message = load(is_translated and code or "", "=#" .. number, "t")
	if not is_translated then
		chunks[number] = { line = code.place.line, cause = code.cause, fix = code.fix }
	else
		-- Luau would have taken it, or the translation would have refused it.
		chunks[number] = chunk or { line = string.match(tostring(message), "^#%d+:(%d+):") or 0, cause = message }
	end
	return chunks[number]
end

local function machine()
	local key = scheduler.context.player or "server"
	if machines[key] then return machines[key] end
	local game, workspace = instances.root.proxy, instances.service("Workspace").proxy
	local shared = { v0_game = game, v0_Game = game, v0_workspace = workspace, v0_Workspace = workspace }
	shared.v0__G, shared.v0_shared = {}, {}
	for name, value in pairs(globals) do shared[name] = value end
	machines[key] = { modules = {}, environment = { __index = shared } }
	return machines[key]
end

local require_module

--- `require("./Sibling")`, `require("../Uncle")`, `require("@self/Child")` and `require("@game/ReplicatedStorage/X")`.
local function follow(node, path)
	if string.find(path, "^%.") then node = node.parent end
	for step in string.gmatch(path, "[^/]+") do
		if step == "@game" or step == ".." then
			node = step == "@game" and instances.root or node.parent
		elseif string.find(step, "^@") and step ~= "@self" then
			faults.lack("aliases in `require`")
		elseif step ~= "." and step ~= "@self" then
			node = instances.node_of(node.proxy[step])
		end
	end
	return node
end

function scripts.body_of(node)
	local chunk = scripts.compile(node.script)
	if type(chunk) == "table" then
		faults.record("syntax", node.script, chunk.line, chunk.cause, chunk.fix or "")
		faults.taint(coroutine.running(), "a script that does not compile")
		error(faults.ALREADY_TOLD, 0)
	end
	local own = { v0_script = node.proxy }
	function own.v0_require(target)
		if type(target) == "number" then faults.lack("modules by their asset ids") end
		if type(target) ~= "string" and (userdata.typeof(target) ~= "Instance" or not target:IsA("ModuleScript")) then
			faults.raise("Attempted to call require with invalid argument(s): %s", userdata.typeof(target))
		end
		return require_module(type(target) == "string" and follow(node, target) or instances.node_of(target))
	end
	return chunk(luau, setmetatable(own, machine().environment), scheduler.marks)
end

function require_module(node)
	if not node.script then faults.lack("the source of " .. instances.full_name(node)) end
	local modules, thread = machine().modules, coroutine.running()
	local loading = modules[node]
	if not loading then
		loading = { thread = thread }
		modules[node] = loading
		local _ <close> = setmetatable({}, { __close = function() loading.thread = nil end })
		loading.results = table.pack(scripts.body_of(node)())
	end
	if loading.thread == thread then faults.raise("Requested module was required recursively") end
	while loading.thread and coroutine.status(loading.thread) ~= "dead" do scheduler.wait() end
	if not loading.results then error(faults.ALREADY_TOLD, 0) end
	if loading.results.n ~= 1 then faults.raise("Module code did not return exactly one value") end
	return loading.results[1]
end

local PLACES_THAT_RUN = { Players = true, ServerScriptService = true, Workspace = true }

local function start_if_due(node)
	if node.class.name ~= "Script" or not node.script or node.has_started or not scripts.is_running then return end
	local top, context = instances.service_of(node), instances.stored(node, "RunContext").Name
	local is_in_its_place = top and (context == "Server" or context == "Legacy" and PLACES_THAT_RUN[top.class.name])
	if not is_in_its_place or node.values.Disabled or node.values.Enabled == false then return end
	node.has_started = true
	scheduler.defer(scheduler.thread_of(function() scripts.body_of(node)() end, { script = node }))
end

local base_script = classes.extend("BaseScript", "",
	{ Disabled = false, Enabled = true, RunContext = require("datatypes").Enum.RunContext.Legacy })
function base_script.setters.Enabled(node, is_enabled)
	node.values.Enabled, node.values.Disabled = is_enabled, not is_enabled
	start_if_due(node)
end
function base_script.setters.Disabled(node, is_disabled) base_script.setters.Enabled(node, not is_disabled) end
table.insert(instances.watchers, start_if_due)

function scripts.start_all()
	scripts.is_running = true
	for _, node in ipairs(instances.descendants(instances.root)) do start_if_due(node) end
end

return scripts
