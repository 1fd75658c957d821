"""A server that has its own code for the construction of the hut in hut.cfg."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

PLANKS = "Material_WoodenPlanks"
STACK_MAX = 20
PART_HEALTH = 100.0


class Refused(Exception):
    pass


class Part(NamedTuple):
    planks: int
    required: set[str]
    conflicted: set[str]


PARTS = {
    "floor": Part(4, set(), set()),
    "walls": Part(6, {"floor"}, set()),
    "roof": Part(4, {"walls"}, {"deck"}),
    "deck": Part(5, {"walls"}, {"roof"}),
    "railing": Part(2, {"deck"}, set()),
}


@dataclass
class Hut:
    built: dict[str, float] = field(default_factory=dict)  # the health of each standing part
    slots: Counter[str] = field(default_factory=Counter)

    def dependents_of(self, name: str) -> list[str]:
        return [other for other in self.built if name in PARTS[other].required]

    def knock_down(self, name: str) -> None:
        del self.built[name]
        for dependent in self.dependents_of(name):
            self.knock_down(dependent)


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)


class Server:
    def __init__(self) -> None:
        self.huts: dict[str, Hut] = {}
        self.ground: Counter[str] = Counter()

    def hut(self, label: str) -> Hut:
        need(label in self.huts, "NoSuchHut")
        return self.huts[label]

    def place(self, label: str) -> None:
        self.huts[label] = Hut()

    def attach(self, label: str, slot: str, count: int) -> None:
        hut = self.hut(label)
        need(slot == PLANKS and hut.slots[slot] + count <= STACK_MAX, "DoesNotFit")
        hut.slots[slot] += count

    def detach(self, label: str, slot: str) -> None:
        hut = self.hut(label)
        need(hut.slots[slot], "NothingThere")
        self.ground["WoodenPlank"] += hut.slots.pop(slot)

    def build(self, label: str, name: str) -> None:
        hut = self.hut(label)
        need(name in PARTS and name not in hut.built, "NotOffered")
        part = PARTS[name]
        need(part.required.issubset(hut.built), "NothingToBuildOn")
        need(part.conflicted.isdisjoint(hut.built), "InTheWay")
        need(hut.slots[PLANKS] >= part.planks, "TooFewPlanks")
        hut.slots[PLANKS] -= part.planks
        hut.built[name] = PART_HEALTH

    def dismantle(self, label: str, name: str) -> None:
        hut = self.hut(label)
        need(name in hut.built and not hut.dependents_of(name), "NotOffered")
        del hut.built[name]
        self.ground["WoodenPlank"] += PARTS[name].planks // 2

    def damage(self, label: str, zone: str, points: float) -> None:
        hut, name = self.hut(label), zone.lower()
        need(name in hut.built, "NothingThere")
        hut.built[name] -= points
        if hut.built[name] <= 0:
            hut.knock_down(name)
