"""Choose which doorways have doors, and which are arches."""

from random import Random

from delvekit.generator.chance import DeadEnd
from delvekit.generator.plan import Doorway, Plan

SHORT_CORRIDOR = 12  # squares; with two doors it would be a cupboard


def hang_doors(plan: Plan, rng: Random) -> None:
    chambers = sum(room.kind == "chamber" for room in plan.rooms)
    wanted = round(chambers * rng.uniform(0.56, 0.7))

    def need(way: Doorway) -> float:
        """A shared wall asks most for a door, and a cave's mouth least."""
        wild = any(room.shape and room.shape.form == "cave" for room in way.rooms)
        return rng.random() + 0.25 * all(room.kind == "chamber" for room in way.rooms) - 0.6 * wild

    hung: list[Doorway] = []
    for way in sorted(plan.doorways, key=need, reverse=True):
        short = [room for room in way.rooms if room.kind == "corridor" and len(room.cells) <= SHORT_CORRIDOR]
        if len(hung) < wanted and not any(room in door.rooms for room in short for door in hung):
            way.kind = "door"
            hung.append(way)
    if 2 * len(hung) < chambers:
        raise DeadEnd("too few doors")
