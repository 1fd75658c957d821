local Shapes = require(script.Parent.Shapes)

local Types = {}
for material, health in { Wood = 150, Stone = 300 } do
	Types[`{material}Wall`] = {
		OCCUPANCY = Shapes.FRONT_FACE,
		CONNECTIVITY = Shapes.FRONT_POINTS,
		ASSET_OFFSET_FROM_CENTER = Vector3.new(0, 0, -Shapes.CELL_DIMENSIONS.Z / 2),
		HEALTH = health,
	}
end
return Types
