-- How translate.lua writes each construct for a tile table: every store is noted, and any value may be unknown.
-- Top-level locals become globals, so that a file that returns nothing can be searched for tiles.
local format = string.format

local forms = {
	places = require("operators").places,
	makes_top_locals_global = true,
	table = "luau.table()%s.result",
	branch = "luau.hold(%s) and {%s}",
	otherwise = " or luau.doubt() or ",
	negation = "luau.negate(%s)",
	conjunction = "luau.held(luau.hold(%s))",
	conjunction_glue = ") and luau.hold(",
	turn = "",
}

function forms.get(owner, key, is_computed)
	return format((is_computed or key == '"CELL_DIMENSIONS"') and "luau.get(%s, %s)" or "%s[%s]", owner, key)
end

function forms.loop(place, names, values, is_numeric)
	return format("for %s in luau.%s(%d, %s)", names, is_numeric and "count" or "iterate", place, values)
end

function forms.element(place, position, value, is_last)
	return format(":%s(%d, %d, %s)", is_last and "put_all" or "put", place, position, value)
end

function forms.read(code, name) return name == "CELL_DIMENSIONS" and "luau.cell_size(" .. code .. ")" or code end
function forms.entry(place, key, value) return format(":put(%d, %s, %s)", place, key, value) end
function forms.target(place, owner, key) return format("luau.at(%d, %s)[%s]", place, owner, key) end
function forms.comparison(left, operation, right) return format("luau.compare(%s, %q, %s)", left, operation, right) end
function forms.condition(place, code) return format("luau.test(%d, %s)", place, code) end
function forms.values(count, code) return format("luau.spread(%d, %s)", count, code) end
function forms.function_start() return "" end
function forms.statement(_, code) return code end

return forms
