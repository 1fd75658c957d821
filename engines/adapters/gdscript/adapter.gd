# stockade fuzz --engine "godot3-server --script adapter.gd"
extends SceneTree

const Game = preload("game.gd")

var game: Game = Game.new()


func _init() -> void:
	var unfinished: String = ""
	var input: String = read_input()
	while input != "":
		var lines: Array = Array((unfinished + input).split("\n"))
		unfinished = lines.pop_back()
		for line in lines:
			print("=> ", answer(line.split(" ")))
		input = read_input()
	quit()


# Godot 3 cannot read a pipe, so `dd` reads it. In Godot 4, call OS.read_string_from_stdin() instead.
func read_input() -> String:
	var output: Array = []
	var status: int = OS.execute("dd", ["bs=65536", "count=1", "status=none"], true, output)
	return output[0] if status == 0 else ""


func answer(words: PoolStringArray) -> String:
	match Array(words):
		["hello", _]:
			return "ok Crate Plank"
		["describe"]:
			return "ok turn=360"
		["reset"]:
			game = Game.new()
			return "ok"
		["list"]:
			return "ok " + PoolStringArray(game.cells.keys()).join(" ")
		["tile", var label, var kind, var x, var y, var z, _]:
			return verdict(game.place(label, kind, Vector3(int(x), int(y), int(z))))
		["remove", var label]:
			return verdict(game.remove(label))
	return "skip"


# The game returns a reason to refuse, or nothing.
func verdict(reason: String) -> String:
	return "ok" if reason == "" else "no " + reason
