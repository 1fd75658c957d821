return {
	types = { "Crate", "Stone" },
	describe = "players=2 owners turn=360 wallet=coins",
	tile = function(kind, x, y, z)
		game.ReplicatedStorage.Place:FireServer(kind, Vector3.new(x, y, z) * 4)
	end,
	remove = function(piece)
		game.ReplicatedStorage.Sell:FireServer(piece)
	end,
	values = function()
		return { coins = game.Players.Player1:GetAttribute("Coins") }
	end,
}
