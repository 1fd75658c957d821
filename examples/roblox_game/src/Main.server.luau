--!strict
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local Grid = require(script.Parent.Grid)

local PRICES = { Crate = 10, Stone = 25 }

Players.PlayerAdded:Connect(function(player)
	player:SetAttribute("Coins", 1000)
end)

local function pay(player: Player, amount: number)
	player:SetAttribute("Coins", player:GetAttribute("Coins") - amount)
end

ReplicatedStorage.Place.OnServerEvent:Connect(function(player, kind: string, position: Vector3)
	local cell = Grid.cellOf(position)
	if not PRICES[kind] or player:GetAttribute("Coins") < PRICES[kind] or not Grid.canHold(cell) then
		return
	end
	local block = Instance.new("Part")
	block.Name = kind
	block:SetAttribute("Owner", player.UserId)
	if kind == "Crate" then
		Instance.new("Decal", block).Name = "Lid"
	end
	pay(player, PRICES[kind])
	Grid.add(cell, block)
end)

ReplicatedStorage.Sell.OnServerEvent:Connect(function(player, block: BasePart?)
	if block and block.Parent == workspace.Builds and block:GetAttribute("Owner") == player.UserId then
		pay(player, -PRICES[block.Name])
		Grid.remove(block)
	end
end)
