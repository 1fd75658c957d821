"""An engine with a choice of unusual rules and bugs. A Post needs a tile below it; a Beam may also hang beside one."""

import argparse
import pathlib
import sys

parser = argparse.ArgumentParser()
parser.add_argument("--height", type=int, default=1, help="of a piece, in cells")
parser.add_argument("--cooldown", type=int, default=0, help="between placements")
parser.add_argument("--rise", type=int, default=0, help="how long a tile takes to be listed")
parser.add_argument("--apart", action="store_true", help="no Post goes beside a Beam")
parser.add_argument("--falls-max", type=int, help="a bug: a collapse stops at this many tiles")
parser.add_argument("--keeps-all", action="store_true", help="a bug: nothing can be removed")
parser.add_argument("--answers-twice", action="store_true", help="a bug: `remove` gets two replies")
parser.add_argument("--forgets", action="store_true", help="a bug: a placement cancels any tile that is going up")
parser.add_argument("--reorders", action="store_true", help="after its first process, the newest tiles fall first")
rules = parser.parse_args()

order = 1
if rules.reorders:
    marker = pathlib.Path("has-run")
    order = -1 if marker.exists() else 1
    marker.touch()


def beside(cell):
    x, y, z = cell
    return [(x + 1, y, z), (x - 1, y, z), (x, y, z + 1), (x, y, z - 1)]


class Game:
    def __init__(self):
        self.types = {}  # by cell
        self.cells = {}  # by label
        self.placed_at = {}
        self.now = 0
        self.ready_at = 0

    def supports_of(self, cell, kind):
        return [(cell[0], cell[1] - rules.height, cell[2])] + (beside(cell) if kind == "Beam" else [])

    def place(self, label, kind, cell):
        if cell in self.types or cell[1] < 0 or self.now < self.ready_at:
            return False
        if rules.apart and kind == "Post" and any(self.types.get(other) == "Beam" for other in beside(cell)):
            return False
        if cell[1] > 0 and not any(other in self.types for other in self.supports_of(cell, kind)):
            return False
        if rules.forgets:
            for rising in [each for each in self.cells if self.now < self.placed_at[each] + rules.rise]:
                self.remove(rising)
        self.types[cell], self.cells[label], self.placed_at[label] = kind, cell, self.now
        self.ready_at = self.now + rules.cooldown
        return True

    def remove(self, label):
        if label not in self.cells or rules.keeps_all:
            return False
        del self.types[self.cells.pop(label)]
        held = {cell for cell in self.types if cell[1] == 0}
        while more := {cell for cell, kind in self.types.items() if held & set(self.supports_of(cell, kind))} - held:
            held |= more
        for loose in [each for each, cell in self.cells.items() if cell not in held][::order][:rules.falls_max]:
            del self.types[self.cells.pop(loose)]
        return True

    def answer(self, verb, *words):
        if verb == "hello":
            return "ok Post Beam"
        if verb == "reset":
            self.__init__()
            return "ok"
        if verb == "wait":
            self.now += int(words[0])
            return "ok"
        if verb == "list" and not words:
            return " ".join(["ok", *(label for label in self.cells if self.placed_at[label] + rules.rise <= self.now)])
        if verb == "tile":
            return "ok" if self.place(words[0], words[1], tuple(map(int, words[2:5]))) else "no"
        if verb == "remove":
            return ("ok\n=> " if rules.answers_twice else "") + ("ok" if self.remove(words[0]) else "no")
        return "skip"


game = Game()
for request in sys.stdin:
    print("=>", game.answer(*request.split()), flush=True)
