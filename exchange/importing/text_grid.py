"""A map as a grid of characters: our own export, one typed with # for rock, or one in Rogue's style."""

import re
from itertools import groupby

from delvekit.exchange.importing.rooms_from_floor import find_rooms, find_stairs, find_vaults
from delvekit.exchange.importing.sketch import LONGEST_SIDE, ImportedMap, Unusable, stretches, within
from delvekit.exchange.options import MARK
from delvekit.exchange.text import DOOR_SIGNS, SIGNS, TERRAIN_SIGNS
from delvekit.layouts.grid import block, edge, flood, neighbours
from delvekit.layouts.model import Cell, LinkKind

_DOORS: dict[str, LinkKind] = {sign.character: kind for kind, sign in DOOR_SIGNS.items()} | {"D": "door"}
_GROUND = {sign.character: kind for kind, sign in TERRAIN_SIGNS.items() if kind != "rock"}
_KNOWN = {sign.character for sign in SIGNS} | {*_DOORS, " ", "@"}
_PLAIN = {"#", ".", " ", "|", "-", *_DOORS, *_GROUND}
_LONGEST_LINE = 4 * LONGEST_SIDE + 1  # our export of a doubled map
_NAME = re.compile(r"(?im)^[ \t]*name[ \t]*:(.*)$")


def grid_sketch(text: str) -> ImportedMap:
    grid, first_line = _grid(text)
    name = _NAME.search(text)
    sketch = ImportedMap("text", name[1] if name else "", "", set())
    if MARK.lower() in text.lower():
        _require_known(grid, _KNOWN, first_line)
        squares = _read_our_own(sketch, grid)
    else:
        squares = grid
        _read_typed(sketch, grid, first_line)
        sketch.ground = _ground(grid)
        find_rooms(sketch)
    if things := sum(sign not in _PLAIN and sign != "<" for sign in squares.values()):
        sketch.remarks.append(f"Squares with furniture or tokens became plain floor: {things}.")
    return sketch


def _grid(text: str) -> tuple[dict[Cell, str], int]:
    """The first paragraph, and the number of its first line. A legend may follow it."""
    lines = enumerate((_NAME.sub("", line).rstrip() for line in text.splitlines()), 1)
    first, *others = [list(rows) for filled, rows in groupby(lines, lambda line: bool(line[1])) if filled]
    for rows in others:
        if len(rows) > 2 and all(re.fullmatch(r"[#.+|\- ]+", row) for _, row in rows[:2]):
            raise Unusable(f"has a second grid at line {rows[0][0]}. Keep one in a file, with no blank line in it.")
    within(max(len(first), *(len(row) for _, row in first)), _LONGEST_LINE, "characters along one side")
    return {(x, y): sign.upper() for y, (_, row) in enumerate(first) for x, sign in enumerate(row)}, first[0][0]


def _ground(squares: dict[Cell, str]) -> dict[Cell, str]:
    return {cell: _GROUND[sign] for cell, sign in squares.items() if sign in _GROUND}


def _place(cell: Cell, first_line: int) -> str:
    return f"line {cell[1] + first_line}, column {cell[0] + 1}"


def _require_known(grid: dict[Cell, str], known: set[str], first_line: int) -> None:
    for cell, sign in grid.items():
        if sign not in known:
            what = {"\t": "a tab", "\xa0": "a no-break space"}.get(sign, repr(sign))
            raise Unusable(f"has {what} at {_place(cell, first_line)}. Use # for rock, . for floor and + for a door.")


def _read_our_own(sketch: ImportedMap, grid: dict[Cell, str]) -> dict[Cell, str]:
    """Squares are on the odd columns and rows, and the edges between them on the even ones."""
    indent = min(x for (x, _), sign in grid.items() if sign != " ")
    grid = {(x - indent, y): sign for (x, y), sign in grid.items() if sign != " "}
    squares = {(x // 2, y // 2): sign for (x, y), sign in grid.items() if x % 2 and y % 2 and sign != "#"}
    sketch.floor, sketch.ground, sketch.wide = set(squares), _ground(squares), True
    for near in squares:
        for far in (far for far in neighbours(near)[1:3] if far in squares):
            sign = grid.get((near[0] + far[0] + 1, near[1] + far[1] + 1), "#")
            if sign == "#":
                sketch.walls.add((near, far))
            elif sign in _DOORS:
                sketch.doors[near, far] = _DOORS[sign]
    find_stairs(sketch, [cell for cell, sign in squares.items() if sign == "<"])
    find_rooms(sketch)
    find_vaults(sketch)
    return squares


def _read_typed(sketch: ImportedMap, grid: dict[Cell, str], first_line: int) -> None:
    dots = [cell for cell, sign in grid.items() if sign == "."]
    beside = [grid.get(side, " ") for cell in dots for side in neighbours(cell)]
    rogue = beside.count("|") + beside.count("-") > beside.count("#")
    _require_known(grid, _KNOWN | set("|-" if rogue else ""), first_line)
    solid = "|- " if rogue else "# "
    sketch.floor = {cell for cell, sign in grid.items() if sign not in solid and sign not in _DOORS}
    if not dots:  # blanks are the floor, where walls shut them in
        width, height = (max(cell[axis] for cell in grid) + 3 for axis in (0, 1))
        blanks = {cell for cell in block(-1, -1, width, height) if grid.get(cell, " ") == " "}
        sketch.floor |= blanks - flood([(-1, -1)], blanks)
    elif not rogue and (bare := [cell for cell in dots if any(grid.get(side) == " " for side in neighbours(cell))]):
        raise Unusable(
            f"has floor beside a blank at {_place(bare[0], first_line)}, so # could be either rock or passage. "
            "Put # all round the floor, or draw the rooms’ walls with | and -."
        )
    floor = set(sketch.floor)
    for sign, kind in _DOORS.items():
        cells = [cell for cell in grid if grid[cell] == sign]
        for leaves in [{cell} for cell in cells] if rogue else stretches(cells):
            if not _hang_door(sketch, floor, leaves, kind) and not rogue:  # in Rogue's style, + is also a corner
                sketch.remarks.append(f"The door at {_place(min(leaves), first_line)} leads nowhere, and was left out.")


def _hang_door(sketch: ImportedMap, floor: set[Cell], leaves: set[Cell], kind: LinkKind) -> bool:
    """A door fills its squares. It is hung on the side where there is more floor, which is the room's."""
    ways = [
        (u, v)
        for u, v in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if all((x + u, y + v) in floor and (x - u, y - v) in floor for x, y in leaves)
    ]
    if ways:
        x, y = min(leaves)
        u, v = max(ways, key=lambda way: len(floor.intersection(block(x + 2 * way[0] - 1, y + 2 * way[1] - 1, 3, 3))))
        sketch.floor |= leaves
        sketch.doors.update((edge((i, j), (i + u, j + v)), kind) for i, j in leaves)
    return bool(ways)
