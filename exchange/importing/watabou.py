"""The JSON of Watabou's One Page Dungeon: rectangles round an origin at the way in, so often negative."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from delvekit.exchange.importing.sketch import LONGEST_SIDE, MOST_FLOOR, ROUND, ImportedMap, MapArea, stretches, within
from delvekit.layouts.grid import block, edge
from delvekit.layouts.model import Coordinate, Length, LinkKind

# The other types are openings: 0 is plain and 2 is narrow.
_DOORS: dict[int, LinkKind] = {1: "door", 4: "portcullis", 5: "door", 6: "secret", 7: "door"}
_STEPS = (3, 8, 9)  # the way in, the way down, and steps between rooms


class _Point(Struct):
    x: Length
    y: Length


class _WatabouSquare(Struct):
    x: Coordinate
    y: Coordinate


class _Rect(_WatabouSquare):
    w: Annotated[int, Meta(ge=1)]
    h: Annotated[int, Meta(ge=1)]
    rotunda: bool = False


class _WatabouDoor(_WatabouSquare):
    dir: _WatabouSquare
    type: int = 0


class _Note(Struct):
    text: str
    pos: _Point


class WatabouFile(Struct):
    rects: list[_Rect]
    title: str | None = None
    story: str | None = None
    doors: list[_WatabouDoor] = []
    notes: list[_Note] = []
    columns: list[_Point] = []
    water: list[_WatabouSquare] = []


def watabou_sketch(file: WatabouFile) -> ImportedMap:
    within(max((max(rect.w, rect.h) for rect in file.rects), default=0), LONGEST_SIDE, "squares along one side")
    within(sum(rect.w * rect.h for rect in file.rects), MOST_FLOOR, "squares of floor")
    rects = [(rect, set(block(rect.x, rect.y, rect.w, rect.h))) for rect in file.rects]
    doorways = {(door.x, door.y) for door in file.doors}
    sketch = ImportedMap("watabou", file.title or "", file.story or "", doorways.union(*(cells for _, cells in rects)))

    # Rectangles that overlap or touch have no wall between them, and so are one room.
    indoors = {cell for rect, cells in rects if min(rect.w, rect.h) > 1 for cell in cells} - doorways
    rotundas = [cells for rect, cells in rects if rect.rotunda]
    sketch.areas = [MapArea(cells, corners=ROUND if cells in rotundas else None) for cells in stretches(indoors)]
    steps = {(door.x, door.y) for door in file.doors if door.type in _STEPS}
    sketch.areas += [MapArea({cell}, "corridor", purpose="stairs") for cell in sorted(steps)]

    for door in file.doors:
        if door.type in _DOORS and abs(door.dir.x) + abs(door.dir.y) == 1:
            # `dir` leads away from the entrance. A secret door is flush with the wall that one meets first.
            sides = [(door.x + way * door.dir.x, door.y + way * door.dir.y) for way in (-1, 1)]
            sides = [side for side in sides if side in sketch.floor]
            if _DOORS[door.type] != "secret":
                sides.sort(key=lambda side: side not in indoors)
            sketch.doors.update((edge((door.x, door.y), side), _DOORS[door.type]) for side in sides[:1])
    sketch.pillars = [(column.x, column.y) for column in file.columns]
    sketch.ground = {(square.x, square.y): "shallow-water" for square in file.water}
    sketch.notes = [((math.floor(note.pos.x), math.floor(note.pos.y)), note.text) for note in file.notes]
    return sketch
