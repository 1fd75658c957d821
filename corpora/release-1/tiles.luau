--!strict
-- An example tile table: the three usual pieces, a pyramid roof and a low barrier.
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local Grid = require(ReplicatedStorage.Grid)

local CELL_DIMENSIONS = Grid.CELL_DIMENSIONS

local BOTTOM_FACE = 0b00_0001
local FRONT_FACE = 0b10_0000
local LOWER_OCTANTS = bit32.lshift(0b0101_0101, 6)
local BOTTOM_POINTS = 0x249249

type Configuration = {
	OCCUPANCY: number,
	CONNECTIVITY: number,
	ASSET_OFFSET_FROM_CENTER: Vector3?,
	STARTING_ROTATION: number?,
	HEALTH: number?,
}

local ObjectTypeConfigurations: { [string]: Configuration } = {}

ObjectTypeConfigurations.Wall = {
	OCCUPANCY = FRONT_FACE,
	CONNECTIVITY = 0xFF8000,
	ASSET_OFFSET_FROM_CENTER = Vector3.new(0, 0, -CELL_DIMENSIONS.Z / 2),
	HEALTH = 150,
}

ObjectTypeConfigurations.Floor = {
	OCCUPANCY = BOTTOM_FACE,
	CONNECTIVITY = BOTTOM_POINTS,
	ASSET_OFFSET_FROM_CENTER = Vector3.new(0, -CELL_DIMENSIONS.Y / 2, 0),
}

ObjectTypeConfigurations.Ramp = {
	OCCUPANCY = 0x17C0,
	CONNECTIVITY = 0x24A922,
	STARTING_ROTATION = 180,
}

ObjectTypeConfigurations.Roof = {
	OCCUPANCY = LOWER_OCTANTS,
	CONNECTIVITY = BOTTOM_POINTS,
	ASSET_OFFSET_FROM_CENTER = Vector3.new(0, -CELL_DIMENSIONS.Y / 4, 0),
}

-- Half as high as a wall, so it lacks the wall's top row of points.
ObjectTypeConfigurations.Barrier = {
	OCCUPANCY = FRONT_FACE,
	CONNECTIVITY = bit32.band(ObjectTypeConfigurations.Wall.CONNECTIVITY, bit32.bnot(BOTTOM_POINTS * 4)),
	ASSET_OFFSET_FROM_CENTER = Vector3.new(0, -CELL_DIMENSIONS.Y / 4, -CELL_DIMENSIONS.Z / 2),
	HEALTH = 60,
}

return ObjectTypeConfigurations
