-- The tree of instances. A script holds a proxy, whose one field is the instance's node; the stand-in works on nodes.
local classes, faults, order = require("classes"), require("faults"), require("order")
local scheduler, userdata, work = require("scheduler"), require("userdata"), require("work")
local NONE, fire, typeof = classes.NONE, scheduler.fire, userdata.typeof

local DEPTH_MAX = 1000
local NODE = {}

local instances = {
	--- Each is called with a node that has just moved, whether it is in the game now, and whether it was.
	watchers = {},
}
local proxy_type = userdata.register("Instance", {})

--- `changes` counts every change to any instance. A node's `changed_at` is that of the last one to it or within it.
function instances.reset() instances.changes, instances.root = 0, nil end

function instances.node_of(proxy) return rawget(userdata.need("Instance", proxy), NODE) end
function instances.proxy_of(node) return node and node.proxy end

function instances.proxies_of(nodes)
	local proxies = {}
	work.add("operations", #nodes)
	for index, node in ipairs(nodes) do proxies[index] = node.proxy end
	return proxies
end

function instances.new(class_name, name)
	local node = { class = classes.named(class_name), values = { Name = name or class_name }, children = {} }
	node.proxy = order.key(setmetatable({ [NODE] = node }, proxy_type))
	return node
end

function instances.signal(node, name)
	node.signals = node.signals or {}
	node.signals[name] = node.signals[name] or scheduler.new_signal()
	return node.signals[name]
end

function instances.emit(node, name, ...) return node.signals and fire(node.signals[name], ...) end

--- The child of the root that a node is, or is within; nil if it is not in the game.
function instances.service_of(node)
	while node and node.parent ~= instances.root do node = node.parent end
	return node
end

--- Whether clients see what is in this service.
function instances.is_replicated(service) return not string.find(service.class.name, "^Server") end

function instances.touch(node)
	instances.changes = instances.changes + 1
	local top
	while node do
		node.changed_at = instances.changes
		if node.parent == instances.root then top = node end
		node = node.parent
	end
	if top and work.is_counted() and instances.is_replicated(top) then work.add("syncs", 1) end
end

function instances.is_within(node, ancestor)
	while node and node ~= ancestor do node = node.parent end
	return node ~= nil
end

--- Each before its children.
function instances.descendants(node, found)
	found = found or {}
	local children = node.children
	for index = 1, #children do
		found[#found + 1] = children[index]
		instances.descendants(children[index], found)
	end
	return found
end

function instances.child(node, name)
	for _, child in ipairs(node.children) do
		if child.values.Name == name then return child end
	end
	return nil
end

function instances.full_name(node)
	local is_at_the_top = not node.parent or node.parent == instances.root
	return (is_at_the_top and "" or instances.full_name(node.parent) .. ".") .. node.values.Name
end

--- A guess, if the place may have such a child although the files given do not; else nil.
function instances.may_be_in_the_place(node, name)
	return node.is_partial and string.format("%s.%s, which is not in the project: give the place, or make it in `setup`",
		instances.full_name(node), name) or nil
end

--- Wakes the scripts that wait for a child of this name.
local function announce(node)
	if node.parent and node.parent.signals then instances.emit(node.parent, "named " .. node.values.Name, node.proxy) end
end

local function emit_upwards(ancestor, event, moved)
	while ancestor do
		if ancestor.signals and ancestor.signals[event] then
			for _, node in ipairs(moved) do instances.emit(ancestor, event, node.proxy) end
		end
		ancestor = ancestor.parent
	end
end

local function check_new_parent(node, parent)
	if node.is_destroyed then faults.raise("The Parent property of %s is locked", node.values.Name) end
	local depth, ancestor = 0, parent
	while ancestor do
		if ancestor == node then faults.raise("Setting the parent of %s makes a circular reference", node.values.Name) end
		depth, ancestor = depth + 1, ancestor.parent
	end
	if depth > DEPTH_MAX then faults.lack("instances nested more than 1000 deep") end
end

function instances.set_parent(node, parent)
	local old = node.parent
	if parent == old then return end
	check_new_parent(node, parent)
	local moved, was_in_the_game = instances.descendants(node, { node }), instances.is_within(node, instances.root)
	emit_upwards(old, "DescendantRemoving", moved)
	if node.parent ~= old then return end
	instances.touch(node)
	for index = old and #old.children or 0, 1, -1 do
		if old.children[index] == node then
			table.remove(old.children, index)
			break
		end
	end
	node.parent = parent
	if parent then table.insert(parent.children, node) end
	instances.touch(node)

	local is_in_the_game = instances.is_within(node, instances.root)
	for _, watcher in ipairs((was_in_the_game or is_in_the_game) and instances.watchers or NONE) do
		for _, each in ipairs(moved) do watcher(each, is_in_the_game, was_in_the_game) end
	end
	if old then instances.emit(old, "ChildRemoved", node.proxy) end
	if parent then instances.emit(parent, "ChildAdded", node.proxy) end
	emit_upwards(parent, "DescendantAdded", moved)
	for _, each in ipairs(moved) do instances.emit(each, "AncestryChanged", node.proxy, parent and parent.proxy) end
	instances.emit(node, "changed Parent")
	announce(node)
end

function instances.destroy(node)
	if node.is_being_destroyed then return end
	node.is_being_destroyed = true
	instances.emit(node, "Destroying")
	instances.set_parent(node, nil)
	node.is_destroyed = true
	for _, child in ipairs(table.move(node.children, 1, #node.children, 1, {})) do instances.destroy(child) end
	for _, signal in pairs(node.signals or NONE) do scheduler.disconnect_all(signal) end
end

--- Stores a property, and tells of the change.
function instances.store(node, key, value)
	if instances.stored(node, key) == value then return end
	node.values[key] = value
	instances.touch(node)
	if key == "Name" then announce(node) end
	if not node.signals then return end
	instances.emit(node, "changed " .. key)
	if not node.class.ancestry.ValueBase then
		instances.emit(node, "Changed", key)
	elseif key == "Value" then
		instances.emit(node, "Changed", value)
	end
end

---@return any
function instances.stored(node, key)
	local value = node.values[key]
	if value == nil then value = node.class.defaults[key] end
	if value == NONE then return nil end
	return value
end

--- Roblox turns a number into a string, a name into an enum's item, and anything into a boolean.
local function converted(key, value, default)
	local wanted = typeof(default)
	if default == nil or default == NONE or typeof(value) == wanted then return value end
	if wanted == "boolean" then return not not value end
	if wanted == "string" and type(value) == "number" then return require("numbers").text_of(value) end
	if wanted == "number" and tonumber(value) then return tonumber(value) + 0.0 end
	if wanted == "EnumItem" and type(value) == "string" then return default.EnumType[value] end
	if wanted == "EnumItem" and type(value) == "number" then return default.EnumType:FromValue(value) end
	faults.raise("Unable to assign property %s. %s expected, got %s", key, wanted, typeof(value))
end

local function fail_on_member(node, key)
	local class, guess = node.class, instances.may_be_in_the_place(node, key)
	local may_be_a_child = guess and (node.parent ~= instances.root or not string.find(class.name, "Service$"))
	if class.known and class.known[key] or not class.known and not may_be_a_child then
		faults.lack(class.name .. "." .. key)
	end
	local message = string.format('%s is not a valid member of %s "%s"', key, class.name, instances.full_name(node))
	if guess then faults.raise_tainted(message, guess) end
	error(message, 0)
end

function proxy_type.__index(proxy, key)
	local node = proxy[NODE]
	local class = node.class
	local member = class.methods[key]
	if member then return member end
	if class.getters[key] then return class.getters[key](node) end
	if node.values[key] ~= nil or class.defaults[key] ~= nil then return instances.stored(node, key) end
	if class.events[key] then return instances.signal(node, key) end
	if type(key) ~= "string" then faults.raise("invalid argument #2 (string expected, got %s)", typeof(key)) end
	local child = instances.child(node, key) or node == instances.root and instances.service(key, true)
	if child then return child.proxy end
	local capitalised = string.gsub(key, "^%l", string.upper)
	if class.methods[capitalised] or class.getters[capitalised] then return proxy[capitalised] end
	return fail_on_member(node, key)
end

function proxy_type.__newindex(proxy, key, value)
	local node = proxy[NODE]
	local class = node.class
	if class.known and not class.known[key] and string.find(key, "^%u") then fail_on_member(node, key) end
	value = converted(key, value, class.defaults[key])
	if class.setters[key] then return class.setters[key](node, value) end
	instances.store(node, key, value)
end

function proxy_type.__tostring(proxy) return proxy[NODE].values.Name end

--- Adds methods that are written for nodes.
function instances.add_methods(class_name, methods)
	for name, method in pairs(methods) do
		classes.named(class_name).methods[name] = function(proxy, ...)
			if typeof(proxy) ~= "Instance" then faults.raise("Expected ':' not '.' calling member function %s", name) end
			return method(proxy[NODE], ...)
		end
	end
end

--- It is made when it is first asked for. As a member of `game`, only one that every game has.
function instances.service(name, must_be_usual)
	for _, child in ipairs(instances.root.children) do
		if child.class.name == name then return child end
	end
	local USUAL = " Debris Lighting Players ReplicatedFirst ReplicatedStorage StarterGui StarterPack Teams Workspace "
	if must_be_usual and not string.find(USUAL, " " .. name .. " ", 1, true) and not string.find(name, "^Server") then
		return nil
	end
	local service = instances.new(name)
	service.is_partial, service.parent = instances.root.is_partial, instances.root
	table.insert(instances.root.children, service)
	return service
end

function instances.new_for_a_script(class_name, parent)
	local node = instances.new(userdata.need("string", class_name))
	if parent then instances.set_parent(node, instances.node_of(parent)) end
	return node.proxy
end

return instances
