"""stockade fuzz --engine "python3 adapter.py" """

import sys

from game import Game, Refused, Room

DESIGN = ("never-falls x=0..39 y=0..9 z=0..0 turn=360 size:Kiosk=1x1x1 size:Office=3x1x1 "
          "players=2 owners wallet=coins1 wallet=coins2 do:upgrade=label")
game = Game()


def answer(request: str) -> str:
    global game
    words, _, player = request.partition(" by=")
    match words.split():
        case ["hello", _]:
            return "ok Kiosk Office"
        case ["describe"]:
            return "ok " + DESIGN
        case ["reset"]:
            game = Game()
        case ["list"]:
            levels = [f"{label}/level={room.level}" for label, room in game.rooms.items()]
            return " ".join(["ok", *game.rooms, *levels, *(f"coins{who}={n}" for who, n in game.coins.items())])
        case ["tile", label, kind, x, y, z, _]:
            if z != "0":
                raise Refused("OffTheMap")
            game.build(label, Room(kind, int(x), int(y), int(player)))
        case ["remove", label]:
            game.sell(label, int(player))
        case ["do", "upgrade", label]:
            game.upgrade(label, int(player))
        case _:
            return "skip"
    return "ok"


for line in sys.stdin:
    try:
        reply = answer(line)
    except Refused as reason:
        reply = f"no {reason}"
    print("=>", reply, flush=True)
