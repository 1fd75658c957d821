"""The example game of pillars and floors, mended, with the one deep bug that the first argument names."""

import runpy
import sys
from collections import Counter
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "engines/adapters/python"
sys.dont_write_bytecode = True
sys.path.insert(0, str(EXAMPLE))

import game  # noqa: E402


class DeepGame(game.Game):
    def __init__(self) -> None:
        super().__init__()
        self.fills: Counter[tuple[int, int, int]] = Counter()

    def place(self, label: str, tile: game.Tile) -> None:
        super().place(label, tile)
        kind, x, y, z = tile
        self.fills[x, y, z] += 1
        is_hit = {
            "chunk": kind == "Floor" and y > 0 and x == 64 and ("Floor", 63, y, z) in self.tiles.values(),
            "chunk1024": x >= 1024,
            "refill": y > 0 and self.fills[x, y, z] == 12,
        }
        if is_hit[sys.argv[1]]:
            raise RuntimeError(sys.argv[1])

    def held_by_a_neighbour(self) -> set[game.Tile]:
        return self.held_from_the_ground()


setattr(game, "Game", DeepGame)
runpy.run_path(str(EXAMPLE / "adapter.py"))
