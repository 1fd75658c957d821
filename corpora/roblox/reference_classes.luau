-- One case for each behaviour that the reference of the classes that the stand-in has shows in an example.
local Players, Debris = game:GetService("Players"), game:GetService("Debris")
assert(game:IsLoaded() and game.PrivateServerId == "" and game.PrivateServerOwnerId == 0)

local door = Instance.new("Part")
door.Position += Vector3.new(1, 2, 3)
door.Parent = workspace
assert(door.Position == Vector3.new(1, 2, 3) and door:IsA("Instance") and workspace:FindFirstChild("Part") == door)
assert(table.find(workspace:GetChildren(), door) and door.TopSurface == Enum.SurfaceType.Smooth)

-- A property hides a child of its name.
Instance.new("Configuration", door).Name = "Size"
assert(typeof(door.Size) == "Vector3" and workspace:FindFirstChildWhichIsA("Configuration", true) == door:FindFirstChild("Size"))

local changed
door.AttributeChanged:Connect(function(name) changed = name end)
door:SetAttribute("Home", door.Position)
assert(changed == "Home" and door:GetAttributes().Home == door.Position)
local connection = door.Touched:Connect(error)
connection:Disconnect()
assert(not connection.Connected)

local rubble = Instance.new("Part", workspace)
Debris:AddItem(rubble, 0.2)
task.delay(0.2, door.Destroy, door)
task.wait(0.3)
assert(rubble.Parent == nil and door.Parent == nil and door.Name == "Part")

local player = Players.PlayerAdded:Wait()
assert(Players:GetPlayers()[1] == player and Players.LocalPlayer == nil)
for _, limb in (player.Character or player.CharacterAdded:Wait()):GetChildren() do
	if limb:IsA("BasePart") then limb.BrickColor = BrickColor.new("Bright green") end
end
assert(player.Character.Head.BrickColor.Name == "Bright green")
