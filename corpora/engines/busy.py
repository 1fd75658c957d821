"""A flat game that does nothing but count to WORK at each placement and removal: busy.py WORK."""

import sys

work = int(sys.argv[1])
labels: set[str] = set()


def answer(words: list[str]) -> str:
    match words:
        case ["hello", _]:
            return "ok Block"
        case ["describe"]:
            return "ok x=0..9 y=0..0 z=0..9 overlaps"
        case ["list"]:
            return " ".join(["ok", *labels])
        case ["reset"]:
            labels.clear()
        case ["tile" | "remove", label, *_]:
            labels.symmetric_difference_update({label})
            sum(range(work))
        case _:
            return "skip"
    return "ok"


for line in sys.stdin:
    print("=>", answer(line.split()), flush=True)
