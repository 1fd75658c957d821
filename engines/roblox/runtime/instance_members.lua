-- The members of every instance, and of the classes that only hold a value.
local classes, copy_of, datatypes = require("classes"), require("copy_of"), require("datatypes")
local faults, instances, scheduler = require("faults"), require("instances"), require("scheduler")
local userdata = require("userdata")
local node_of, proxy_of, proxies_of, NONE = instances.node_of, instances.proxy_of, instances.proxies_of, classes.NONE

--- Roblox warns of an infinite yield after so long.
local PATIENCE_SECONDS = 5

local class = classes.extend("Instance", [[AncestryChanged AttributeChanged Changed ChildAdded ChildRemoved
	DescendantAdded DescendantRemoving Destroying]], { Name = "", Archivable = true })
function class.getters.Parent(node) return proxy_of(node.parent) end
function class.getters.ClassName(node) return node.class.name end
function class.setters.Parent(node, parent) instances.set_parent(node, parent ~= nil and node_of(parent) or nil) end

for name, default in pairs({
	Bool = false, CFrame = datatypes.CFrame.identity, Color3 = datatypes.Color3.new(), Int = 0.0, Number = 0.0,
	Object = NONE, String = "", Vector3 = datatypes.Vector3.zero,
}) do classes.extend(name .. "Value", "", { Value = default }) end
classes.named("IntValue").setters.Value = function(node, value) instances.store(node, "Value", (value + 0.5) // 1) end

local methods = {}

local TESTS = {
	[""] = function(node, name) return node.values.Name == name end,
	OfClass = function(node, name) return node.class.name == name end,
	WhichIsA = function(node, name) return node.class.ancestry[name] end,
}
for ending, test in pairs(TESTS) do
	methods["FindFirstChild" .. ending] = function(node, name, is_recursive)
		if name == nil then faults.raise("Argument 1 missing or nil") end
		name = type(name) == "number" and require("numbers").text_of(name) or name
		for _, child in ipairs(is_recursive and instances.descendants(node) or node.children) do
			if test(child, name) then return child.proxy end
		end
		faults.absent = instances.may_be_in_the_place(node, tostring(name)) or faults.absent
		return nil
	end
	methods["FindFirstAncestor" .. ending] = function(node, name)
		repeat node = node.parent until not node or test(node, name)
		return proxy_of(node)
	end
end

function methods.WaitForChild(node, name, timeout)
	local found = methods.FindFirstChild(node, name)
	if found then return found end
	local thread = coroutine.running()
	local function wake(child)
		found = child
		scheduler.resume(thread)
	end
	local connection = instances.signal(node, "named " .. name):Once(wake)
	scheduler.delay(timeout or PATIENCE_SECONDS, function()
		if found or coroutine.status(thread) ~= "suspended" then return end
		if timeout then return connection:Disconnect() or wake() end
		faults.report(thread, string.format('%s:WaitForChild("%s") never ends', instances.full_name(node), name),
			"a child that only the place has: give the place, or make the child in the adapter's `setup`")
	end)
	coroutine.yield()
	if not found then faults.absent = instances.may_be_in_the_place(node, name) end
	return found
end

local function clone(node, copies)
	if node.values.Archivable == false then return nil end
	local copy = instances.new(node.class.name)
	copy.values, copy.attributes, copy.tags = copy_of(node.values), copy_of(node.attributes), copy_of(node.tags)
	copy.script, copy.is_partial, copies[node.proxy] = node.script, node.is_partial, copy
	for _, child in ipairs(node.children) do
		local child_copy = clone(child, copies)
		if child_copy then
			child_copy.parent = copy
			table.insert(copy.children, child_copy)
		end
	end
	return copy
end

--- A property that refers to something within the original refers to its copy.
function methods.Clone(node)
	local copies = {}
	local top = clone(node, copies)
	for _, copy in pairs(copies) do
		for key, value in pairs(copy.values) do copy.values[key] = proxy_of(copies[value]) or value end
	end
	return proxy_of(top)
end

function methods.ClearAllChildren(node)
	for _, child in ipairs(proxies_of(node.children)) do child:Destroy() end
end

function methods.SetAttribute(node, name, value)
	if userdata.is_table(value) or type(value) == "function" then
		faults.raise("%s is not a supported attribute type", type(value))
	end
	node.attributes = node.attributes or {}
	if node.attributes[userdata.need("string", name)] == value then return end
	node.attributes[name] = value
	instances.touch(node)
	instances.emit(node, "attribute " .. name)
	instances.emit(node, "AttributeChanged", name)
end

function methods.GetAttribute(node, name)
	local value = (node.attributes or NONE)[name]
	if value == nil then faults.absent = instances.may_be_in_the_place(node, "[" .. name .. "]") or faults.absent end
	return value
end

local function tell_of_tag(node, tag, is_added)
	instances.emit(instances.service("CollectionService"), (is_added and "added " or "removed ") .. tag, node.proxy)
end

local function set_tag(node, tag, is_added)
	node.tags = node.tags or {}
	if (node.tags[userdata.need("string", tag)] or false) == is_added then return end
	node.tags[tag] = is_added or nil
	instances.touch(node)
	if instances.is_within(node, instances.root) then tell_of_tag(node, tag, is_added) end
end

function methods.GetTags(node)
	local tags = {}
	for tag in pairs(node.tags or NONE) do table.insert(tags, tag) end
	table.sort(tags)
	return tags
end

table.insert(instances.watchers, function(node, is_in_the_game, was_in_the_game)
	if not node.tags or is_in_the_game == was_in_the_game then return end
	for _, tag in ipairs(methods.GetTags(node)) do tell_of_tag(node, tag, is_in_the_game) end
end)

function methods.AddTag(node, tag) set_tag(node, tag, true) end
function methods.RemoveTag(node, tag) set_tag(node, tag, false) end
function methods.HasTag(node, tag) return (node.tags or NONE)[tag] == true end
function methods.GetAttributes(node) return copy_of(node.attributes) end
function methods.GetAttributeChangedSignal(node, name) return instances.signal(node, "attribute " .. name) end
function methods.GetPropertyChangedSignal(node, name) return instances.signal(node, "changed " .. name) end
function methods.GetChildren(node) return proxies_of(node.children) end
function methods.GetDescendants(node) return proxies_of(instances.descendants(node)) end
function methods.IsA(node, name) return node.class.ancestry[name] == true end
function methods.IsAncestorOf(node, other) return other ~= nil and instances.is_within(node_of(other).parent, node) end
function methods.IsDescendantOf(node, other) return other == nil or instances.is_within(node.parent, node_of(other)) end
function methods.Remove(node) instances.set_parent(node, nil) end
methods.Destroy, methods.GetFullName = instances.destroy, instances.full_name
instances.add_methods("Instance", methods)

local collection = {}
for name in string.gmatch("AddTag RemoveTag HasTag GetTags", "%w+") do
	-- Every instance has these too, but the service takes the instance first.
	collection[name] = function(_, instance, tag) return methods[name](node_of(instance), tag) end
end
function collection.GetInstanceAddedSignal(service, tag) return instances.signal(service, "added " .. tag) end
function collection.GetInstanceRemovedSignal(service, tag) return instances.signal(service, "removed " .. tag) end

function collection.GetTagged(_, tag)
	local tagged = {}
	for _, node in ipairs(instances.descendants(instances.root)) do
		if methods.HasTag(node, tag) then table.insert(tagged, node.proxy) end
	end
	return tagged
end
instances.add_methods("CollectionService", collection)
