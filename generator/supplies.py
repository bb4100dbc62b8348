"""What an attempt builds with: fresh paper, of which there is no end, or what is left in a box."""

import math
import sys
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.generator.box import STAIR_LENGTHS, PieceBox, room_shape
from delvekit.generator.plan import Plan, Room, Site
from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.model import Cell, Compass, Level, SetPiece, SetPlacement
from delvekit.layouts.pieces import TURNS
from delvekit.layouts.shapes import FORMS, ChamberShape, with_rift

CHAMBER_SHARE = 0.3  # of the ground, when chambers come from a box
CROSSING = (9, 6)  # along the rift and across it: one printed piece, with two squares of bank on each side
RIFTS = {"chasm": 3, "deep-water": 3, "lava": 1}  # how often each divides a dungeon
_TURNS: dict[Compass | None, int] = {"south": 0, "west": 90, "north": 180, "east": 270}


class _Form(Struct):
    form: str
    weight: float
    sizes: list[tuple[int, int]]


@cache
def _forms() -> dict[str, list[_Form]]:
    return read_template("chambers.toml", dict[str, list[_Form]])


def _usual_classes(count: int, room_each: float, rng: Random) -> list[str]:
    """From the smallest to the largest, and last the hub. With the hub, a quarter at least have a special form."""
    large, more = math.ceil((count + 1) / 4) - 1, rng.randint(0, 1 + (count - 1) // 10)
    large = min(count - 1, large + (more if room_each > 100 else 0))
    small = round((count - 1 - large) * (1 - min(0.55, max(0, room_each - 78) / 50)))
    roomier = ["large"] * large + ["middling"] * (count - 1 - large - small)
    classes = ["small" if room_each > 80 else "cramped"] * small + rng.sample(roomier, len(roomier))
    return [*classes, "hub" if room_each > 88 else "large"]


class PrintedTiles:
    """Tiles are printed for the dungeon, so anything can be had."""

    step = 1  # chambers and bends lie on multiples of this
    stair_lengths: tuple[int, ...] = STAIR_LENGTHS
    doors = sys.maxsize

    def __init__(self) -> None:
        self.placements: list[SetPlacement] = []

    def chambers(self, size_classes: Sequence[str], room_each: float, rng: Random) -> list[ChamberShape]:
        """Shapes, roughly from the smallest to the largest. Each is of its class, or if that is blank of the usual."""
        taste = {name: rng.uniform(0.2, 1) for name in FORMS}  # each dungeon has its builders' habits
        shapes = []
        for asked, usual in zip(size_classes, _usual_classes(len(size_classes), room_each, rng), strict=True):
            forms = _forms()[asked or usual]
            [form] = rng.choices(forms, [form.weight * taste[form.form] for form in forms])
            taste[form.form] /= 1 if asked else 2
            size = rng.sample(rng.choice(form.sizes), 2)
            shapes.append(FORMS[form.form](rng, *size))
        return shapes

    def crossings(self, length: int, axis: int, rooms: int, rng: Random) -> list[ChamberShape]:
        """Chambers for a rift of about this length, which lies across `axis`. They are a few of so many `rooms`."""
        count = max(2, min(round(length / CROSSING[0]) - (length > 5 * CROSSING[0]), rooms // 2, length // 9))
        each, [rift] = min(CROSSING[0], (length - 2) // count), rng.choices(list(RIFTS), list(RIFTS.values()))
        size = (each, CROSSING[1]) if axis else (CROSSING[1], each)
        return [with_rift(FORMS["plain"](rng, *size), rift, axis, rng.randint(2, each - 4)) for _ in range(count)]

    def vaults(self, rng: Random) -> list[ChamberShape]:
        """Shapes for a vault, the best first."""
        return [FORMS["octagon"](rng, 5, 5), FORMS["plain"](rng, 4, 4)]

    def dens(self, count: int, size_class: str, rng: Random) -> list[ChamberShape]:
        return self.chambers([size_class] * count, 0, rng)

    def can_dig(self, cells: Collection[Cell], doorways: list[Site]) -> bool:
        """Whether there are pieces of the right kinds for a corridor."""
        return True

    def stairs_within(self, length: int) -> int:
        """How much of a flight of this length can be stairs. The rest is a passage."""
        return length

    def build(self, plan: Plan) -> None:
        """Take what a finished plan's floors and walls need."""

    def hang(self, level: Level) -> None:
        """Take its doors."""

    def has(self, shows: str, cells: Collection[Cell]) -> bool:
        """Whether terrain or a prop can be shown on these cells."""
        return True

    def lay(self, shows: str, cells: Collection[Cell], facing: Compass | None = None) -> None:
        """Take what that needs."""

    def used(self) -> tuple[SetPiece, ...]:
        return ()

    def chores(self) -> int:
        """The pieces to lay from a box, and the flaps to clip up."""
        flaps = {piece.label: len(piece.doorways) for piece in self.used()}
        return sum(1 + flaps[at.label] - len(at.down) for at in self.placements)


class BoxedPieces(PrintedTiles):
    """Only the pieces in the box, and each of them once."""

    def __init__(self, box: PieceBox) -> None:
        super().__init__()
        self.box, self.left = box, box.counts()
        self.step, self.doors = box.step, box.count("door")
        self.stair_lengths = box.flight_lengths
        self._set_aside: Counter[SetPiece] = Counter()
        self._stairs_left = box.counts()
        self._spare_rooms: list[ChamberShape] = []

    def chambers(self, size_classes: Sequence[str], room_each: float, rng: Random) -> list[ChamberShape]:
        count, rooms = len(size_classes), Counter(self.box.whole_rooms) - self._set_aside
        offered = [room_shape(piece, rng.choice(TURNS)) for piece in rooms.elements()]
        offered += rng.choices(self.box.built_rooms, k=2 * count) if self.box.built_rooms else []
        rng.shuffle(offered)
        picked, spare = sorted(offered[:count], key=_size), sorted(offered[count:], key=_size)
        if len(picked) < count:
            raise DeadEnd("too few rooms")
        # On a small table, the largest but the hub give way to smaller ones.
        while (
            spare
            and _size(spare[0]) < _size(picked[-2])
            and sum(map(_size, picked)) > CHAMBER_SHARE * room_each * count
        ):
            picked[-2], spare[0] = spare[0], picked[-2]
            picked.sort(key=_size)
            spare.sort(key=_size)
        self._spare_rooms = spare
        return picked

    def crossings(self, length: int, axis: int, rooms: int, rng: Random) -> list[ChamberShape]:
        if not self.box.crossings:
            raise DeadEnd("the box has no pieces for a rift")
        piece, rift = rng.choice(self.box.crossings)
        self._set_aside[piece] = 2
        shape = room_shape(piece, 0 if (piece.height > piece.width) == bool(axis) else 90)
        shapes = [with_rift(shape, rift, axis, rng.choice((0, 2))) for _ in range(2)]
        # Where no bridge is left, the floor itself leads across.
        bridges = sum(count for piece, count in self.box.stock if piece.shows == "bridge")
        return [shape if n < bridges else replace(shape, bridge=frozenset()) for n, shape in enumerate(shapes)]

    def stairs_within(self, length: int) -> int:
        for steps in range(length, 0, -1):
            if steps in self.box.stair_lengths and (pieces := self.box.stairs(steps, self._stairs_left)):
                self._stairs_left.subtract(piece.label for piece in pieces)
                return steps
        raise DeadEnd("the box has no stairs left")

    def vaults(self, rng: Random) -> list[ChamberShape]:
        return self._spare_rooms[:3]

    def dens(self, count: int, size_class: str, rng: Random) -> list[ChamberShape]:
        if len(self._spare_rooms) < count:
            raise DeadEnd("too few rooms")
        dens, self._spare_rooms = self._spare_rooms[:count], self._spare_rooms[count:]
        return dens

    def can_dig(self, cells: Collection[Cell], doorways: list[Site]) -> bool:
        return bool(self.box.cover("corridor", cells, {pair for site in doorways for pair in site.edges}, self.left))

    def build(self, plan: Plan) -> None:
        gaps = {pair for way in plan.doorways for pair in way.site.edges}
        for room in plan.rooms:
            drawn = room.shape.form if room.shape and (room.shape.outline or room.shape.pillars) else "plain"
            self._take(self.box.cover(room.kind, room.cells, gaps, self.left, drawn), f"the {room.kind} spaces")
            self._lay_rift(room)

    def _lay_rift(self, room: Room) -> None:
        if shape := room.shape:
            facing: Compass = "south" if shape.height > shape.width else "west"
            # A piece that is as long as the whole rift has the bridge laid on top.
            short = not shape.bridge or self.has(shape.rift, room.at(shape.gulf))
            rift = shape.gulf if short else shape.gulf | shape.bridge
            for shows, cells in ((shape.rift, rift), ("bridge", shape.bridge)):
                if cells:
                    self.lay(shows, room.at(cells), facing)

    def hang(self, level: Level) -> None:
        for link in level.links:
            if link.kind == "door":
                doors = [piece for piece, _ in self.box.stock if piece.kind == "door" and self.left[piece.label]]
                (x, y), (beyond, _) = min(link.edges)
                self._take([SetPlacement(door.label, x, y, 90 * (beyond - x)) for door in doors[:1]], "a door")

    def has(self, shows: str, cells: Collection[Cell]) -> bool:
        return bool(self.box.overlay(shows, cells, self.left))

    def lay(self, shows: str, cells: Collection[Cell], facing: Compass | None = None) -> None:
        square = {piece.label for piece, _ in self.box.stock if piece.width == piece.height}
        laid = self.box.overlay(shows, cells, self.left) or []
        for index, at in enumerate(laid if facing else ()):
            if at.label in square or at.turn % 180 == _TURNS[facing] % 180:
                laid[index] = SetPlacement(at.label, at.x, at.y, _TURNS[facing])
        self._take(laid, shows)

    def _take(self, placements: list[SetPlacement] | None, what: str) -> None:
        if not placements:
            raise DeadEnd(f"the box has no pieces left for {what}")
        self.placements += placements
        self.left.subtract(placement.label for placement in placements)

    def used(self) -> tuple[SetPiece, ...]:
        return tuple(piece for piece, count in self.box.stock if self.left[piece.label] < count)


def _size(shape: ChamberShape) -> int:
    return len(shape.cells)
