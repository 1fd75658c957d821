"""An engine of stacked tiles, with the flaws that its arguments name. With none it is sound."""
import os
import sys
import traceback

FLAWS = set(sys.argv[1:])
tiles = {}  # label -> (type, x, y, z)
levels = {}  # label -> how often it was upgraded


class Jammed(Exception):
    pass


def is_held(x, y, z):
    return y == 0 or (x, y - 1, z) in [tile[1:] for tile in tiles.values()]


def jam():
    raise Jammed(os.path.expanduser("~"))


def place(label, kind, x, y, z):
    if "two-errors" in FLAWS:
        return "error Walls:10: index a number" if kind == "Block" else "error Support:195: id is not a member"
    if "no-prices" in FLAWS:
        return {}[kind]
    if "two-crashes" in FLAWS:
        return jam() if kind == "Block" else 1 / 0
    if "logs" in FLAWS and x == 1:
        print("SCRIPT ERROR: Invalid get index", file=sys.stderr, flush=True)
    if "logs-traceback" in FLAWS and x == 1:
        try:
            jam()
        except Jammed:
            traceback.print_exc(file=sys.stdout)
    if (x, y, z) in [tile[1:] for tile in tiles.values()] or not is_held(x, y, z):
        return "no"
    tiles[label] = (kind, x, y, z)
    return "ok"


def remove(label):
    if not tiles.pop(label, None):
        return "no"
    for other, (kind, x, y, z) in sorted(tiles.items(), key=lambda entry: entry[1][2]):
        floats = ("flags-float" in FLAWS and kind == "Flag") or ("high-floats" in FLAWS and y >= 3)
        if not floats and "all-float" not in FLAWS and not is_held(x, y, z):
            del tiles[other]
    return "ok"


def upgrade(label, *_):
    levels[label] = levels.get(label, 0) + 1
    return "error upgraded too often" if levels[label] > 2 else "ok"


def answer(verb, *words):
    if verb == "hello":
        return "ok Block Flag"
    if verb == "reset":
        tiles.clear()
        levels.clear()
        return "ok"
    if verb == "list" and (not words or "has-clients" in FLAWS):
        return " ".join(["ok", *tiles, *(f"{label}/level={levels[label]}" for label in tiles if label in levels)])
    if verb == "connect" and "has-clients" in FLAWS:
        return "ok"
    if verb == "tile":
        return place(words[0], words[1], *map(int, words[2:5]))
    if verb == "do" and words[0] == "upgrade":
        return upgrade(*words[1:])
    return remove(words[0]) if verb == "remove" else "skip"


for line in sys.stdin:
    print("=>", answer(*line.split()), flush=True)
