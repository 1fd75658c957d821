local order, start = {}, os.clock()
task.delay(1, table.insert, order, "late")
task.defer(table.insert, order, "deferred")
task.spawn(table.insert, order, "spawned")
task.cancel(task.delay(0.5, table.insert, order, "cancelled"))
task.delay(0.2, function() Instance.new("Folder", workspace).Name = "Slow" end)
assert(workspace:WaitForChild("Slow") and workspace:WaitForChild("Never", 1) == nil)
assert(table.concat(order, " ") == "spawned deferred late" and os.clock() - start > 1.19)
assert(game:GetService("RunService").Heartbeat:Wait() > 0)

local player = game.Players:GetPlayers()[1] or game.Players.PlayerAdded:Wait()
local character = player.Character or player.CharacterAdded:Wait()
assert(game.Players:GetPlayerFromCharacter(character) == player and character.Humanoid.Health == 100)
Instance.new("ScreenGui", game.StarterGui).Name = "Shop"
Instance.new("TextButton", game.StarterGui.Shop).MouseButton1Click:Connect(error)
player:LoadCharacter()
assert(player.PlayerGui.Shop ~= game.StarterGui.Shop)
assert(os.date("%Y-%m-%d %H", 86400) == "1970-01-02 00" and os.date("!*t", 0).year == 1970 and #os.date() > 0)

local http = game:GetService("HttpService")
assert(http:JSONEncode({ b = { 1, 2.5 }, a = "x\n" }) == '{"a":"x\\n","b":[1,2.5]}')
assert(http:JSONDecode(' {"a": [true, "\\u0041"]} ').a[2] == "A" and not pcall(http.JSONDecode, http, "{"))

local store, saved = game:GetService("DataStoreService"):GetDataStore("Plots"), { walls = 1 }
store:SetAsync(player.UserId, saved)
saved.walls = 9
assert(store:UpdateAsync("1", function(old) return old.walls + 1 end) == 2 and store:GetAsync("other") == nil)
assert(not pcall(store.SetAsync, store, "key", { Vector3.one }))
assert(Random.new(5):NextInteger(1, 1e6) == Random.new(5):NextInteger(1, 1e6))

local encoding = game:GetService("EncodingService")
local encoded = encoding:Base64Encode(buffer.fromstring("wall"))
assert(buffer.tostring(encoded) == "d2FsbA==" and buffer.tostring(encoding:Base64Decode(encoded)) == "wall")
