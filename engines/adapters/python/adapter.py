"""stockade fuzz --engine "python3 adapter.py" """

import sys

from game import Game, Refused, Tile

game = Game()


def answer(request: str) -> str:
    global game
    match request.split():
        case ["hello", _]:
            return "ok Pillar Floor"
        case ["reset"]:
            game = Game()
        case ["list"]:
            return " ".join(["ok", *game.tiles])
        case ["tile", label, kind, x, y, z, _rotation]:
            game.place(label, Tile(kind, int(x), int(y), int(z)))
        case ["remove", label]:
            game.remove(label)
        case _:
            return "skip"
    return "ok"


for line in sys.stdin:
    try:
        reply = answer(line)
    except Refused as reason:
        reply = f"no {reason}"
    print("=>", reply, flush=True)
