-- How translate.lua writes each construct for a game's script: as plain Lua wherever that means the same. Each
-- statement and function sets its entry in `marks`. Each call and turn of a loop burns the fuel in `marks[0]`.
local format = string.format

local BURN = "marks[0] = marks[0] - 1; if marks[0] < 0 then luau.run_dry() end; "

local forms = {
	--- What each number in `marks` stands for: a module, a line, and for a function its name.
	marked = {},
	--- By "module:line".
	function_names = {},
	table = "({%s})",
	branch = "(%s) and {(%s)}",
	otherwise = " or ",
	negation = "(not %s)",
	conjunction = "%s",
	conjunction_glue = " and ",
	turn = BURN,
}

local function mark(token, name)
	table.insert(forms.marked, { module = token.module, line = token.line, name = name })
	return format("marks[%d] = true; ", #forms.marked)
end

local function stored_key(key, is_computed) return is_computed and "luau.key(" .. key .. ")" or key end

--- Equal vectors are one object here, so the usual test for NaN needs help.
function forms.comparison(left, operation, right)
	if left == right and (operation == "==" or operation == "~=") and not string.find(left, "[(\n]") then
		return format("(luau.equals_itself(%s) %s true)", left, operation)
	end
	return format("(%s %s %s)", left, operation, right)
end

function forms.loop(_, names, values, is_numeric)
	return format(is_numeric and "for %s = %s" or "for %s in luau.iterate(%s)", names, values)
end

function forms.function_start(token, name)
	forms.function_names[token.module .. ":" .. token.line] = name
	return mark(token, name or "(anonymous)") .. BURN
end

function forms.get(owner, key) return format("%s[%s]", owner, key) end
function forms.read(code) return code end
function forms.entry(_, key, value, is_computed) return format("[%s] = %s, ", stored_key(key, is_computed), value) end
function forms.element(_, _, value) return value .. ", " end
function forms.target(_, owner, key, is_computed) return format("%s[%s]", owner, stored_key(key, is_computed)) end
function forms.condition(_, code) return code end
function forms.values(_, code) return code end
function forms.statement(token, code) return code == "" and "" or mark(token) .. code end

return forms
