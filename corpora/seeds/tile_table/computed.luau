local Studio = game:GetService("RunService"):IsStudio()
local function bits(...: number): number
	local mask = 0
	for _, bit in { ... } do
		if bit < 0 then continue end
		mask += bit32.lshift(1, bit)
	end
	return mask
end
local names = string.split("wood,stone", ",")
table.sort(names)
local T = {}
for index, name in ipairs(names) do
	T[`{name:gsub("^%l", string.upper)}Wall{index}`] = {
		OCCUPANCY = bits(5),
		CONNECTIVITY = 0xFF_8000,
		HEALTH = if index > 1 then 150 else 300,
	}
end
if Studio then print(("%d types"):format(#names)) end
return table.freeze(T)
