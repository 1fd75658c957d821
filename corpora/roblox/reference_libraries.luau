-- One case for each behaviour that the reference of Luau's globals and libraries shows in an example.
local function joined(...)
	local texts = table.pack(...)
	for index = 1, texts.n do texts[index] = tostring(texts[index]) end
	return table.concat(texts, "|")
end

local proxy = newproxy(true)
getmetatable(proxy).__tostring = function() return "a door" end
assert(tostring(proxy) == "a door" and type(proxy) == "userdata")
local liar = { __eq = function() return true end, __len = function() return 40 end, __index = { kind = "wall" }, __newindex = error }
local one, other = setmetatable({ 7 }, liar), setmetatable({}, liar)
assert(one == other and not rawequal(one, other) and #one == 40 and rawlen(one) == 1 and rawlen("roof") == 4)
assert(one.kind == "wall" and rawget(one, "kind") == nil and rawset(one, "level", 2).level == 2)
assert(joined(unpack({ 5, 6, 7, 8 }, 2, 3)) == "6|7")

assert(bit32.bnot(6) == 2 ^ 32 - 7 and bit32.btest(12, 6, 4) and not bit32.btest(12, 3) and bit32.byteswap(0x01020304) == 0x04030201)
assert(bit32.lrotate(0x80000001, 33) == 3 and bit32.rrotate(3, 33) == 0x80000001)
assert(bit32.lshift(0xC0000001, 1) == 0x80000002 and bit32.rshift(-1, 28) == 15)

local function counter(step)
	coroutine.yield(step)
	return step * 2
end
local thread, wrapped = coroutine.create(counter), coroutine.wrap(counter)
assert(joined(coroutine.resume(thread, 4)) == "true|4" and joined(coroutine.resume(thread)) == "true|8")
assert(wrapped(3) == 3 and wrapped() == 6 and not pcall(wrapped))

assert(joined(string.byte("gate", 2, -2)) == "97|116" and string.char(103, 0) == "g\0" and string.len("a\0b") == 3)
assert(joined(string.find("wall wall", "wall", 2)) == "6|9" and joined(string.find("a (b)", "(b)", 1, true)) == "3|5")
assert(string.find("wall", "door") == nil and string.match("x12y345", "%d+", 4) == "345")
assert(joined(string.match("4x9", "(%d)x(%d)")) == "4|9" and string.gmatch("hp=20", "(%a+)=(%d+)")() == "hp")
assert(string.format("%q|%-4d|%+i|% i|%05i|%.1f|%.2s|%%", "a", 7, 7, 7, 7, 7, "wall") == '"a"|7   |+7| 7|00007|7.0|wa|%')
assert(joined(string.gsub("a b c", "%a", "x", 2)) == "x x c|2" and string.gsub("a b", "%a", { a = "z" }) == "z b")
assert(string.gsub("3 nails", "%d", function(count) return tonumber(count) * 4 end) == "12 nails")
assert(string.gsub("ab", "(a)(b)", "%2%1") == "ba" and string.reverse("nail") == "lian")
assert(string.lower("Gate 1") == "gate 1" and string.upper("Gate 1") == "GATE 1" and string.rep("ab", 2) .. string.rep("c", -1) == "abab")
assert(string.sub("stockade", -3) == "ade" and string.sub("stockade", 2, -6) == "to" and string.sub("abc", 3, 2) == "")
assert(joined(unpack(string.split(";a;; b;", ";"))) == "|a|| b|" and #string.split("", ";") == 1)
assert(joined(unpack(string.split("é→\xFF", "→"))) == "é|\xFF" and joined(utf8.codes("é")("é", 0)) == "1|233")

local list = table.create(2, "post")
assert(table.concat(table.clone(list), "+") == "post+post" and table.find(list, "post", 2) == 2 and table.find(list, "post", 3) == nil)
assert(table.concat(table.move({ "rail" }, 1, 1, 3, list)) == "postpostrail" and table.pack(nil, nil).n == 2)
table.clear(list)
assert(#list == 0)
