"""Small engines of many designs, sound and not: designs.py CLASS [WORD...], where the words answer `describe`."""

import sys
from typing import NamedTuple


class Piece(NamedTuple):
    kind: str
    x: int
    y: int
    z: int
    degrees: int = 0


class Flat:
    """Sound. Blocks stand on the ground alone, one to a cell."""

    kinds = "Block"

    def __init__(self) -> None:
        self.pieces: dict[str, Piece] = {}

    def at(self, x: int, y: int, z: int) -> list[str]:
        return [label for label, piece in self.pieces.items() if piece[1:4] == (x, y, z)]

    def is_held(self, piece: Piece) -> bool:
        return piece.y == 0

    def is_free(self, piece: Piece) -> bool:
        return not self.at(*piece[1:4])

    def place(self, label: str, piece: Piece) -> str:
        if not self.is_free(piece) or not self.is_held(piece):
            return "no"
        self.pieces[label] = piece
        return "ok"

    def remove(self, label: str) -> str:
        if not self.pieces.pop(label, None):
            return "no gone"
        self.collapse()
        return "ok"

    def collapse(self) -> None:
        pass

    def lowest_first(self) -> list[tuple[str, Piece]]:
        return sorted(self.pieces.items(), key=lambda entry: entry[1].y)

    def values(self) -> list[str]:
        return []

    def other(self, words: list[str]) -> str:
        return "skip"


class NeverCollapses(Flat):
    """Sound. Support is asked for only when building."""

    def is_held(self, piece: Piece) -> bool:
        return piece.y == 0 or bool(self.at(piece.x, piece.y - 1, piece.z))


class Stacks(NeverCollapses):
    """Sound. A block falls with the one under it."""

    def may_fall(self, piece: Piece) -> bool:
        return True

    def collapse(self) -> None:
        for label, piece in self.lowest_first():
            if self.may_fall(piece) and not self.is_held(piece):
                del self.pieces[label]


class OneBug(Stacks):
    """Flags never fall."""

    kinds = "Block Flag"

    def is_held(self, piece: Piece) -> bool:
        below = self.at(piece.x, piece.y - 1, piece.z)
        return piece.y == 0 or any(self.pieces[label].kind == "Block" for label in below)

    def may_fall(self, piece: Piece) -> bool:
        return piece.kind != "Flag"


class TwoBugs(OneBug):
    """Nor does a Block at y >= 3."""

    def may_fall(self, piece: Piece) -> bool:
        return piece.kind != "Flag" and piece.y < 3


class TwoCrashes(Flat):
    """Two unrelated errors, one for each type."""

    kinds = "Wall Floor"

    def place(self, label: str, piece: Piece) -> str:
        return "error " + ("Walls:10: index a number" if piece.kind == "Wall" else "Support:195: id is not a member")


class LogsErrors(Flat):
    """A script error at x = 1, which the engine only logs."""

    def is_held(self, piece: Piece) -> bool:
        if piece.x == 1:
            print("SCRIPT ERROR: Invalid get index", file=sys.stderr, flush=True)
        return piece.y == 0


class HiddenCosts(Stacks):
    """Sound. A block costs 10 of 50 coins, which are neither refunded nor listed."""

    coins = 50
    refund = 0

    def place(self, label: str, piece: Piece) -> str:
        reply = super().place(label, piece) if self.coins >= 10 else "no"
        self.coins -= 10 if reply == "ok" else 0
        return reply

    def remove(self, label: str) -> str:
        self.coins += self.refund if label in self.pieces else 0
        return super().remove(label)


class Costs(HiddenCosts):
    """Sound. The coins are listed."""

    def values(self) -> list[str]:
        return [f"ground/Coin={self.coins}"]


class Rent(Costs):
    """Sound. Each block earns as time passes, but only in short waits, so a fresh world may never afford this one."""

    refund = 10

    def other(self, words: list[str]) -> str:
        if words[0] == "wait" and 0 < int(words[1]) < 5000:
            self.coins += 10 * len(self.pieces)
        return "ok" if words[0] == "wait" else "skip"


class FirstSaleBonus(Costs):
    """Sound. The first three sales pay a reward."""

    sales = 0

    def remove(self, label: str) -> str:
        self.refund = 25 if self.sales < 3 else 10
        self.sales += label in self.pieces
        return super().remove(label)


class RefundDupe(Costs):
    """A block refunds twice its cost."""

    refund = 20


class CostsAndKeepsThePlace(Costs):
    """A cell stays taken once its block is gone."""

    def __init__(self) -> None:
        super().__init__()
        self.used: set[tuple[int, int, int]] = set()

    def remove(self, label: str) -> str:
        self.used |= {piece[1:4] for name, piece in self.pieces.items() if name == label}
        return super().remove(label)

    def is_free(self, piece: Piece) -> bool:
        return super().is_free(piece) and piece[1:4] not in self.used


class StricterToPlace(NeverCollapses):
    """Sound. Placing needs a block underneath, and staying only a chain of touching blocks to the ground."""

    def anchors(self) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.y == 0]

    def collapse(self) -> None:
        held = self.anchors()
        for each in held:
            held += [piece for piece in self.pieces.values()
                     if piece not in held and sum(abs(a - b) for a, b in zip(piece[1:4], each[1:4])) == 1]
        self.pieces = {label: piece for label, piece in self.pieces.items() if piece in held}


class StricterAndHangs(StricterToPlace):
    """A block at y = 2 holds itself up."""

    def anchors(self) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.y in (0, 2)]


class Replaces(Flat):
    """Sound. Building on a taken cell replaces what was there."""

    kinds = "Wood Stone"

    def in_its_place(self, piece: Piece) -> list[str]:
        return self.at(*piece[1:4])

    def place(self, label: str, piece: Piece) -> str:
        for old in self.in_its_place(piece) if piece.y == 0 else []:
            del self.pieces[old]
        return super().place(label, piece)


class ReplacesWide(Replaces):
    """Sound. Pieces are two cells wide."""

    def in_its_place(self, piece: Piece) -> list[str]:
        return [label for x in (-1, 0, 1) for label in self.at(piece.x + x, piece.y, piece.z)]


class ReplacesANeighbour(Replaces):
    """It takes the piece to its east too."""

    def in_its_place(self, piece: Piece) -> list[str]:
        return self.at(*piece[1:4]) + self.at(piece.x + 1, piece.y, piece.z)


class ReplacesOnlyWood(Replaces):
    """Stone stays under whatever replaces it."""

    def in_its_place(self, piece: Piece) -> list[str]:
        return [label for label in self.at(*piece[1:4]) if self.pieces[label].kind == "Wood"]

    def is_free(self, piece: Piece) -> bool:
        return True


class AcceptThenFall(Stacks):
    """Sound. Any free cell is accepted, and a block with nothing under it breaks at once."""

    def place(self, label: str, piece: Piece) -> str:
        if piece.y < 0 or not self.is_free(piece):
            return "no"
        self.pieces[label] = piece
        Stacks.collapse(self)
        return "ok"


class AcceptThenHang(AcceptThenFall):
    """Nothing breaks after a removal."""

    def collapse(self) -> None:
        pass


class Slides(NeverCollapses):
    """Sound. Placing needs support, and blocks drop and land when that goes."""

    def collapse(self) -> None:
        for label, piece in self.lowest_first():
            while not NeverCollapses.is_held(self, piece):
                piece = self.pieces[label] = piece._replace(y=piece.y - 1)


class Sand(Slides):
    """Sound. Any free cell is accepted, and the block then drops and lands."""

    def is_held(self, piece: Piece) -> bool:
        return 0 <= piece.y < 100

    def place(self, label: str, piece: Piece) -> str:
        reply = super().place(label, piece)
        self.collapse()
        return reply


class HighGround(Flat):
    """Sound. The ground is at y = 64."""

    def is_held(self, piece: Piece) -> bool:
        return piece.y == 64


class TinyPlot(Flat):
    """Sound. One cell of the world can be built on."""

    def is_held(self, piece: Piece) -> bool:
        return piece[1:] == (2, 0, 2, 270)


class FreeAngle(Flat):
    """Any angle that is not a multiple of 90 fails."""

    def place(self, label: str, piece: Piece) -> str:
        return "error bounding box ignores rotation" if piece.degrees % 90 else super().place(label, piece)


class OneWayOverlap(Flat):
    """A Bed is refused on a Wall, but a Wall is accepted on a Bed."""

    kinds = "Bed Wall"

    def is_free(self, piece: Piece) -> bool:
        return not any(piece.kind == "Bed" or self.pieces[label].kind == "Wall" for label in self.at(*piece[1:4]))


class PartialOverlap(Flat):
    """Rooms are 4 wide, and may overlap by one cell on their right."""

    kinds = "Room"

    def is_free(self, piece: Piece) -> bool:
        return piece.z == 0 and not any(each.x - 3 < piece.x < each.x + 4 for each in self.pieces.values())


class OwnVerbs(Flat):
    """Each verb of its own fails."""

    def other(self, words: list[str]) -> str:
        return f"error {words[1]} is broken" if words[0] == "do" else "skip"


class Moves(Stacks):
    """Sound. A block can be moved to where it could be placed."""

    def other(self, words: list[str]) -> str:
        if words[0] != "do":
            return "skip"
        if not (piece := self.pieces.get(words[2])):
            return "no gone"
        reply = self.place(words[2], Piece(piece.kind, *map(int, words[3:6])))
        self.collapse()
        return reply


class WideUpstairs(Flat):
    """2-D. A room needs all the cells under it filled, and an Office on floor 2 or higher fails."""

    widths = dict(Lobby=1, Office=4, Shop=5, Hall=12, Stair=3, Lift=3, Cafe=7)
    kinds = " ".join(widths)

    def cells(self, *pieces: Piece) -> set[tuple[int, int]]:
        return {(piece.x + step, piece.y) for piece in pieces for step in range(self.widths[piece.kind])}

    def is_free(self, piece: Piece) -> bool:
        return piece.z == 0 and not self.cells(piece) & self.cells(*self.pieces.values())

    def is_held(self, piece: Piece) -> bool:
        below = self.cells(piece._replace(y=piece.y - 1))
        return piece.y == 0 if piece.kind == "Lobby" else below <= self.cells(*self.pieces.values())

    def place(self, label: str, piece: Piece) -> str:
        reply = super().place(label, piece)
        return "error second floor" if reply == "ok" and piece.kind == "Office" and piece.y >= 2 else reply


class WorldEdge(Flat):
    """A map from -70 to 69, whose bounds check is off by one."""

    def place(self, label: str, piece: Piece) -> str:
        if not (-70 <= piece.x <= 70 and -70 <= piece.z < 70):
            return "no"
        return "error index out of range" if piece.x == 70 else super().place(label, piece)


def main() -> None:
    design = globals()[sys.argv[1]]
    game: Flat = design()
    for line in sys.stdin:
        match line.split():
            case ["hello", _]:
                reply = "ok " + game.kinds
            case ["describe"]:
                reply = " ".join(["ok", *sys.argv[2:]]) if sys.argv[2:] else "skip"
            case ["reset"]:
                game, reply = design(), "ok"
            case ["list"]:
                reply = " ".join(["ok", *game.pieces, *game.values()])
            case ["tile", label, kind, x, y, z, turn, *_]:
                reply = game.place(label, Piece(kind, int(x), int(y), int(z), int(turn.removeprefix("rot="))))
            case ["remove", label, *_]:
                reply = game.remove(label)
            case words:
                reply = game.other(words)
        print("=>", reply, flush=True)


main()
