"""Blocks that rest on one another, and never fall."""
import sys

cells = {}
for line in sys.stdin:
    verb, *words = line.split()
    reply = "skip"
    if verb == "hello":
        reply = "ok Block"
    elif verb == "reset":
        cells, reply = {}, "ok"
    elif verb == "list" and not words:
        reply = " ".join(["ok", *cells])
    elif verb == "remove":
        reply = "ok" if cells.pop(words[0], None) else "no"
    elif verb == "tile":
        x, y, z = map(int, words[2:5])
        taken = cells.values()
        reply = "ok" if (x, y, z) not in taken and (y == 0 or (x, y - 1, z) in taken) else "no"
        if reply == "ok":
            cells[words[0]] = (x, y, z)
    print("=>", reply, flush=True)
