-- `game`, and the services that need few lines. Any other service is there, and lacks all of its members.
local chance, classes, instances = require("chance"), require("classes"), require("instances")
local buffers, json, scheduler = require("buffers"), require("json"), require("scheduler")
local add_methods = instances.add_methods

local function do_nothing() end
local function always(value) return function() return value end end

local game = classes.extend("DataModel", "Close Loaded", {
	CreatorId = 0.0, GameId = 1.0, JobId = "00000000-0000-0000-0000-000000000001", PlaceId = 1.0, PlaceVersion = 1.0,
	PrivateServerId = "", PrivateServerOwnerId = 0.0,
})
function game.getters.Workspace() return instances.service("Workspace").proxy end

add_methods("DataModel", {
	BindToClose = function(root, callback) instances.signal(root, "closing"):Connect(callback) end,
	FindService = function(_, name) return instances.service(name).proxy end,
	GetService = function(_, name) return instances.service(name).proxy end,
	IsLoaded = always(true),
})

classes.extend("Workspace", "", { FallenPartsDestroyHeight = -500.0, Gravity = 196.2, StreamingEnabled = false })
add_methods("Workspace", { GetServerTimeNow = function() return scheduler.now + 0.0 end })

-- Only the signals that a script asks for are fired, so that time passes at no cost in a game that has none.
for name in string.gmatch("Heartbeat PostSimulation PreAnimation PreSimulation Stepped", "%w+") do
	classes.named("RunService").getters[name] = function(service)
		if service.signals and service.signals[name] then return service.signals[name] end
		table.insert(scheduler.frame_signals, function(seconds)
			if name == "Stepped" then return instances.emit(service, name, scheduler.now, seconds) end
			return instances.emit(service, name, seconds)
		end)
		return instances.signal(service, name)
	end
end
classes.extend("RunService", "RenderStepped PreRender")
add_methods("RunService", {
	IsClient = function() return scheduler.context.player ~= nil end,
	IsServer = function() return scheduler.context.player == nil end,
	IsRunning = always(true), IsRunMode = always(false), IsStudio = always(false),
})

add_methods("HttpService", {
	JSONDecode = function(_, text) return json.decode(text) end,
	JSONEncode = function(_, value) return json.encode(value) end,
	GenerateGUID = function(_, has_braces)
		local digits = string.gsub("xxxxxxxx-xxxx-4xxx-Axxx-xxxxxxxxxxxx", "x", function()
			return string.format("%X", chance.random(0, 15))
		end)
		return has_braces == false and digits or "{" .. digits .. "}"
	end,
})

local BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

--- Regroups the bits of a text, from `from` for each letter to `to`.
local function regrouped(text, from, to, read, write)
	local letters, bits, count = {}, 0, 0
	for letter in string.gmatch(text, ".") do
		bits, count = bits << from | read(letter), count + from
		while count >= to do
			count = count - to
			table.insert(letters, write(bits >> count & (1 << to) - 1))
		end
	end
	return table.concat(letters)
end

add_methods("EncodingService", {
	Base64Encode = function(_, input)
		local bytes = buffers.tostring(input)
		local missing = -#bytes % 3
		local text = regrouped(bytes .. string.rep("\0", missing), 8, 6, string.byte, function(digit)
			return string.sub(BASE64, digit + 1, digit + 1)
		end)
		return buffers.fromstring(string.sub(text, 1, #text - missing) .. string.rep("=", missing))
	end,
	Base64Decode = function(_, input)
		local function digit_of(letter) return string.find(BASE64, letter, 1, true) - 1 end
		return buffers.fromstring(regrouped(string.gsub(buffers.tostring(input), "=", ""), 6, 8, digit_of, string.char))
	end,
})

add_methods("Debris", { AddItem = function(_, item, seconds)
	-- It outlasts the script that asked.
	scheduler.delay(seconds or 10, scheduler.thread_of(instances.destroy, {}), instances.node_of(item))
end })

-- A tween jumps to its goal when its time is up.
classes.extend("Tween", "Completed")
add_methods("TweenService", { Create = function(_, subject, info, goals)
	local tween = instances.new("Tween")
	tween.subject, tween.seconds, tween.goals = subject, info.Time or 1, goals
	return tween.proxy
end })
local function stop(tween) tween.playing = nil end
add_methods("Tween", { Cancel = stop, Pause = stop, Play = function(tween)
	tween.playing = scheduler.delay(tween.seconds, function()
		if tween.playing ~= coroutine.running() then return end
		for property, value in require("order").pairs(tween.goals) do tween.subject[property] = value end
		instances.emit(tween, "Completed", require("datatypes").Enum.PlaybackState.Completed)
	end)
end })

-- No other server sends anything, and no one buys anything.
add_methods("MessagingService", {
	PublishAsync = do_nothing,
	SubscribeAsync = function(service, _, callback) return instances.signal(service, "message"):Connect(callback) end,
})
classes.extend("MarketplaceService",
	"PromptGamePassPurchaseFinished PromptProductPurchaseFinished PromptPurchaseFinished")
add_methods("MarketplaceService", { PlayerOwnsAsset = always(false), UserOwnsGamePassAsync = always(false) })
add_methods("PhysicsService", { CollisionGroupSetCollidable = do_nothing, RegisterCollisionGroup = do_nothing })

classes.extend("Sound", "Ended Loaded Played Stopped", { IsPlaying = false, TimeLength = 1.0, Volume = 0.5 })
add_methods("Sound", { Pause = do_nothing, Play = do_nothing, Resume = do_nothing, Stop = do_nothing })
add_methods("ParticleEmitter", { Clear = do_nothing, Emit = do_nothing })
