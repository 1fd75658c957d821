-- Players, each with a character that stands where it is put.
local classes, datatypes, instances = require("classes"), require("datatypes"), require("instances")
local scheduler = require("scheduler")
local NONE, Vector3 = classes.NONE, datatypes.Vector3

local players = {}

local service = classes.extend("Players", "PlayerAdded PlayerRemoving PlayerMembershipChanged",
	{ CharacterAutoLoads = true, MaxPlayers = 12.0, RespawnTime = 5.0 })
function service.getters.LocalPlayer() return instances.proxy_of(scheduler.context.player) end

classes.extend("Player", "CharacterAdded CharacterAppearanceLoaded CharacterRemoving Chatted Idled", {
	AccountAge = 100.0, Character = NONE, MembershipType = datatypes.Enum.MembershipType.None, Neutral = true,
	RespawnLocation = NONE, Team = NONE,
})
classes.extend("Humanoid", "Died HealthChanged Running Seated StateChanged Touched",
	{ Health = 100.0, HipHeight = 2.0, JumpPower = 50.0, MaxHealth = 100.0, WalkSpeed = 16.0 })
classes.extend("Tool", "Activated Deactivated Equipped Unequipped", { Enabled = true })
classes.extend("ClickDetector", "MouseClick MouseHoverEnter MouseHoverLeave RightMouseClick")
classes.extend("GuiButton", "Activated MouseButton1Click MouseButton1Down MouseButton1Up MouseButton2Click")
classes.extend("ProximityPrompt", "PromptHidden PromptShown Triggered TriggerEnded", { Enabled = true })

local function add_child(parent, class_name, name)
	local node = instances.new(class_name, name)
	instances.set_parent(node, parent)
	return node
end

--- What the player has already is kept.
local function hand_out(starter, player, name)
	local own = player.proxy:FindFirstChild(name)
	for _, child in ipairs(own and instances.service(starter).children or {}) do
		local copy = not own:FindFirstChild(child.values.Name) and child.proxy:Clone()
		if copy then copy.Parent = own end
	end
end

local function load_character(player)
	hand_out("StarterGui", player, "PlayerGui")
	hand_out("StarterPack", player, "Backpack")
	if player.values.Character then
		instances.emit(player, "CharacterRemoving", player.values.Character)
		player.values.Character:Destroy()
	end
	local character = instances.new("Model", player.values.Name)
	local root, head = add_child(character, "Part", "HumanoidRootPart"), add_child(character, "Part", "Head")
	root.values.Size, head.values.Size = Vector3.new(2, 2, 1), Vector3.one
	root.values.CFrame = datatypes.CFrame.new(4 * player.values.UserId, 3, -30)
	head.values.CFrame = root.values.CFrame + Vector3.new(0, 1.5, 0)
	add_child(character, "Humanoid").values.RootPart = root.proxy
	character.values.PrimaryPart, character.is_a_character = root.proxy, true
	instances.store(player, "Character", character.proxy)
	instances.set_parent(character, instances.service("Workspace"))
	instances.emit(player, "CharacterAdded", character.proxy)
	instances.emit(player, "CharacterAppearanceLoaded", character.proxy)
end

function players.leave(player)
	if not player.parent then return end
	instances.emit(player.parent, "PlayerRemoving", player.proxy)
	instances.set_parent(player, nil)
end

--- Characters come a moment after their players, as in Roblox.
function players.join(count)
	local joined, all = {}, instances.service("Players")
	for number = 1, count do
		local player = instances.new("Player", "Player" .. number)
		player.values.UserId, player.values.DisplayName = number + 0.0, player.values.Name
		for _, name in ipairs({ "Backpack", "PlayerGui", "StarterGear" }) do add_child(player, name).is_partial = true end
		instances.set_parent(player, all)
		instances.emit(all, "PlayerAdded", player.proxy)
		joined[number] = player
	end
	scheduler.advance(1)
	for _, player in ipairs(instances.stored(all, "CharacterAutoLoads") and joined or {}) do load_character(player) end
	return joined
end

local function finder(property)
	return function(all, value)
		for _, player in ipairs(all.children) do
			if value ~= nil and player.values[property] == value then return player.proxy end
		end
		return nil
	end
end

instances.add_methods("Players", {
	GetPlayers = function(all) return instances.proxies_of(all.children) end,
	GetPlayerByUserId = finder("UserId"),
	GetPlayerFromCharacter = finder("Character"),
	GetNameFromUserIdAsync = function(_, id) return string.format("Player%.0f", id) end,
})
instances.add_methods("Player", {
	GetRankInGroup = function() return 0.0 end,
	IsFriendsWith = function() return false end,
	IsInGroup = function() return false end,
	Kick = function(player) scheduler.defer(players.leave, player) end,
	LoadCharacter = load_character,
	LoadCharacterAsync = load_character,
	DistanceFromCharacter = function(player, point)
		return player.values.Character and (player.values.Character:GetPivot().Position - point).Magnitude or 0.0
	end,
})
instances.add_methods("Humanoid", {
	EquipTool = function(humanoid, tool) tool.Parent = humanoid.parent.proxy end,
	UnequipTools = function() end,
})

return players
