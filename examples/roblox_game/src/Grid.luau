--!strict
-- Blocks stand on the ground or on one another, and fall with the one below.
local CELL = 4

local Grid = {}
local blocks: { [Vector3]: BasePart } = {}

function Grid.cellOf(position: Vector3): Vector3
	return (position / CELL + Vector3.one / 2):Floor()
end

function Grid.canHold(cell: Vector3): boolean
	return cell.Magnitude < 100 and not blocks[cell] and (cell.Y == 0 or blocks[cell - Vector3.yAxis] ~= nil)
end

function Grid.add(cell: Vector3, block: BasePart)
	block.Anchored = true
	block.Size = Vector3.one * CELL
	block.Position = cell * CELL
	block.Parent = workspace.Builds
	blocks[cell] = block
end

function Grid.remove(block: BasePart)
	local cell = Grid.cellOf(block.Position)
	blocks[cell] = nil
	block:Destroy()
	local above = blocks[cell + Vector3.yAxis]
	if above then
		-- The bug: only a Crate has a Lid.
		above.Lid:Destroy()
		Grid.remove(above)
	end
end

return Grid
