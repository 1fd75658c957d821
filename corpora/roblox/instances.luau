local CollectionService = game:GetService("CollectionService")
local events = {}
local function noting(name) return function() table.insert(events, name) end end

local folder, part = Instance.new("Folder", workspace), Instance.new("WedgePart")
folder.ChildAdded:Connect(noting("added"))
folder.ChildRemoved:Once(noting("removed"))
part:GetAttributeChangedSignal("Level"):Connect(noting("level"))
part.Destroying:Connect(noting("destroying"))
CollectionService:GetInstanceAddedSignal("Wall"):Connect(noting("tagged"))

CollectionService:AddTag(part, "Wall")
assert(#CollectionService:GetTagged("Wall") == 0)
part.Parent = folder
part:SetAttribute("Level", 2)
part:SetAttribute("Level", 2)
assert(part:IsA("BasePart") and not part:IsA("Part") and part:GetFullName() == "Workspace.Folder.WedgePart")
assert(typeof(part) == "Instance" and type(part) == "userdata" and folder:FindFirstChildWhichIsA("BasePart") == part)
part:Destroy()
assert(table.concat(events, " ") == "tagged added level destroying removed")
assert(part.Parent == nil and not pcall(function() part.Parent = folder end))
assert(not pcall(function() folder.Parent = folder end))

local value = Instance.new("IntValue")
value.Changed:Connect(function(now) events = now end)
value.Value = 2.6
assert(events == 3)

local bindable, sent = Instance.new("BindableEvent"), setmetatable({ 1, 2, name = "lost" }, {})
bindable.Event:Connect(function(got) events = got end)
bindable:Fire(sent)
assert(events ~= sent and #events == 2 and events.name == nil and getmetatable(events) == nil)
