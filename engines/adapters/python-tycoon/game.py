"""A flat tycoon game for two players. Rooms cost coins, belong to who built them, and can be upgraded and sold.

A room stands on the ground or on other rooms, and stays there whatever happens below.
"""

from dataclasses import dataclass

WIDTHS = {"Kiosk": 1, "Office": 3}
PRICES = {"Kiosk": 10, "Office": 40}
UPGRADE_PRICE = 25
LEVEL_MAX = 3
MAP_WIDTH = 40
MAP_HEIGHT = 10


class Refused(Exception):
    pass


@dataclass
class Room:
    kind: str
    x: int
    y: int
    owner: int
    level: int = 1

    def columns(self) -> range:
        return range(self.x, self.x + WIDTHS[self.kind])

    def worth(self) -> int:
        return PRICES[self.kind] + UPGRADE_PRICE * (self.level - 1)


class Game:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.coins = {1: 500, 2: 500}
        self.is_filled = [[False] * MAP_WIDTH for _ in range(MAP_HEIGHT)]

    def build(self, label: str, room: Room) -> None:
        if room.x < 0 or room.columns()[-1] >= MAP_WIDTH or not 0 <= room.y < MAP_HEIGHT:
            raise Refused("OffTheMap")
        if any(self.is_filled[room.y][x] for x in room.columns()):
            raise Refused("Taken")
        if room.y > 0 and not all(self.is_filled[room.y - 1][x] for x in room.columns()):
            raise Refused("NothingBelow")
        self.pay(room.owner, PRICES[room.kind])
        self.rooms[label] = room
        self.fill(room, True)

    def upgrade(self, label: str, player: int) -> None:
        room = self.own_room(label, player)
        if room.level == LEVEL_MAX:
            raise Refused("TopLevel")
        self.pay(player, UPGRADE_PRICE)
        room.level += 1

    def sell(self, label: str, player: int) -> None:
        room = self.own_room(label, player)
        self.coins[player] += room.worth()
        del self.rooms[label]
        self.fill(room, False)

    def own_room(self, label: str, player: int) -> Room:
        if label not in self.rooms or self.rooms[label].owner != player:
            raise Refused("NotYours")
        return self.rooms[label]

    def pay(self, player: int, price: int) -> None:
        if self.coins[player] < price:
            raise Refused("TooDear")
        self.coins[player] -= price

    def fill(self, room: Room, is_filled: bool) -> None:
        for x in room.columns():
            self.is_filled[room.y][x] = is_filled
