"""Faults of the kinds that players report, each as an edit to one of the example games."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    example: str
    invariant: str  # that must be found broken
    steps_max: int  # of the shrunk finding
    old: str
    new: str
    flags: tuple[str, ...] = ()


LUA_COLLAPSE = "for _, tile in ipairs(self:loose_tiles()) do\n\t\tself:erase(tile)\n\tend\n"


def lua_collapse_if(condition: str) -> str:
    return f"for count, tile in ipairs(self:loose_tiles()) do if {condition} then self:erase(tile) end end\n"


FAULTS = [
    Fault("two floors hold each other up", "python", "nothing-floats", 4,
          "self.held_from_the_ground()", "self.held_by_a_neighbour()"),
    Fault("a collapse stops after one level", "lua", "nothing-floats", 5,
          LUA_COLLAPSE, lua_collapse_if("struck.links[tile]")),
    Fault("a collapse stops at 64 tiles", "lua", "nothing-floats", 75,
          LUA_COLLAPSE, lua_collapse_if("count <= 64")),
    Fault("a support added later is ignored", "lua", "collapse-minimal", 8,
          "tile.links[other] = true\n", "\n"),
    Fault("space stays taken after a collapse", "lua", "history-independent", 4,
          LUA_COLLAPSE,
          "for _, tile in ipairs(self:loose_tiles()) do self:erase(tile) self.spots[tile.spot] = tile end\n"),
    Fault("a fallen tile still gives support", "lua", "history-independent", 4,
          "self.at_point[point][tile] = nil", "self.at_point[point][tile] = not tile.grounded or nil"),
    Fault("two tiles fit in one place", "lua", "no-overlap", 2,
          "if self.spots[tile.spot] then", "if self.spots[tile.spot] and y < 1 then"),
    Fault("placing deletes a neighbour", "lua", "action-takes-effect", 3,
          "self:add(tile)\n\treturn true",
          "local below = self.spots[position(tile, 0, -2, 0)]\n"
          "if below then self:erase(below) end self:add(tile) return true"),
    Fault("a refused tile is placed anyway", "lua", "refusal-changes-nothing", 1,
          'return false, "underground"', 'self:add(tile) return false, "underground"'),
    Fault("a restart heals every tile", "lua", "sync-round-trip", 3,
          "tile.health = record.health", ""),
    Fault("a restart loses what is west of the origin", "lua", "sync-round-trip", 2,
          "game:add(tile)", "if tile.x >= 0 then game:add(tile) end"),
    Fault("removing a tile that is gone crashes", "lua", "no-engine-failure", 3,
          "if not struck then", "if false then"),
    Fault("a circle of supports hangs the search", "lua", "no-engine-failure", 4,
          "if not held[other] and self.tiles", "if self.tiles", ("--engine-timeout", "2")),
    Fault("a reset keeps the places that were taken", "lua", "replay-deterministic", 1,
          "function Game.new()\n\treturn setmetatable({ tiles = {}, spots = {},",
          "local spots = {} function Game.new()\n\treturn setmetatable({ tiles = {}, spots = spots,"),
    Fault("a tile needs three shared points", "lua", "matches-core", 3,
          "SHARED_POINTS = 2", "SHARED_POINTS = 3", ("--lockstep",)),
    Fault("a tile hangs from one corner", "lua", "matches-core", 3,
          "SHARED_POINTS = 2", "SHARED_POINTS = 1", ("--lockstep",)),
    Fault("a block built on a falling one stays", "javascript", "nothing-floats", 5,
          "if (neighbours.some((other) => other.fallsIn !== undefined))",
          "if (y === 0 || neighbours.some((other) => other.fallsIn === undefined))"),
    Fault("a prop put in before the fall is ignored", "javascript", "collapse-minimal", 6,
          "held.has(block) ? undefined :", "held.has(block) ? block.fallsIn :"),
    Fault("a restart forgets a collapse that is due", "javascript", "nothing-floats", 5,
          "game.add(block);", "game.add({ ...block, fallsIn: undefined });"),
    Fault("clients never see a collapse", "javascript", "clients-converge", 5,
          "seen.delete(block.label);", "if (block.fallsIn === undefined) seen.delete(block.label);"),
    Fault("a client that joins late sees nothing", "javascript", "clients-converge", 2,
          "new Set(this.blocks.keys())", "new Set()"),
    Fault("a cascade stops after one level", "python-structures", "cascade-complete", 12,
          "self.knock_down(dependent)", "del self.built[dependent]"),
    Fault("conflicts are not checked", "python-structures", "no-conflict", 12,
          "part.conflicted.isdisjoint(hut.built)", "True"),
    Fault("dismantling refunds double", "python-structures", "materials-conserved", 5,
          ".planks // 2", ".planks * 2"),
    Fault("a stranger can sell a room", "python-tycoon", "owner-only", 2,
          "room = self.own_room(label, player)\n        self.coins",
          "room = self.own_room(label, self.rooms[label].owner if label in self.rooms else 0)\n        self.coins"),
    Fault("a stranger can upgrade a room", "python-tycoon", "owner-only", 2,
          "room = self.own_room(label, player)\n        if",
          "room = self.own_room(label, self.rooms[label].owner if label in self.rooms else 0)\n        if"),
    Fault("the top level refunds too much", "python-tycoon", "materials-conserved", 4,
          "(self.level - 1)", "(self.level - 1 + (self.level == LEVEL_MAX))"),
    Fault("a refused upgrade is paid for", "python-tycoon", "refusal-changes-nothing", 4,
          'raise Refused("TopLevel")', 'self.coins[player] -= 1\n            raise Refused("TopLevel")'),
    Fault("an office's last cell is not tested", "python-tycoon", "no-overlap", 2,
          "self.is_filled[room.y][x] for x in room.columns()", "self.is_filled[room.y][x] for x in room.columns()[:2]"),
    Fault("a kiosk fits in an office, but not the other way round", "python-tycoon", "order-independent", 2,
          "if any(self.is_filled[room.y][x] for x in room.columns()):",
          "if any(room.y == other.y and (room.x == other.x or (room.kind == 'Office' and "
          "set(room.columns()) & set(other.columns()))) for other in self.rooms.values()):"),
    Fault("an office may stick out of the map", "python-tycoon", "no-engine-failure", 1,
          "room.columns()[-1] >= MAP_WIDTH", "room.x >= MAP_WIDTH"),
    Fault("selling an upgraded room leaves its space taken", "python-tycoon", "history-independent", 3,
          "self.fill(room, False)", "self.fill(room, room.level > 1)"),
]
