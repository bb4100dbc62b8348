"""A grid of characters with a legend, for roguelike engines.

Their walls fill a cell and ours are thin, so the grid is twice as fine: squares fall on odd columns and rows, and the
edges and corners between them on the even ones.
"""

from collections.abc import Iterator
from typing import NamedTuple

from delvekit.exchange.exits import exits_from
from delvekit.exchange.options import MARK, ExportOptions
from delvekit.layouts.geometry import wall_edges
from delvekit.layouts.grid import bounds, neighbours
from delvekit.layouts.model import Cell, Dungeon, Level, LinkKind, Marker, Terrain


class Sign(NamedTuple):
    character: str
    movement: str  # "free", "blocked", or "shut" for what can be opened
    sight: str  # "clear" or "opaque"
    meaning: str


_WALL = Sign("#", "blocked", "opaque", "wall or rock")
_FLOOR = Sign(".", "free", "clear", "floor")
DOOR_SIGNS: dict[LinkKind, Sign] = {
    "door": Sign("+", "shut", "opaque", "door"),
    "portcullis": Sign("H", "shut", "opaque", "portcullis"),
    "secret": Sign("S", "shut", "opaque", "secret door"),
}
TERRAIN_SIGNS = {
    "rock": _WALL,
    "pillar": Sign("O", "blocked", "opaque", "pillar"),
    "deep-water": Sign("W", "blocked", "clear", "deep water"),
    "lava": Sign("L", "blocked", "clear", "lava"),
    "chasm": Sign(":", "blocked", "clear", "chasm"),
    "shallow-water": Sign("~", "free", "clear", "shallow water"),
    "bridge": Sign("=", "free", "clear", "bridge"),
}
_COVERING = Sign('"', "free", "clear", "carpet, mosaic or other ground")
_LOW = Sign("%", "blocked", "clear", "furniture or other low obstacle")
_TALL = Sign("X", "blocked", "opaque", "tall obstacle")
_SCENERY = Sign(",", "free", "clear", "scenery")
_MARKERS = {
    kind: Sign(character, "free", "clear", kind)
    for kind, character in {
        "entrance": "<",
        "stairs": ">",
        "encounter": "E",
        "chest": "$",
        "special": "_",
        "objective": "*",
        "portal": "P",
        "trap": "^",
        "feature": "&",
    }.items()
}
# In the legend's order. Where two blocked squares meet, the earlier sign fills the edge.
SIGNS = tuple(
    dict.fromkeys(
        (
            _WALL,
            _FLOOR,
            *DOOR_SIGNS.values(),
            *TERRAIN_SIGNS.values(),
            _COVERING,
            _TALL,
            _LOW,
            _SCENERY,
            *_MARKERS.values(),
        )
    )
)


def level_files(dungeon: Dungeon, level: Level, options: ExportOptions) -> dict[str, bytes]:
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    signs = _signs(level)
    rows = [[signs.get((x, y), _WALL) for x in range(2 * left, 2 * right + 1)] for y in range(2 * top, 2 * bottom + 1)]
    used = {sign for row in rows for sign in row}
    sections = [
        ["".join(sign.character for sign in row) for row in rows],
        [
            f"Name: {dungeon.name}",
            f"Size: {len(rows[0])} {len(rows)}",
            f"Origin: {left} {top}",
            f"{MARK}. Square (x, y) is at column 2 * (x - {left}) + 1 and row 2 * (y - {top}) + 1, counting from 0.",
        ],
        ["Legend: character, movement, sight, meaning"]
        + [f"{sign.character} {sign.movement:7} {sign.sight:6} {sign.meaning}" for sign in SIGNS if sign in used],
        ["Markers: column, row, kind, number, shown or hidden, name", *_marker_lines(level, left, top)],
    ]
    if exits := list(_exit_lines(dungeon, level, left, top)):
        sections.append(
            ["Exits: column, row, level reached, x and y of the square there, shown or hidden, kind", *exits]
        )
    return {f"{options.stem}.txt": ("\n\n".join(map("\n".join, sections)) + "\n").encode()}


def _marker_lines(level: Level, left: int, top: int) -> Iterator[str]:
    for marker in level.markers:
        x, y = min(marker.cells)
        seen = "hidden" if marker.host_only else "shown"
        place = f"{2 * (x - left) + 1:<3} {2 * (y - top) + 1:<3}"
        yield f"{place} {marker.kind:9} {marker.number or '-':<2} {seen:6} {marker.name}".rstrip()


def _exit_lines(dungeon: Dungeon, level: Level, left: int, top: int) -> Iterator[str]:
    for link, number in exits_from(dungeon, level):
        (x, y), (to_x, to_y), seen = link.from_cell, link.to_cell, "hidden" if link.hidden else "shown"
        yield f"{2 * (x - left) + 1:<3} {2 * (y - top) + 1:<3} {number} {to_x:<3} {to_y:<3} {seen:6} {link.kind}"


def _signs(level: Level) -> dict[Cell, Sign]:
    """What is not solid rock, by twice the dungeon's coordinates."""
    squares = {(2 * x + 1, 2 * y + 1): sign for (x, y), sign in _ground(level).items()}
    edges = {}
    for x, y in squares:
        for across, down in ((1, 0), (0, 1)):
            if beyond := squares.get((x + 2 * across, y + 2 * down)):
                edges[x + across, y + down] = _between([squares[x, y], beyond])
    edges |= {(ax + bx + 1, ay + by + 1): _WALL for (ax, ay), (bx, by) in wall_edges(level)}
    for link in level.links:
        if link.kind in DOOR_SIGNS:
            edges |= {(ax + bx + 1, ay + by + 1): DOOR_SIGNS[link.kind] for (ax, ay), (bx, by) in link.edges}
    corners = {
        (x + 1, y + 1): _corner([edges.get(side, _WALL) for side in neighbours((x + 1, y + 1))]) for x, y in squares
    }
    for marker in level.markers:
        for x, y in marker.cells:
            under = squares[2 * x + 1, 2 * y + 1]
            # A marker never hides an obstacle, and mere scenery hides nothing.
            if under == _FLOOR or (under.movement == "free" and marker.kind in _MARKERS):
                squares[2 * x + 1, 2 * y + 1] = _MARKERS.get(marker.kind, _SCENERY)
    return squares | edges | corners


def _ground(level: Level) -> dict[Cell, Sign]:
    ground = {cell: _FLOOR for space in level.spaces for cell in space.cells}
    areas = [(_terrain_sign(area), area.cells) for area in level.terrain]
    areas += [(_obstacle_sign(marker), marker.cells) for marker in level.markers if marker.blocks]
    # Where areas overlap, the one that stops the most comes last.
    for sign, cells in sorted(areas, key=lambda area: (area[0].movement != "free", area[0].sight != "clear")):
        ground |= dict.fromkeys(cells, sign)
    return ground


def _obstacle_sign(thing: Marker | Terrain) -> Sign:
    return _TALL if thing.opaque else _LOW


def _terrain_sign(area: Terrain) -> Sign:
    """A file may give any kind any effect, and the legend must stay true."""
    plain = _COVERING if area.passable else _obstacle_sign(area)
    named = TERRAIN_SIGNS.get(area.kind, plain)
    return named if (named.movement, named.sight) == (plain.movement, plain.sight) else plain


def _between(sides: list[Sign]) -> Sign:
    """An obstacle takes in its edges and corners, or a walker could slip between two that touch."""
    if obstacles := [sign for sign in sides if sign.movement != "free"]:
        return min(obstacles, key=SIGNS.index)
    return sides[0] if len(set(sides)) == 1 else _FLOOR


def _corner(sides: list[Sign]) -> Sign:
    """From the edges to the north, east, south and west. A wide door runs on through the corners along it."""
    if not any(sign.movement == "shut" for sign in sides):
        return _between(sides)
    for along, across in ((sides[::2], sides[1::2]), (sides[1::2], sides[::2])):
        if along[0] == along[1] and all(sign.movement == "free" for sign in across):
            return along[0]
    return _WALL
