--[==[ every piece in one table ]==]
local SIZE <const> = Vector3.new(20, 16, 20)
local base = { HEALTH = 12.5e1 }
return table.freeze {
  Wall = setmetatable({ OCCUPANCY = 1 << 5; CONNECTIVITY = tonumber("ff8000", 16) }, { __index = base }),
  ["Half" .. ' W\x61ll'] = { OCCUPANCY = 0b10_0000, CONNECTIVITY = 0x6D8000, ASSET_OFFSET_FROM_CENTER = -SIZE / 2 },
}
