"""stockade fuzz hut.cfg --engine "python3 adapter.py" """

import sys

from server import Refused, Server

server = Server()


def answer(request: str) -> str:
    global server
    # This server has no players, tools or kit health, so it passes over the words for them.
    match request.split():
        case ["hello", _]:
            return "ok Hut"
        case ["reset"]:
            server = Server()
        case ["list"]:
            words = [f"ground/{item}={count}" for item, count in server.ground.items()]
            for label, hut in server.huts.items():
                words += [label, *(f"{label}/{part}" for part in hut.built)]
                words += [f"{label}/{slot}={count}" for slot, count in hut.slots.items() if count > 0]
            return " ".join(["ok", *words])
        case ["place", label, *_]:
            server.place(label)
        case ["attach", label, slot, count, *_]:
            server.attach(label, slot, int(count))
        case ["detach", label, slot]:
            server.detach(label, slot)
        case ["build", label, part, *_]:
            server.build(label, part)
        case ["dismantle", label, part, *_]:
            server.dismantle(label, part)
        case ["damage", label, zone, points]:
            server.damage(label, zone, float(points))
        case _:
            return "skip"
    return "ok"


for line in sys.stdin:
    try:
        reply = answer(line)
    except Refused as reason:
        reply = f"no {reason}"
    print("=>", reply, flush=True)
