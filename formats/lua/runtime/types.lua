-- Skips Luau's types, which have no bearing on values.
local tokens = require("tokens")
local accept = tokens.accept

local types = {}

local BRACKETS = { ["("] = 1, ["{"] = 1, ["["] = 1, [")"] = -1, ["}"] = -1, ["]"] = -1 }
local ANGLES = { ["<"] = 1, ["<<"] = 2, [">"] = -1, [">>"] = -2 }

--- If the next token is `opener`, goes to just past its partner.
---@param opener string
function types.skip_brackets(opener)
	local first, depth = accept(opener), 1
	while first and depth > 0 do
		if opener == "<" and depth == 1 and tokens.next.word == ">=" then
			tokens.next.word = "="
			break
		end
		local token = tokens.take()
		if token.kind == "end" then tokens.fail(first, "this bracket is never closed", "close it") end
		depth = depth + (BRACKETS[token.word] or opener == "<" and ANGLES[token.word] or 0)
	end
	return first
end

local function skip_simple_type()
	accept("...")
	types.skip_brackets("<")
	if types.skip_brackets("{") or types.skip_brackets("(") then return end
	if accept("nil") or accept("true") or accept("false") then return end
	if tokens.next.kind ~= "name" and tokens.next.kind ~= "string" then tokens.fail_expecting("a type") end
	if tokens.take().text == "typeof" and types.skip_brackets("(") or accept("...") then return end
	if accept(".") then tokens.name() end
	types.skip_brackets("<")
end

--- Those of `same<<number>>(2)`. Without them, this is Lua's shift.
function types.skip_arguments()
	local first, depth = tokens.take(), 2
	local is_a_type = tokens.next.kind ~= "number"
	while is_a_type and depth > 0 and tokens.next.kind ~= "end" do depth = depth + (ANGLES[tokens.take().word] or 0) end
	if depth ~= 0 then tokens.fail(first, 'Luau has no operator "<<"', "use bit32") end
end

function types.skip()
	if not accept("|") then accept("&") end
	repeat
		skip_simple_type()
		accept("?")
	until not (accept("|") or accept("&") or accept("->"))
end

return types
