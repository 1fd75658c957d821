-- Lua counts no steps while it matches a pattern, so a sandbox must know the cost beforehand.

--- Backtracking can try every length of each repeat, which is at most the longest stretch of text that it matches.
---@type fun(text: string, pattern: string): number
local function pattern_cost(text, pattern)
	local ways, at, reading = string.len(text) + 1.0, 1, 0
	while at <= #pattern do
		local item = string.match(pattern, "^%%b..", at) or string.match(pattern, "^%%.", at)
			or string.match(pattern, "^%[^?.-[^%%]%]", at) or string.sub(pattern, at, at)
		at = at + #item
		local longest = string.find(item, "^%%b") and #text or string.find(pattern, "^%?", at) and 1 or 0
		if string.find(pattern, "^[*+-]", at) and not string.find(item, "^[%[()]$") then
			for stretch in string.gmatch(text, item .. "+") do longest = math.max(longest, #stretch) end
			reading = reading + string.len(text) // 16
		end
		ways = ways * (longest + 1)
	end
	return reading + ways * #pattern / 200
end

return pattern_cost
