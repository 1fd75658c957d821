-- stockade fuzz --engine "lua5.4 main.lua"
local folder = arg[0]:match("^(.-)[^/\\]*$")
local answer = dofile(folder .. "adapter.lua")(dofile(folder .. "game.lua"))

for request in io.lines() do
	io.write("=> ", answer(request), "\n")
	io.flush()
end
