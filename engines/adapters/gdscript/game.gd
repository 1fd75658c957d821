# A stacking game. Anything rests on the ground or on what is below it, and a plank may also be nailed to a crate's side.
extends Reference

const SIDES: Array = [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]

var cells: Dictionary = {}  # by label
var kinds: Dictionary = {}  # by cell


func place(label: String, kind: String, cell: Vector3) -> String:
	if kinds.has(cell):
		return "CellTaken"
	if not is_held(kind, cell):
		return "NothingHoldsIt"
	cells[label] = cell
	kinds[cell] = kind
	return ""


func remove(label: String) -> String:
	if not cells.has(label):
		return "NoSuchThing"
	# Support never runs in a circle here, so it is enough to drop loose things until none is left.
	var loose: Array = [label]
	while not loose.empty():
		for name in loose:
			kinds.erase(cells[name])
			cells.erase(name)
		loose = []
		for name in cells:
			if not is_held(kinds[cells[name]], cells[name]):
				loose.append(name)
	return ""


func is_held(kind: String, cell: Vector3) -> bool:
	if cell.y == 0 or kinds.has(cell + Vector3.DOWN):
		return true
	for side in SIDES:
		if kind == "Plank" and kinds.get(cell + side) == "Crate":
			return true
	return false
