-- One case for each behaviour that the reference of Roblox's data types shows in an example.
local function near(a, b) return (a - b).Magnitude < 1e-5 end
local function about(a, b) return math.abs(a - b) < 1e-5 end
local V2, V3 = Vector2.new, Vector3.new

assert(V2() == Vector2.zero and V2(1, 1) == Vector2.one and V2(1) == Vector2.xAxis and V2(0, 1) == Vector2.yAxis)
assert(V2(5, 12).X == 5 and V2(5, 12).Y == 12 and V2(5, 12).Magnitude == 13 and near(V2(0, -7).Unit, V2(0, -1)))
assert(V2(2, 0):Cross(V2(0, 3)) == 6 and V2(0, 3):Cross(V2(2, 0)) == -6 and V2(2, 3):Dot(V2(4, 5)) == 23)
assert(V2(2, 2):Lerp(V2(6, 10), 0.25) == V2(3, 4) and V2(1, 9):Max(V2(5, 3)) == V2(5, 9) and V2(1, 9):Min(V2(5, 3)) == V2(1, 3))
assert(V2(2, 2):FuzzyEq(V2(2.000004, 2)) and not V2(2, 2):FuzzyEq(V2(2.000004, 2), 1e-7))
assert(V2(6, 8) + V2(1, 1) - V2(3, 3) == V2(4, 6) and V2(6, 8) * V2(2, 3) / V2(4, 6) == V2(3, 4) and V2(6, 8) * 3 / 2 == V2(9, 12))
assert(V2(Vector2int16.new(7, 8)) == Vector2.zero and V3(Vector3int16.new(7, 8, 9)) == Vector3.zero)
assert(V3(Vector3int16.new(7, 8, 9).Z) == V3(9) and tostring(V2(4, 0.5)) == "4, 0.5")

assert(V3(1) == Vector3.xAxis and V3(0, 1) == Vector3.yAxis and V3(0, 0, 1) == Vector3.zAxis and V3(1, 1, 1) == Vector3.one)
assert(Vector3.FromNormalId(Enum.NormalId.Bottom) == V3(0, -1) and Vector3.FromAxis(Enum.Axis.Y) == V3(0, 1))
assert(V3(2, 3, 6).Magnitude == 7 and near(V3(2, 3, 6).Unit * 7, V3(2, 3, 6)) and V3(1, 2, 3):Dot(V3(3, 2, 1)) == 10)
assert(V3(0, 1):Cross(V3(0, 0, 1)) == V3(1) and V3(0, 0, 1):Cross(V3(0, 1)) == V3(-1))
assert(about(V3(0, 1):Angle(V3(0, 0, 1), V3(1)), math.pi / 2) and about(V3(0, 0, 1):Angle(V3(0, 1), V3(1)), -math.pi / 2))
assert(V3(3, 3, 3):FuzzyEq(V3(3.000002, 3, 3)) and not V3(3, 3, 3):FuzzyEq(V3(3.000002, 3, 3), 1e-9))
assert(V3(1, 8, 3):Max(V3(4, 2, 6)) == V3(4, 8, 6) and V3(1, 8, 3):Min(V3(4, 2, 6)) == V3(1, 2, 3))

local x, y, z = 0.2, 0.4, 0.7
local about_x, about_y, about_z = CFrame.fromEulerAngles(x, 0, 0), CFrame.fromEulerAngles(0, y, 0), CFrame.fromEulerAngles(0, 0, z)
assert(near(V3((about_x * about_y * about_z):ToEulerAnglesXYZ()), V3(x, y, z)))
assert(near(V3((about_y * about_x * about_z):ToEulerAngles(Enum.RotationOrder.YXZ)), V3(x, y, z)))
assert(CFrame.fromAxisAngle(Vector3.yAxis, y):FuzzyEq(about_y) and about(about_y:AngleBetween(CFrame.identity), y))
assert(near(CFrame.fromRotationBetweenVectors(V3(0, 0, 1), V3(0, 1)) * V3(0, 0, 1), V3(0, 1)))
assert(near(CFrame.fromRotationBetweenVectors(V3(1), V3(-1)) * V3(1), V3(-1)))
local frame = CFrame.new(3, 6, 9) * about_x * about_y
local parts = { frame:GetComponents() }
assert(frame.RightVector == V3(parts[4], parts[7], parts[10]) and frame.XVector == frame.RightVector)
assert(frame.UpVector == V3(parts[5], parts[8], parts[11]) and frame.YVector == frame.UpVector)
assert(frame.ZVector == V3(parts[6], parts[9], parts[12]) and frame.LookVector == -frame.ZVector)
assert(tostring(CFrame.new(3, 6, 9):ToWorldSpace(CFrame.new(1, 0, 0))) == "4, 6, 9, 1, 0, 0, 0, 1, 0, 0, 0, 1")
assert(frame:PointToWorldSpace() == V3(3, 6, 9) and select(2, CFrame.new(3, 6, 9):PointToObjectSpace(V3(), V3(4, 6, 9))) == V3(1))

local blue = Color3.new(0, 0, 1)
assert(Color3.fromRGB(0, 0, 255) == blue and Color3.fromHex("00f") == blue and Color3.fromHex("#0000FF") == blue)
assert(about(Color3.fromHSV(2 / 3, 1, 1).B, 1) and Color3.fromHSV(0, 0, 0.5) == Color3.new(0.5, 0.5, 0.5))
assert(near(V3(blue:ToHSV()), V3(2 / 3, 1, 1)) and Color3.new(1, 0, 0):ToHSV() == 1)
assert(blue:Lerp(Color3.new(1, 0, 0), 0.25) == Color3.new(0.25, 0, 0.75) and Color3.fromRGB(18, 52, 171):ToHex() == "1234ab")
assert(tostring(BrickColor.new("Bright red")) == "Bright red" and BrickColor.new(21) == BrickColor.new(21))

local size = UDim2.new(0.25, 40, 1, -8)
assert(tostring(size) == "{0.25, 40}, {1, -8}" and size.X.Offset == 40 and size.Y.Scale == 1)
assert(UDim2.new(UDim.new(0.25, 40), UDim.new(1, -8)) == size and size - size == UDim2.new())
assert(UDim2.fromScale(0.25, 1) + UDim2.fromOffset(40, -8) == size)

assert(typeof(Rect.new(0, 0, 4, 4)) == "Rect" and typeof(Faces.new(Enum.NormalId.Top)) == "Faces")
assert(typeof(ColorSequence.new({ ColorSequenceKeypoint.new(0, blue), ColorSequenceKeypoint.new(1, blue) })) == "ColorSequence")
assert(typeof(NumberSequence.new(0, 1)) == "NumberSequence" and typeof(Axes.new(Enum.Axis.Y)) == "Axes")

assert(DateTime.fromUnixTimestamp(951782400).UnixTimestampMillis == 951782400000 and DateTime.now().UnixTimestamp == os.time())
assert(DateTime.fromUnixTimestamp(951782400):ToIsoDate() == "2000-02-29T00:00:00Z")
assert(os.time({ year = 2000, month = 2, day = 29 }) == 951782400 + 12 * 3600 and os.time(os.date("!*t", 12345678)) == 12345678)
