-- Luau source as a stream of tokens. The `code` of a number or a string is the same value in Lua, on one line.
local find, format, gsub, match, sub = string.find, string.format, string.gsub, string.match, string.sub

local tokens = {}

---@type fun(place: { module: integer, line: integer, offset: integer? }, cause: string, fix: string)
function tokens.fail(place, cause, fix) error({ place = place, cause = cause, fix = fix }) end

---@return table<string, boolean>
function tokens.set_of(words)
	local set = {}
	for word in string.gmatch(words, "%S+") do set[word] = true end
	return set
end

local WORDS = tokens.set_of([[and break do else elseif end false for function if in local nil not or repeat return then
	true until while ... ..= //= .. // :: -> == ~= <= >= << >> += -= *= /= %= ^= + - * / % ^ # & ~ | < > = ( ) { } [ ] ; :
	, . ? @]])

local module, text, at, line
local braces -- for each that is open, whether it starts a hole in an interpolated string

--- Luau has no integers, so this is always a float.
---@return number?
function tokens.numeral(written)
	local plain = string.lower((gsub(written, "_", "")))
	if find(plain, "^0x%x+$") then return tonumber(plain .. ".0") end
	if not find(plain, "^0b[01]+$") then return tonumber(plain) and tonumber(plain) + 0.0 end
	local number = 0.0
	for digit in string.gmatch(sub(plain, 3), ".") do number = 2 * number + tonumber(digit) end
	return number
end

local function advance(to)
	local passed = sub(text, at, to - 1)
	if find(passed, "[\r\n]") then line = line + select(2, gsub(gsub(passed, "\r\n", "\n"), "[\r\n]", "")) end
	at = to
	return passed
end

local function long_bracket()
	local closer = "]" .. match(text, "^%[(=*)", at) .. "]"
	local _, last = find(text, closer, at, true)
	if last then return advance(last + 1) end
	tokens.fail({ module = module, line = line, offset = at }, "this long comment or string never ends", "close it")
end

local function quoted(token, closers)
	local stop = at
	while true do
		stop = find(text, "[\\\r\n" .. closers .. "]", stop + 1) or #text + 1
		if sub(text, stop, stop) ~= "\\" then break end
		stop = (match(text, "^.z%s*()", stop) or match(text, "^.u{()", stop) or match(text, "^.\r\n()", stop) or stop + 2) - 1
	end
	if not find(text, "^[^\r\n]", stop) then tokens.fail(token, "this string does not end on its line", "close it") end
	-- In Luau a backslash may stand before any character.
	return '"' .. gsub(sub(advance(stop + 1), 2, -2), "\\?(.)", function(letter)
		return letter == '"' and '\\"' or not find(letter, "[abfnrtuvxz%d\\\r\n]") and letter
	end) .. '"'
end

local function scan_string(token, first)
	local is_interpolated = first == "`" or first == "}"
	if first == "}" then table.remove(braces) end
	local value = load("return " .. (first == "[" and long_bracket() or quoted(token, is_interpolated and "`{" or first)))
	if not value then
		return tokens.fail(token, "this string has a wrong escape", "write it like \\65, \\x41 or \\u{E9}")
	end
	token.kind, token.code = first == "}" and "after hole" or "string", gsub(format("%q", value()), "\n", "n")
	token.opens_hole = is_interpolated and sub(text, at - 1, at - 1) == "{"
	if token.opens_hole then table.insert(braces, true) end
end

local function scan_number(token)
	local written = advance(match(text, "^[%d_.]+[eE][+-][%w_.]*()", at) or match(text, "^[%w_.]+()", at))
	local number = tokens.numeral(written)
	if not number then
		tokens.fail(token, format('"%s" is not a number', written), "write it like 32, 0x20 or 0b10_0000")
	end
	token.kind, token.code = "number", format("%q", number)
end

local function scan_symbol(token)
	for length = 3, 1, -1 do
		local word = sub(text, at, at + length - 1)
		if not token.word and WORDS[word] then token.word = advance(at + #word) end
	end
	if token.word == "{" then table.insert(braces, false) elseif token.word == "}" then table.remove(braces) end
	if token.word then return end
	tokens.fail(token, format('"%s" is not Lua', match(text, "^.[\x80-\xBF]*", at)),
		"retype it: text pasted from a document often holds curly quotes, dashes or special spaces")
end

local function scan()
	while true do
		advance(match(text, "^%s*()", at))
		if not find(text, "^%-%-", at) then break end
		advance(at + 2)
		if find(text, "^%[=*%[", at) then long_bracket() else advance(match(text, "^[^\r\n]*()", at)) end
	end
	local token, first = { module = module, line = line, offset = at, kind = "symbol" }, sub(text, at, at)
	if first == "" then
		token.kind = "end"
	elseif find(first, "[%a_]") then
		local word = advance(match(text, "^[%w_]+()", at))
		token.kind, token.word = WORDS[word] and "keyword" or "name", WORDS[word] and word
	elseif find(text, "^::[%w_]+::", at) then
		token.kind = advance(match(text, "^::[%w_]+::()", at)) and "label"
	elseif find(text, "^%.?%d", at) then
		scan_number(token)
	elseif find(first, "[\"'`]") or first == "}" and braces[#braces] or find(text, "^%[=*%[", at) then
		scan_string(token, first)
	else
		scan_symbol(token)
	end
	token.text = sub(text, token.offset, at - 1)
	return token
end

---@type fun(number: integer, source: string)
function tokens.open(number, source)
	module, text, at, line, braces = number, source, match(source, "^#![^\r\n]*()") or 1, 1, {}
	tokens.next, tokens.second = scan(), scan()
end

function tokens.take()
	local token = tokens.next
	tokens.next, tokens.second = tokens.second, scan()
	return token
end

---@param word string a keyword or a symbol
function tokens.accept(word) return tokens.next.word == word and tokens.take() end

---@param what string
function tokens.fail_expecting(what)
	local found = tokens.next.kind == "end" and "the file ends" or 'found "' .. sub(tokens.next.text, 1, 40) .. '"'
	local fix = 'look for a missing comma, bracket or "end" here or just before'
	tokens.fail(tokens.next, format("expected %s, but %s", what, found), fix)
end

function tokens.expect(word) return tokens.accept(word) or tokens.fail_expecting('"' .. word .. '"') end

function tokens.name() return tokens.next.kind == "name" and tokens.take().text or tokens.fail_expecting("a name") end

return tokens
