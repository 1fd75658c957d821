-- Spatial queries and raycasts, in which every part is a box.
local datatypes, instances = require("datatypes"), require("instances")
local parts, userdata = require("parts"), require("userdata")
local CFrame, Vector3, stored, node_of = datatypes.CFrame, datatypes.Vector3, instances.stored, instances.node_of

--- Parts that only meet do not overlap, but a query's box finds those that it meets.
local PART_MARGIN, BOUNDS_MARGIN = -0.002, 0.0001

local function passes(node, params)
	if not stored(node, "CanQuery") and not stored(node, "CanCollide") then return false end
	if not params then return true end
	if params.RespectCanCollide and not stored(node, "CanCollide") then return false end
	local kind = params.FilterType.Name
	local is_included = kind == "Include" or kind == "Whitelist"
	for _, ancestor in ipairs(params.FilterDescendantsInstances) do
		if instances.is_within(node, node_of(ancestor)) then return is_included end
	end
	return not is_included
end

local function parts_where(world, params, test)
	local found, most = {}, params and params.MaxParts or 0
	for _, node in ipairs(parts.within(world)) do
		if (most == 0 or #found < most) and passes(node, params) and test(node) then found[#found + 1] = node.proxy end
	end
	return found
end

--- Whether no axis separates a part from a box.
local function meets(node, frame, size, margin)
	local own, own_size = stored(node, "CFrame"), stored(node, "Size")
	local dx, dy, dz = own[1] - frame[1], own[2] - frame[2], own[3] - frame[3]
	local reach = (own_size[1] + own_size[2] + own_size[3] + size[1] + size[2] + size[3]) / 2
	local is_near = dx * dx + dy * dy + dz * dz <= reach * reach
	if not is_near then return false end

	local function separates(x, y, z)
		local length, span = math.sqrt(x * x + y * y + z * z), 0
		for axis = 1, 3 do
			span = span + math.abs(x * own[axis + 3] + y * own[axis + 6] + z * own[axis + 9]) * own_size[axis]
				+ math.abs(x * frame[axis + 3] + y * frame[axis + 6] + z * frame[axis + 9]) * size[axis]
		end
		return length > 1e-4 and math.abs(x * dx + y * dy + z * dz) > span / 2 + margin * length
	end
	for first = 4, 6 do
		local x, y, z = own[first], own[first + 3], own[first + 6]
		if separates(x, y, z) or separates(frame[first], frame[first + 3], frame[first + 6]) then return false end
		for second = 4, 6 do
			local u, v, w = frame[second], frame[second + 3], frame[second + 6]
			if separates(y * w - z * v, z * u - x * w, x * v - y * u) then return false end
		end
	end
	return true
end

--- The share of `direction` at which a ray enters a part, and the face's normal. Nothing from inside it.
local function entry(node, origin, direction)
	local frame, half = stored(node, "CFrame"), stored(node, "Size") / 2
	local from, along = frame:PointToObjectSpace(origin), frame:VectorToObjectSpace(direction)
	local first, last, normal = -math.huge, 1, nil
	for axis, unit in ipairs({ frame.XVector, frame.YVector, frame.ZVector }) do
		local sign = along[axis] < 0 and -1 or 1
		if along[axis] == 0 and math.abs(from[axis]) > half[axis] then return nil end
		if along[axis] ~= 0 then
			local near = (-sign * half[axis] - from[axis]) / along[axis]
			if near > first then first, normal = near, unit * -sign end
			last = math.min(last, (sign * half[axis] - from[axis]) / along[axis])
		end
	end
	if first >= 0 and first <= last then return first, normal end
	return nil
end

local new_result = userdata.record("RaycastResult", "Instance", "Position", "Normal", "Material", "Distance")
local methods = {}

function methods.Raycast(world, origin, direction, params)
	local result, nearest = nil, math.huge
	userdata.need("Vector3", origin)
	userdata.need("Vector3", direction)
	parts_where(world, params, function(node)
		local share, normal = entry(node, origin, direction)
		if not share or share >= nearest then return end
		local way = direction * share
		result, nearest = new_result(node.proxy, origin + way, normal, stored(node, "Material"), way.Magnitude), share
	end)
	return result
end

function methods.GetPartBoundsInBox(world, frame, size, params)
	userdata.need("CFrame", frame)
	return parts_where(world, params, function(node) return meets(node, frame, size, BOUNDS_MARGIN) end)
end

function methods.GetPartBoundsInRadius(world, centre, radius, params)
	return parts_where(world, params, function(node)
		local inside = stored(node, "CFrame"):PointToObjectSpace(centre):Abs()
		return (inside - stored(node, "Size") / 2):Max(Vector3.zero).Magnitude <= radius
	end)
end

function methods.GetPartsInPart(world, part, params)
	return parts_where(world, params, function(node)
		return node.proxy ~= part and meets(node, part.CFrame, part.Size, PART_MARGIN)
	end)
end

function methods.FindPartsInRegion3(world, region, ignored, most)
	local params = datatypes.OverlapParams.new()
	params.FilterDescendantsInstances, params.MaxParts = { ignored }, most or 20
	return methods.GetPartBoundsInBox(world, CFrame.new(region.CFrame.Position), region.Size:Abs(), params)
end
instances.add_methods("WorldRoot", methods)

--- A part that cannot collide touches, and is touched, only while a script listens to it.
local function can_touch(node) return stored(node, "CanCollide") or node.signals and node.signals.Touched end

instances.add_methods("BasePart", { GetTouchingParts = function(part)
	local world = instances.service("Workspace")
	if not can_touch(part) or not instances.is_within(part, world) then return {} end
	local is_listened_to = part.signals and part.signals.Touched
	return parts_where(world, nil, function(node)
		return node ~= part and (is_listened_to or can_touch(node))
			and meets(node, stored(part, "CFrame"), stored(part, "Size"), PART_MARGIN)
	end)
end })
