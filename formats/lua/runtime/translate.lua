-- Luau to Lua 5.4, line for line. Each function takes a construct from the tokens, and returns it in Lua.
-- What a metatable cannot teach Lua becomes a call to `luau`. Which constructs those are depends on the `forms` given.
local tokens, types = require("tokens"), require("types")
local accept, expect, take, set_of = tokens.accept, tokens.expect, tokens.take, tokens.set_of
local concat, format, insert = table.concat, string.format, table.insert

local NESTING_MAX, SUFFIXES_MAX = 64, 1000
local ARITHMETIC, COMPARISONS = set_of("+ - * / // % ^"), set_of("== ~= < <= > >=")
local UNARY, BITWISE, CONSTANTS = set_of("- #"), set_of("& | ~ << >>"), set_of("nil true false ...")
local COMPOUND, BLOCK_ENDS = set_of("+= -= *= /= //= %= ^= ..="), set_of("end else elseif until")

local forms, is_luau, places, line, depth
local loop -- the innermost one in this function
local versions -- of each name: how many times the file's top level has declared it
local expression, block, function_body, table_constructor

--- The line ends that bring the output to the next token's line.
local function reach()
	local missing = tokens.next.line - line
	line = tokens.next.line
	return string.rep("\n", missing)
end

local function copy(word) return reach() .. " " .. expect(word).word .. " " end

local function place(token)
	insert(places, token)
	return #places
end

--- The prefix keeps the module's names from ours. Where the forms make top-level locals globals, each has a version of
--- its own.
local function variable(name) return format("v%d_%s", versions[name] or 0, name) end

local function deeper(parse, ...)
	depth = depth + 1
	if depth > NESTING_MAX then
		tokens.fail(tokens.next, "this is nested more than 64 deep, the limit", "move the inner part to a local constant")
	end
	local code = parse(...)
	depth = depth - 1
	return code
end

---@return string code, integer count
local function separated(parse, word, glue)
	local pieces = {}
	repeat insert(pieces, (parse())) until not accept(word)
	return concat(pieces, glue), #pieces
end

local function expressions() return (separated(expression, ",", ", ")) end

local function skip_attributes()
	while accept("@") do
		if not types.skip_brackets("[") then tokens.name() end
	end
end

--- A name or a parenthesis, with any fields and calls. If it ends in a field, `owner` and `key` make that up.
---@alias Chain { code: string, name: string?, owner: string?, key: string?, is_computed: boolean?, is_call: boolean? }

---@type fun(chain: Chain, key: string, is_computed: boolean?): Chain
local function field(chain, key, is_computed)
	return { code = forms.get(chain.code, key, is_computed), owner = chain.code, key = key, is_computed = is_computed }
end

---@return Chain
local function named()
	local name = tokens.name()
	return { code = forms.read(variable(name), name), name = name }
end

local function arguments()
	if tokens.next.kind == "string" and not tokens.next.opens_hole then return take().code end
	if tokens.next.word == "{" then return table_constructor() end
	expect("(")
	local code = tokens.next.word == ")" and "" or expressions()
	return expect(")") and code
end

---@return Chain
local function suffixed()
	if tokens.next.kind ~= "name" and tokens.next.word ~= "(" then tokens.fail_expecting("a value") end
	local chain = accept("(") and { code = "(" .. expression() .. expect(")").word } or named()
	for _ = 1, SUFFIXES_MAX do
		local word = tokens.next.word
		if accept(".") then
			chain = field(chain, format("%q", tokens.name()))
		elseif accept("[") then
			chain = field(chain, expression(), true)
			expect("]")
		elseif word == "<<" and is_luau then
			types.skip_arguments()
		elseif word == ":" or word == "(" or word == "{" or tokens.next.kind == "string" then
			local method = accept(":") and ":" .. tokens.name() or ""
			if tokens.next.word == "<<" then types.skip_arguments() end
			chain = { code = chain.code .. method .. "(" .. arguments() .. ")", is_call = true }
		else
			break
		end
	end
	return chain
end

function table_constructor()
	local code, count = {}, 0
	expect("{")
	while tokens.next.word ~= "}" do
		local at = place(tokens.next)
		if accept("[") then
			local key = expression()
			insert(code, forms.entry(at, key, expect("]") and expect("=") and expression(), true))
		elseif tokens.second.word == "=" then
			insert(code, forms.entry(at, format("%q", tokens.name()), take() and expression()))
		else
			local value = expression()
			local is_last = tokens.next.word == "}" or tokens.second.word == "}"
			count = count + 1
			insert(code, forms.element(at, count, value, is_last))
		end
		if not accept(",") and not accept(";") then break end
	end
	if not accept("}") then tokens.fail_expecting('"," or "}"') end
	return format(forms.table, concat(code))
end

local function if_expression()
	local function branch() return format(forms.branch, expression(), expect("then") and expression()) end
	local branches = separated(branch, "elseif", forms.otherwise)
	return format("(%s%s{%s})[1]", branches, forms.otherwise, expect("else") and expression())
end

local function interpolated(piece)
	local code = { piece.code }
	while piece.opens_hole do
		insert(code, "luau.to_text(" .. expression() .. ")")
		if tokens.next.kind ~= "after hole" then tokens.fail_expecting('"}"') end
		piece = take()
		insert(code, piece.code)
	end
	return #code == 1 and code[1] or "luau.join(" .. concat(code, ", ") .. ")"
end

local function simple_value()
	skip_attributes()
	if tokens.next.kind == "number" then return take().code end
	if tokens.next.kind == "string" then return interpolated(take()) end
	if CONSTANTS[tokens.next.word] then return take().word end
	if tokens.next.word == "{" then return table_constructor() end
	if accept("if") then return if_expression() end
	return accept("function") and function_body() or suffixed().code
end

local function is_at_a_bitwise_operator()
	if not BITWISE[tokens.next.word] then return false end
	if is_luau then tokens.fail(tokens.next, format('Luau has no operator "%s"', tokens.next.word), "use bit32") end
	return true
end

local function operand()
	if accept("not") then return format(forms.negation, deeper(operand)) end
	if UNARY[tokens.next.word] or tokens.next.word == "~" and is_at_a_bitwise_operator() then
		return take().word .. " " .. deeper(operand)
	end
	local code = reach() .. simple_value()
	while accept("::") do types.skip() end
	return code
end

--- Lua gives these the same precedence.
local function arithmetic()
	local code = { operand() }
	while ARITHMETIC[tokens.next.word] or is_at_a_bitwise_operator() do insert(code, take().word .. " " .. operand()) end
	return concat(code, " ")
end

local function concatenation()
	local code, count = separated(arithmetic, "..", "), (")
	return count == 1 and code or "luau.join((" .. code .. "))"
end

local function comparison(left)
	left = left or concatenation()
	if not COMPARISONS[tokens.next.word] then return left end
	return deeper(comparison, forms.comparison(left, take().word, concatenation()))
end

local function conjunction()
	local code, count = separated(comparison, "and", forms.conjunction_glue)
	return count == 1 and code or format(forms.conjunction, code)
end

--- An unknown value is true to Lua's `or`, which therefore gives it back.
function expression() return deeper(separated, conjunction, "or", " or ") end

local function condition() return forms.condition(place(tokens.next), expression()) end

---@return string[]
local function bindings()
	local names = {}
	repeat
		insert(names, accept("...") and "..." or tokens.name())
		types.skip_brackets("<") -- Lua's <const>
		if accept(":") then types.skip() end
	until not accept(",")
	return names
end

local function variables(names, are_declared)
	local code, are_globals = {}, depth == 0 and forms.makes_top_locals_global
	for index, name in ipairs(names) do
		if are_declared and are_globals then versions[name] = (versions[name] or 0) + 1 end
		code[index] = name == "..." and name or variable(name)
	end
	return (are_declared and not are_globals and "local " or "") .. concat(code, ", ")
end

function function_body(is_method, name)
	local start, outer = tokens.next, loop
	types.skip_brackets("<")
	local names = expect("(") and tokens.next.word ~= ")" and bindings() or {}
	if is_method then insert(names, 1, "self") end
	if expect(")") and accept(":") then types.skip() end
	loop = nil
	local code = format("function(%s) %s%s", variables(names), forms.function_start(start, name), block())
	loop = outer
	if tokens.next.kind == "end" then tokens.fail(start, "this function never ends", 'close it with "end"') end
	return code .. copy("end")
end

local function loop_body(ending)
	local outer = loop
	loop = {}
	local code = forms.turn .. block(loop) .. (loop.is_continued and " end ::continue:: " or "") .. copy(ending)
	loop = outer
	return code
end

local function values_for(count)
	return count == 1 and expressions() or forms.values(count, expressions())
end

local function target(chain, start)
	if chain.key then return forms.target(place(start), chain.owner, chain.key, chain.is_computed) end
	if chain.name then return variable(chain.name) end
	tokens.fail(start, "only a variable or a field can be assigned to", "check the line before, too")
end

local function compound_assignment(chain, start)
	local operands = chain.key and format("local owner, key = %s, %s; ", chain.owner, chain.key) or ""
	if chain.key then chain = field({ code = "owner" }, "key", true) end
	local operation = string.sub(take().word, 1, -2)
	local form = operation == ".." and "luau.join(%s, (%s))" or "%s " .. string.gsub(operation, "%%", "%%%%") .. " (%s)"
	return format("do %s%s = %s end", operands, target(chain, start), format(form, chain.code, expression()))
end

local function assignment_or_call()
	local start, chain = tokens.next, suffixed()
	if chain.is_call and tokens.next.word ~= "=" then return chain.code end
	if COMPOUND[tokens.next.word] then return compound_assignment(chain, start) end
	local targets = { target(chain, start) }
	while accept(",") do insert(targets, target(suffixed(), start)) end
	return concat(targets, ", ") .. copy("=") .. values_for(#targets)
end

--- By its first word, which has been taken.
local statements = {
	[";"] = function() return "" end,
	["break"] = function() return "break" end,
	["do"] = function() return "do " .. block() .. copy("end") end,
	["while"] = function() return "while " .. condition() .. copy("do") .. loop_body("end") end,
	["repeat"] = function() return "repeat " .. loop_body("until") .. condition() end,
	["if"] = function()
		local code = separated(function() return condition() .. copy("then") .. block() end, "elseif", " elseif ")
		return "if " .. code .. (accept("else") and " else " .. block() or "") .. copy("end")
	end,
	["for"] = function(start)
		local names, is_numeric = variables(bindings()), accept("=") or not expect("in")
		return forms.loop(place(start), names, expressions(), is_numeric) .. copy("do") .. loop_body("end")
	end,
	["function"] = function(start)
		local chain = named()
		while accept(".") do chain = field(chain, format("%q", tokens.name())) end
		local is_method = accept(":")
		if is_method then chain = field(chain, format("%q", tokens.name())) end
		return target(chain, start) .. " = " .. function_body(is_method, chain.name or string.sub(chain.key, 2, -2))
	end,
	["local"] = function()
		if accept("function") then
			local name = tokens.name()
			return format("%s = nil; %s = %s", variables({ name }, true), variable(name), function_body(false, name))
		end
		local names = bindings()
		local values = accept("=") and values_for(#names) or "nil"
		return variables(names, true) .. " = " .. values
	end,
	["return"] = function()
		local function has_ended() return accept(";") or BLOCK_ENDS[tokens.next.word] or tokens.next.kind == "end" end
		-- A tail call would lose this line, which an error in the callee must name.
		local code = has_ended() and "return" or "return luau.pass(" .. expressions() .. ")"
		return has_ended() and code or tokens.fail_expecting('nothing after "return"')
	end,
	-- The rest are keywords only where they cannot start an assignment or a call.
	continue = function(start)
		if not loop then tokens.fail(start, '"continue" is not inside a loop', "take it out") end
		loop.is_continued = true
		return "goto continue"
	end,
	["goto"] = function() return "goto v_" .. tokens.name() end,
	export = function() return "" end,
	type = function()
		if accept("function") then
			local before = line
			tokens.name()
			function_body()
			line = before
			return ""
		end
		tokens.name()
		types.skip_brackets("<")
		expect("=")
		types.skip()
		return ""
	end,
}
statements.const = statements["local"]

local function statement()
	skip_attributes()
	local first, second = tokens.next, tokens.second
	if first.kind == "label" then return "::v_" .. string.sub(take().text, 3) end
	local goes_on = second.kind == "string" or second.kind == "symbol" and second.word ~= ";"
	local parse = not (first.kind == "name" and goes_on) and statements[first.text]
	return parse and parse(take()) or assignment_or_call()
end

local function statement_list(own_loop)
	local code = {}
	while tokens.next.kind ~= "end" and not BLOCK_ENDS[tokens.next.word] do
		local was_continued = not own_loop or own_loop.is_continued
		local start, line_ends = tokens.next, reach()
		local text = line_ends .. forms.statement(start, statement()) .. ";"
		-- A `goto` may not jump past a local, and `until` must see the locals that come before any `continue`.
		insert(code, not was_continued and own_loop.is_continued and "do " .. text or text)
	end
	return concat(code)
end

function block(own_loop) return deeper(statement_list, own_loop) end

--- A chunk that takes `luau`, the globals and `marks`. It names places by their positions in the forms' `places`.
--- Unless the text `must_be_luau`, it may use Lua's bitwise operators.
---@type fun(module: integer, text: string, its_forms: table, must_be_luau: boolean): string
local function translate(module, text, its_forms, must_be_luau)
	tokens.open(module, text)
	forms, is_luau, places, line, depth, loop, versions = its_forms, must_be_luau, its_forms.places or {}, 1, 0, nil, {}
	local code = "local luau, _ENV, marks = ...; return function(...) " .. statement_list() .. " end"
	if tokens.next.kind ~= "end" then tokens.fail_expecting("the end of the file") end
	return code
end

return translate
