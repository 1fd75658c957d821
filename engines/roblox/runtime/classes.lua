-- What is known of each class of instance. Other modules add the members that do something.
local reference = require("reference")

---@class Class
---@field name string
---@field ancestry table<string, boolean> its own name and those of its superclasses
---@field defaults table of the properties that are only stored
---@field getters table
---@field setters table
---@field methods table
---@field events table<string, boolean>
---@field known table<string, boolean>? all of its members in Roblox, if the reference gives them

local classes, made, superclasses = {}, {}, { Instance = "Object", DataModel = "Instance" }
for superclass, words in pairs(reference.subclasses) do
	for name in string.gmatch(words, "%w+") do superclasses[name] = superclass end
end

---@return Class
function classes.named(name)
	if made[name] then return made[name] end
	local super = name ~= "Object" and classes.named(superclasses[name] or "Instance") or nil
	local class = { name = name }
	for part in string.gmatch("ancestry defaults getters setters methods events", "%w+") do
		class[part] = setmetatable({}, { __index = super and super[part] })
	end
	class.ancestry[name] = true
	if reference.members[name] and (not super or super.known) then
		class.known = setmetatable({}, { __index = super and super.known })
		for member in string.gmatch(reference.members[name], "%w+") do class.known[member] = true end
	end
	made[name] = class
	return class
end

--- Adds events, which are words between blanks, and properties with their defaults.
---@return Class
function classes.extend(name, events, defaults)
	local class = classes.named(name)
	for event in string.gmatch(events or "", "%w+") do class.events[event] = true end
	for property, value in pairs(defaults or {}) do class.defaults[property] = value end
	return class
end

--- The default of a property that may be nil.
classes.NONE = {}

return classes
