"""A building game with one bug, on purpose.

A cell holds one tile. A tile rests on the ground or on a pillar, and a floor may also hang from a floor beside it.
"""

from typing import NamedTuple


class Refused(Exception):
    pass


class Tile(NamedTuple):
    kind: str
    x: int
    y: int
    z: int

    def is_held_by(self, others: set["Tile"]) -> bool:
        kind, x, y, z = self
        if y == 0 or ("Pillar", x, y - 1, z) in others:
            return True
        beside = [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)]
        return kind == "Floor" and any(("Floor", u, y, v) in others for u, v in beside)


class Game:
    def __init__(self) -> None:
        self.tiles: dict[str, Tile] = {}

    def place(self, label: str, tile: Tile) -> None:
        standing = set(self.tiles.values())
        if any(tile._replace(kind=kind) in standing for kind in ("Pillar", "Floor")):
            raise Refused("CellTaken")
        if not tile.is_held_by(standing):
            raise Refused("NothingHoldsIt")
        self.tiles[label] = tile

    def remove(self, label: str) -> None:
        if self.tiles.pop(label, None) is None:
            raise Refused("NoSuchTile")
        held = self.held_by_a_neighbour()
        self.tiles = {name: tile for name, tile in self.tiles.items() if tile in held}

    def held_by_a_neighbour(self) -> set[Tile]:
        """The bug: it drops tiles until each has a support, and two floors are each other's."""
        held = set(self.tiles.values())
        while loose := {tile for tile in held if not tile.is_held_by(held)}:
            held -= loose
        return held

    def held_from_the_ground(self) -> set[Tile]:
        """The cure: it starts from nothing, and adds what that holds."""
        held: set[Tile] = set()
        while more := {tile for tile in self.tiles.values() if tile not in held and tile.is_held_by(held)}:
            held |= more
        return held
