-- Builds the instances that the files describe. The host gives them as a list, each after its parent.
local copy_of, datatypes, host = require("copy_of"), require("datatypes"), require("host")
local instances, userdata = require("instances"), require("userdata")
local CFrame, Color3, Vector3 = datatypes.CFrame, datatypes.Color3, datatypes.Vector3

local place = {}

--- By the type's number in a saved blob: the form of its bytes, and what makes a value of those.
local ATTRIBUTE_TYPES = {
	[0x02] = { "s4" }, [0x04] = { "i4" }, [0x05] = { "f" }, [0x06] = { "d" },
	[0x03] = { "B", function(byte) return byte ~= 0 end },
	[0x0F] = { "fff", Color3.new }, [0x10] = { "ff", datatypes.Vector2.new }, [0x11] = { "fff", Vector3.new },
}

--- It stops at a type that it does not know, since it cannot tell where that ends, and then returns true.
local function read_attributes(node, blob)
	local count, at = string.unpack("<I4", blob)
	for _ = 1, count do
		local name, number, start = string.unpack("<s4B", blob, at)
		local kind = ATTRIBUTE_TYPES[number]
		if not kind then return true end
		local fields = { string.unpack("<" .. kind[1], blob, start) }
		at = table.remove(fields)
		if kind[2] then node.attributes[name] = kind[2](table.unpack(fields)) else node.attributes[name] = fields[1] end
	end
	return false
end

--- A file gives a list of numbers for anything that has several, and a number or a name for an enum's item.
local function typed(value, wanted)
	if type(value) ~= "table" then return value end
	if #value == 12 then return CFrame.new(table.unpack(value)) end
	return (wanted == "Color3" and Color3 or Vector3).new(table.unpack(value))
end

local function set_property(node, name, value)
	if name == "Tags" then
		node.tags = node.tags or {}
		for tag in string.gmatch(value, "[^\0]+") do node.tags[tag] = true end
	elseif name == "AttributesSerialize" or string.find(name, "^@") then
		node.attributes = node.attributes or {}
		if name ~= "AttributesSerialize" then
			node.attributes[string.sub(name, 2)] = typed(value)
		elseif #value > 0 and read_attributes(node, value) then
			node.is_partial = true
		end
	elseif node.class.defaults[name] ~= nil or name == "WorldPivot" then
		node.proxy[name] = typed(value, userdata.typeof(node.class.defaults[name]))
	end
end

local template = {}

--- Reading properties is slow, so the first world keeps what it made of them. Only references differ between worlds.
local function settle(node, index, nodes)
	local kept = template[index]
	if not kept then
		local properties = host.instances[index].properties
		kept = { references = {} }
		for at = 1, #properties, 2 do
			local name, value = properties[at], properties[at + 1]
			if type(value) == "table" and value.instance then
				kept.references[name] = value.instance
			elseif not pcall(set_property, node, name, value) then
				node.is_partial = true
			end
		end
		kept.values, kept.attributes, kept.tags, kept.is_partial = node.values, node.attributes, node.tags, node.is_partial
		template[index] = kept
	end
	for _, part in ipairs({ "values", "attributes", "tags" }) do node[part] = kept[part] and copy_of(kept[part]) end
	for name, target in pairs(kept.references) do node.values[name] = instances.proxy_of(nodes[target]) end
	node.is_partial = kept.is_partial
end

function place.build()
	local nodes = {}
	for index, given in ipairs(host.instances) do
		local node, parent = instances.new(given.class, given.name), nodes[given.parent]
		nodes[index], node.script, node.is_partial, node.parent = node, given.script, given.is_partial, parent
		if parent then table.insert(parent.children, node) end
	end
	instances.root = nodes[1]
	for index, node in ipairs(nodes) do
		if #host.instances[index].properties > 0 then settle(node, index, nodes) end
	end
	local workspace = instances.service("Workspace")
	if not instances.child(workspace, "Terrain") then instances.set_parent(instances.new("Terrain"), workspace) end
end

return place
