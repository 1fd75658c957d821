-- Parts, and models with their pivots. Nothing moves unless a script moves it.
local classes, datatypes, faults = require("classes"), require("datatypes"), require("faults")
local instances, userdata = require("instances"), require("userdata")
local CFrame, Enum, Vector3, NONE = datatypes.CFrame, datatypes.Enum, datatypes.Vector3, classes.NONE
local stored, store, node_of = instances.stored, instances.store, instances.node_of

local parts = {}

local part = classes.extend("BasePart", "Touched TouchEnded", {
	Anchored = false, AssemblyAngularVelocity = Vector3.zero, AssemblyLinearVelocity = Vector3.zero,
	BrickColor = datatypes.BrickColor.new("Medium stone grey"), CanCollide = true, CanQuery = true, CanTouch = true,
	CastShadow = true, CustomPhysicalProperties = NONE,
	CFrame = CFrame.identity, CollisionGroup = "Default", Color = datatypes.Color3.fromRGB(163, 162, 165), Locked = false,
	Massless = false, Material = Enum.Material.Plastic, MaterialVariant = "", Orientation = Vector3.zero,
	PivotOffset = CFrame.identity, Position = Vector3.zero, Reflectance = 0.0, Rotation = Vector3.zero,
	Size = Vector3.new(4, 1.2, 2), Transparency = 0.0, Velocity = Vector3.zero,
})
for face in string.gmatch("Back Bottom Front Left Right Top", "%w+") do
	part.defaults[face .. "Surface"] = Enum.SurfaceType.Smooth
end
classes.extend("Part", "", { Shape = Enum.PartType.Block })

local function frame_of(node) return stored(node, "CFrame") end

local function move(node, frame)
	local has_moved = frame_of(node).Position ~= frame.Position
	store(node, "CFrame", frame)
	if has_moved then instances.emit(node, "changed Position") end
end

local function in_degrees(x, y, z)
	local function rounded(angle) return (math.deg(angle) * 1000 + 0.5) // 1 / 1000 end
	return Vector3.new(rounded(x), rounded(y), rounded(z))
end

local function turner(make)
	return function(node, v) move(node, make(math.rad(v.X), math.rad(v.Y), math.rad(v.Z)) + frame_of(node).Position) end
end

part.setters.CFrame = move
part.setters.Orientation, part.setters.Rotation = turner(CFrame.fromOrientation), turner(CFrame.Angles)
function part.setters.Position(node, position) move(node, frame_of(node).Rotation + position) end
function part.setters.Size(node, size) store(node, "Size", size:Max(Vector3.one / 1000):Min(Vector3.one * 2048)) end
function part.getters.Position(node) return frame_of(node).Position end
function part.getters.Orientation(node) return in_degrees(frame_of(node):ToOrientation()) end
function part.getters.Rotation(node) return in_degrees(frame_of(node):ToEulerAnglesXYZ()) end

--- Those within a node, and itself if it is one.
function parts.within(node)
	local found = {}
	for _, each in ipairs(instances.descendants(node, { node })) do
		if each.class.ancestry.BasePart and each.class.name ~= "Terrain" then found[#found + 1] = each end
	end
	require("work").add("operations", #found)
	return found
end

--- Half the sides of the box, along the axes of `frame`, that holds a part.
function parts.reach_of(node, frame)
	local relative, half = frame:ToObjectSpace(frame_of(node)), stored(node, "Size") / 2
	return relative.XVector:Abs() * half.X + relative.YVector:Abs() * half.Y + relative.ZVector:Abs() * half.Z,
		relative.Position
end

local function primary_of(model)
	local primary = model.values.PrimaryPart and node_of(model.values.PrimaryPart)
	return primary and instances.is_within(primary, model) and primary or nil
end

local function bounding_box(model, frame)
	local least, most
	for _, each in ipairs(parts.within(model)) do
		local reach, centre = parts.reach_of(each, frame)
		least, most = (centre - reach):Min(least or centre), (centre + reach):Max(most or centre)
	end
	if not least then return frame, Vector3.zero end
	return frame * CFrame.new((least + most) / 2), most - least
end

function parts.pivot_of(node)
	if node.class.ancestry.BasePart then return frame_of(node) * stored(node, "PivotOffset") end
	local primary = primary_of(node)
	return primary and parts.pivot_of(primary) or node.values.WorldPivot or (bounding_box(node, CFrame.identity))
end

local function carry(node, from, to)
	local change = userdata.need("CFrame", to) * from:Inverse()
	for _, each in ipairs(instances.descendants(node, { node })) do
		if each.values.WorldPivot then each.values.WorldPivot = change * each.values.WorldPivot end
	end
	-- The part at the pivot lands exactly, whatever rounding does to the rest.
	for _, each in ipairs(parts.within(node)) do move(each, frame_of(each) == from and to or change * frame_of(each)) end
end

local function pivot_to(node, target)
	local pivot = parts.pivot_of(node)
	if node.class.ancestry.Model and not primary_of(node) then node.values.WorldPivot = pivot end
	carry(node, pivot, target)
end

local function primary_frame(model)
	local primary = primary_of(model)
	if not primary then faults.raise("the model has no PrimaryPart: it is nil, or outside the model") end
	return frame_of(primary)
end

local model_class = classes.extend("Model", "", { PrimaryPart = NONE })
function model_class.getters.PrimaryPart(node) return instances.proxy_of(primary_of(node)) end
function model_class.getters.WorldPivot(node) return parts.pivot_of(node) end

instances.add_methods("PVInstance", { GetPivot = parts.pivot_of, PivotTo = pivot_to })
instances.add_methods("Model", {
	GetBoundingBox = function(node) return bounding_box(node, parts.pivot_of(node)) end,
	GetExtentsSize = function(node) return select(2, bounding_box(node, parts.pivot_of(node))) end,
	GetPrimaryPartCFrame = primary_frame,
	GetScale = function() return 1.0 end,
	MoveTo = function(node, position) pivot_to(node, parts.pivot_of(node).Rotation + position) end,
	SetPrimaryPartCFrame = function(node, frame) carry(node, primary_frame(node), frame) end,
	TranslateBy = function(node, offset) pivot_to(node, parts.pivot_of(node) + offset) end,
})
instances.add_methods("BasePart", { SetNetworkOwner = function() end })

local attachment = classes.extend("Attachment", "", { CFrame = CFrame.identity, Position = Vector3.zero })
attachment.getters.Position, attachment.setters.Position = part.getters.Position, part.setters.Position
function attachment.getters.WorldPosition(node) return node.proxy.WorldCFrame.Position end

function attachment.getters.WorldCFrame(node)
	local is_on_a_part = node.parent and node.parent.class.ancestry.BasePart
	return is_on_a_part and frame_of(node.parent) * frame_of(node) or frame_of(node)
end

for _, joint in ipairs({ "JointInstance", "WeldConstraint" }) do
	classes.extend(joint, "", { Enabled = true, Part0 = NONE, Part1 = NONE })
end

return parts
