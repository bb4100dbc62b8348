"""The JSON of donjon's dungeon generators: a grid of bit masks, and a list of rooms."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, get_args

from msgspec import Struct, field

from delvekit.exchange.importing.caves import cave_areas
from delvekit.exchange.importing.sketch import (
    LONGEST_SIDE,
    MOST_FLOOR,
    ROUND,
    ImportedMap,
    MapArea,
    sentence,
    stretches,
    within,
)
from delvekit.layouts.grid import SIDES, edge, neighbours
from delvekit.layouts.model import Cell, Compass, LinkKind

_ROOM, _CORRIDOR, _STAIRS = 0x2, 0x4, 0xC00000
_ROOM_ID, _ROOM_SHIFT = 0xFFC0, 6
# Locked and trapped doors are doors; their room's note tells the rest. An arch is only an opening.
_DOORS: dict[int, LinkKind] = {0x100000: "secret", 0x200000: "portcullis", 0xE0000: "door"}
_WAYS: dict[Compass, Cell] = dict(zip(get_args(Compass), SIDES, strict=True))
_DETAILS = {"room_features": "", "trap": "Trap: ", "monster": "Monsters: ", "hidden_treasure": "Hidden: "}


class _DonjonSquare(Struct):
    row: int
    col: int


class _Egress(_DonjonSquare):
    dir: Compass


class _DonjonDoor(Struct):
    type: str = ""
    desc: str | None = None
    trap: Any = None
    secret: Any = None


class _Contents(Struct):
    summary: str | None = None
    detail: dict[str, Any] | None = None


class _Room(Struct):
    id: int
    shape: str | None = None
    polygon: int | None = None
    contents: _Contents | None = None
    doors: dict[str, list[_DonjonDoor]] | None = None


class _Feature(Struct):
    detail: str = ""
    marks: list[_DonjonSquare] = []


class _Settings(Struct):
    name: str | None = None
    bleed: int | None = None
    dungeon_layout: str | None = None


class DonjonFile(Struct):
    cells: list[list[int]]
    rooms: list[_Room | None]
    settings: _Settings = field(default_factory=_Settings)
    details: dict[str, Any] | None = None
    egress: list[_Egress] | None = None
    corridor_features: dict[str, _Feature] | None = None


def donjon_sketch(file: DonjonFile) -> ImportedMap:
    # The grid has a margin of `bleed` on every side, which the marks of features count, and the ways out do not.
    bleed, height, width = file.settings.bleed or 0, len(file.cells), max(map(len, file.cells), default=0)
    within(max(width, height), 2 * LONGEST_SIDE, "squares along one side of its grid")
    bits = {(x, y): b for y, row in enumerate(file.cells) for x, b in enumerate(row) if b & (_ROOM | _CORRIDOR)}
    within(len(bits), MOST_FLOOR, "squares of floor")
    story = " ".join(_texts((file.details or {}).get("history")))
    sketch = ImportedMap("donjon", file.settings.name or "", story, set(bits))

    numbered: dict[int, set[Cell]] = defaultdict(set)
    for cell, mask in bits.items():
        if mask & _ROOM:
            numbered[(mask & _ROOM_ID) >> _ROOM_SHIFT].add(cell)
    rooms = {room.id: room for room in file.rooms if room}
    indoors = set[Cell]().union(*numbered.values())
    if (file.settings.dungeon_layout or "").strip().lower() == "cavernous":
        sketch.areas = cave_areas(sketch.floor, numbered)
    else:
        for number, cells in numbered.items():
            corners = _corners(rooms.get(number))
            sketch.areas += [MapArea(part, name=f"Room {number}", corners=corners) for part in stretches(cells)]
        steps = {cell for cell, mask in bits.items() if mask & _STAIRS}
        for way in file.egress or ():
            # Its passage runs on into the margin.
            (u, v), x, y = _WAYS[way.dir], way.col + bleed, way.row + bleed
            while (x + u, y + v) in bits:
                x, y = x + u, y + v
            steps.add((x, y))
        sketch.areas += [
            MapArea({cell}, "corridor", purpose="stairs") for cell in sorted(steps & bits.keys() - indoors)
        ]

    for cell, mask in bits.items():
        if kind := next((kind for bit, kind in _DOORS.items() if mask & bit), None):
            sides = sorted((side for side in neighbours(cell) if side in bits), key=lambda side: side not in indoors)
            sketch.doors.update((edge(cell, side), kind) for side in sides[:1])
    for number, cells in numbered.items():
        if number in rooms:
            sketch.notes += [(sorted(cells)[len(cells) // 2], text) for text in _room_notes(rooms[number])]
    for feature in (file.corridor_features or {}).values():
        sketch.notes += [((mark.col, mark.row), feature.detail) for mark in feature.marks]
    return sketch


def _corners(room: _Room | None) -> int | None:
    if room and room.shape == "polygon" and room.polygon and 3 <= room.polygon <= 24:
        return room.polygon
    return ROUND if room and room.shape == "circle" else None


def _texts(value: Any) -> list[str]:
    """A detail is a text or a list of them, in which two dashes stand for a rule."""
    parts = value if isinstance(value, list) else [value]
    return [sentence(part) for part in parts if isinstance(part, str) and part.strip("- ")]


def _room_notes(room: _Room) -> Iterator[str]:
    contents = room.contents or _Contents()
    detail = contents.detail or {}
    for key in {**_DETAILS, **detail}:
        if texts := _texts(detail.get(key)):
            yield _DETAILS.get(key, "") + " ".join(texts)
    if not detail and contents.summary and contents.summary != "Empty":
        yield contents.summary
    for side, doors in (room.doors or {}).items():
        for door in doors:
            if _texts([door.secret, door.trap]) or (door.desc and door.type in ("locked", "trapped", "secret")):
                yield " ".join([f"{side.capitalize()}:", *_texts([door.desc or door.type, door.secret, door.trap])])
