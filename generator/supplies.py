"""What an attempt builds with: fresh paper, of which there is no end, or what is left in a box."""

import math
from collections.abc import Collection
from functools import cache
from random import Random

from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.generator.box import STAIR_LENGTHS, PieceBox, room_shape
from delvekit.generator.plan import Plan, Site, shape_sites
from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.model import Cell, Compass, SetPiece, SetPlacement
from delvekit.layouts.pieces import TURNS
from delvekit.layouts.shapes import FORMS, ChamberShape

CHAMBER_SHARE = 0.3  # of the ground, when chambers come from a box
_TURNS: dict[Compass | None, int] = {"south": 0, "west": 90, "north": 180, "east": 270}


class _Form(Struct):
    form: str
    weight: float
    sizes: list[tuple[int, int]]


@cache
def _forms() -> dict[str, list[_Form]]:
    return read_template("chambers.toml", dict[str, list[_Form]])


class PrintedTiles:
    """Tiles are printed for the dungeon, so anything can be had."""

    step = 1  # chambers and bends lie on multiples of this
    stair_lengths: tuple[int, ...] = STAIR_LENGTHS
    doors = math.inf

    def __init__(self) -> None:
        self.placements: list[SetPlacement] = []

    def chambers(self, count: int, room_each: float, rng: Random) -> list[ChamberShape]:
        """Shapes for the chambers, roughly from the smallest to the largest, and last the hub."""
        # With the hub, a quarter at least have a special form.
        large, more = math.ceil((count + 1) / 4) - 1, rng.randint(0, 1 + (count - 1) // 10)
        if room_each > 100:
            large += more
        small = round((count - 1 - large) * (1 - min(0.55, max(0, room_each - 78) / 50)))
        roomier = ["large"] * large + ["middling"] * (count - 1 - large - small)
        classes = ["small" if room_each > 80 else "cramped"] * small + rng.sample(roomier, len(roomier))
        taste = {name: rng.uniform(0.2, 1) for name in FORMS}  # each dungeon has its builders' habits
        shapes = []
        for size_class in [*classes, "hub" if room_each > 88 else "large"]:
            forms = _forms()[size_class]
            [form] = rng.choices(forms, [form.weight * taste[form.form] for form in forms])
            taste[form.form] /= 2
            size = rng.sample(rng.choice(form.sizes), 2)
            shape = FORMS[form.form](rng, *size)
            while shape.form == "cave" and not shape_sites(shape):  # its wall is everywhere too far in for a doorway
                shape = FORMS["cave"](rng, *size)
            shapes.append(shape)
        return shapes

    def vaults(self, rng: Random) -> list[ChamberShape]:
        """Shapes for a vault, the best first."""
        return [FORMS["octagon"](rng, 5, 5), FORMS["plain"](rng, 4, 4)]

    def can_dig(self, cells: Collection[Cell], doorways: list[Site]) -> bool:
        """Whether there are pieces of the right kinds for a corridor."""
        return True

    def build(self, plan: Plan) -> None:
        """Take what a finished plan's floors, walls and doors need."""

    def has(self, shows: str, cells: Collection[Cell]) -> bool:
        """Whether terrain or a prop can be shown on these cells."""
        return True

    def lay(self, shows: str, cells: Collection[Cell], facing: Compass | None = None) -> None:
        """Take what that needs."""

    def used(self) -> tuple[SetPiece, ...]:
        return ()


class BoxedPieces(PrintedTiles):
    """Only the pieces in the box, and each of them once."""

    def __init__(self, box: PieceBox) -> None:
        super().__init__()
        self.box, self.left = box, box.counts()
        self.step, self.stair_lengths, self.doors = box.step, box.stair_lengths, box.count("door")
        self._spare_rooms: list[ChamberShape] = []

    def chambers(self, count: int, room_each: float, rng: Random) -> list[ChamberShape]:
        offered = [room_shape(piece, rng.choice(TURNS)) for piece in self.box.whole_rooms]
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

    def vaults(self, rng: Random) -> list[ChamberShape]:
        return self._spare_rooms[:3]

    def can_dig(self, cells: Collection[Cell], doorways: list[Site]) -> bool:
        return bool(self.box.cover("corridor", cells, {pair for site in doorways for pair in site.edges}, self.left))

    def build(self, plan: Plan) -> None:
        gaps = {pair for way in plan.doorways for pair in way.site.edges}
        for room in plan.rooms:
            drawn = room.shape.form if room.shape and (room.shape.outline or room.shape.pillars) else "plain"
            self._take(self.box.cover(room.kind, room.cells, gaps, self.left, drawn), f"the {room.kind} spaces")
        for way in plan.doorways:
            if way.kind == "door":
                doors = [piece for piece, _ in self.box.stock if piece.kind == "door" and self.left[piece.label]]
                x, y = min(way.site.row(0) + way.site.row(1))
                self._take([SetPlacement(door.label, x, y, 90 * abs(way.site.dx)) for door in doors[:1]], "a door")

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
