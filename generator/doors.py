"""Choose which doorways have doors. A door adds to a walk, so doors go where they make the entrances' walks alike."""

import math
from random import Random

import numpy as np

from delvekit.generator.graph import HUB
from delvekit.generator.plan import Doorway, Plan, Room
from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.routes import DOOR_COST, Distances

SHORT_CORRIDOR = 12  # squares; with two doors it would be a cupboard
TRIES = 24


def hang_doors(plan: Plan, gates: int, most: float, rng: Random, *, shared_portals: bool = False) -> None:
    chambers = sum(room.kind == "chamber" for room in plan.rooms)
    wanted = min(math.ceil(chambers * rng.uniform(0.72, 0.9)), most) - gates  # each flight of stairs brings its own
    tries = [_some_doors(plan, wanted, rng) for _ in range(TRIES * (5 if shared_portals else 1))]
    inches = _walks(plan, tries, gates)
    unevenness = inches[:chambers].mean(axis=0).std(axis=0)
    if shared_portals:  # they end up in or near the hub
        unevenness += inches[HUB].std(axis=0)
    hung = tries[int(unevenness.argmin())]
    if 2 * (len(hung) + gates) < chambers:
        raise DeadEnd("too few doors")
    for way in hung:
        way.kind = "door"


def _some_doors(plan: Plan, wanted: float, rng: Random) -> list[Doorway]:
    def need(way: Doorway) -> float:
        """How much a doorway needs a door: most in a shared wall, and least in a cave's mouth."""
        a, b = way.rooms
        wild = (a.shape and a.shape.form == "cave") or (b.shape and b.shape.form == "cave")
        return rng.random() + (0.25 if a.kind == b.kind else 0.0) - (0.6 if wild else 0.0)

    hung: list[Doorway] = []
    shut: set[Room] = set()
    for way in sorted(plan.doorways, key=need, reverse=True):
        if len(hung) < wanted and shut.isdisjoint(way.rooms):
            hung.append(way)
            shut.update(room for room in way.rooms if room.kind == "corridor" and len(room.cells) <= SHORT_CORRIDOR)
    return hung


def _walks(plan: Plan, tries: list[list[Doorway]], gates: int) -> Distances:
    """Inches from centre to centre, by room, gate and set of doors."""
    number, centres = {room: index for index, room in enumerate(plan.rooms)}, [room.centre for room in plan.rooms]
    ends, walks = [], []
    for way in plan.doorways:
        a, b = (number[room] for room in way.rooms)
        length = math.dist(centres[a], way.site[:2]) + math.dist(way.site[:2], centres[b])
        ends.append((a, b))
        walks.append([length + (DOOR_COST if way in doors else 0.0) for doors in tries])
    inches = np.full((len(plan.rooms), gates, len(tries)), np.inf)
    inches[range(1, gates + 1), range(gates)] = 0
    steps = list(zip(ends, np.array(walks), strict=True))
    before = np.zeros_like(inches)
    while not np.array_equal(before, inches):
        before = inches.copy()
        for (a, b), walk in steps:
            np.minimum(inches[a], inches[b] + walk, out=inches[a])
            np.minimum(inches[b], inches[a] + walk, out=inches[b])
        steps.reverse()
    return inches
