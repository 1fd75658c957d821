-- Luau, where it differs from Lua 5.4.
assert(tostring(6 / 2) == "3" and 1 .. "" == "1" and `{0.5} {7 // 2}` == "0.5 3")
assert(`{2 ^ -15} {1e-7} {2 ^ 65} {1e21} {-0.1}` == "0.000030517578125 1e-07 36893488147419103000 1e+21 -0.1")
assert(math.max("10", 9) == 10 and not pcall(bit32.extract, 0, 31, 2) and not pcall(table.insert, table.freeze({}), 1))
assert(string.format("%d %s %*", 2.9, 4, true) == "2 4 true" and ("abc"):sub(1.5, 2.5) == "ab")
assert(table.concat({ 1, 2.5 }, ",") == "1,2.5" and #("a,b,"):split(",") == 3)
assert(math.round(-2.5) == -3 and math.clamp(5, 0, 2) == 2 and math.sign(-0.1) == -1)
assert(bit32.arshift(0x80000000, 4) == 0xF8000000 and bit32.countlz(1) == 31 and bit32.countrz(8) == 3)
assert((if false then 1 elseif nil then 2 else false) == false)

local queue, seen = { 1 }, 0
for _, number in queue do
	seen += 1
	if number == 3 then continue end
	table.insert(queue, number + 1)
end
assert(seen == 3)

local keys, first, second = {}, {}, {}
for key in { [second] = 1, b = 1, [first] = 1, a = 1, "list" } do table.insert(keys, key) end
assert(keys[1] == 1 and keys[2] == "a" and keys[3] == "b" and keys[4] == second and keys[5] == first)

local list = { 3, 1, 2 }
table.sort(list, function(a, b) return a > b end)
assert(table.concat(list) == "321" and table.find(list, 1) == 3 and table.remove({}) == nil)

local bytes = buffer.create(6)
buffer.writei16(bytes, 0, -2)
buffer.writef32(bytes, 2, 1.5)
assert(buffer.readu16(bytes, 0) == 65534 and buffer.readf32(bytes, 2) == 1.5 and not pcall(buffer.readu8, bytes, 6))
