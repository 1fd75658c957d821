local function near(a, b) return (a - b).Magnitude < 1e-4 end

local cells = { [Vector3.new(1, 2, 3)] = "taken" }
assert(cells[Vector3.new(2, 4, 6) / 2] == "taken" and type(Vector3.one) == "vector")
local nowhere = Vector3.one * (0 / 0)
assert(nowhere ~= nowhere and Vector3.xAxis:Cross(Vector3.yAxis) == Vector3.zAxis and Vector2.new(3, 4).Magnitude == 5)
assert(Vector2int16.new(1.9, 2) * 2 + Vector2int16.new(1) == Vector2int16.new(3, 4) and Vector2int16.new(32768).x == -32768)
assert(tostring(-Vector3int16.new(2, 4, 6) / 2) == "-1, -2, -3" and typeof(Vector3int16.new()) == "Vector3int16")
assert(Vector3.FromNormalId(Enum.NormalId.Front) == -Vector3.zAxis and Color3.fromHex("#F00") == Color3.new(1, 0, 0))

local turned = CFrame.new(1, 2, 3) * CFrame.Angles(0, math.rad(90), 0)
assert(near(turned.LookVector, -Vector3.xAxis) and near(turned * Vector3.new(0, 0, -2), Vector3.new(-1, 2, 3)))
assert((turned * turned:Inverse()):FuzzyEq(CFrame.identity) and near(turned:PointToObjectSpace(turned.Position), Vector3.zero))
assert(near(Vector3.new(CFrame.fromOrientation(0.1, 0.2, 0.3):ToOrientation()), Vector3.new(0.1, 0.2, 0.3)))
assert(near(Vector3.new(CFrame.Angles(0.1, 0.2, 0.3):ToEulerAnglesXYZ()), Vector3.new(0.1, 0.2, 0.3)))
assert(near(CFrame.lookAt(Vector3.zero, Vector3.xAxis * 5).LookVector, Vector3.xAxis))
assert(CFrame.identity:Lerp(turned, 0.5):FuzzyEq(CFrame.new(0.5, 1, 1.5) * CFrame.Angles(0, math.rad(45), 0)))

-- The saved model has a floor of 8 x 1 x 4 at (10, 0.5, 0), turned by a quarter.
local hut = workspace.Hut
assert(hut.PrimaryPart == hut.Floor and hut.Floor.Anchored and hut.Floor.Orientation.Y == 90)
assert(hut:GetAttribute("Cost") == 25 and hut:HasTag("Buildable") and hut.Level.Value == 2)
local copy = hut:Clone()
assert(copy.PrimaryPart == copy.Floor and copy.Floor ~= hut.Floor)
copy:PivotTo(hut:GetPivot() + Vector3.new(4, 0, 0))
copy.Parent = workspace
assert(near(copy:GetExtentsSize(), Vector3.new(8, 1, 4)) and #workspace:GetPartsInPart(copy.Floor) == 0)
copy:TranslateBy(Vector3.new(-0.5, 0, 0))
assert(workspace:GetPartsInPart(copy.Floor)[1] == hut.Floor)

local params = RaycastParams.new()
params.FilterDescendantsInstances = { copy }
local hit = workspace:Raycast(Vector3.new(11.8, 5, 3), Vector3.new(0, -10, 0), params)
assert(hit.Instance == hut.Floor and near(hit.Normal, Vector3.yAxis) and math.abs(hit.Distance - 4) < 1e-4)
assert(workspace:Raycast(Vector3.new(10, 5, 4.1), Vector3.new(0, -10, 0)) == nil)
assert(#workspace:GetPartBoundsInRadius(Vector3.new(7, 0, 0), 1.1) == 1)
assert(#workspace:GetPartBoundsInBox(CFrame.new(12, 0, 0), Vector3.one) == 2)
