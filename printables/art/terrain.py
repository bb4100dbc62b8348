"""Terrain, as patches that each lie in one room, and their drawings."""

from collections.abc import Iterator
from functools import lru_cache

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.grid import SIDES, block, bounds, flood, neighbours
from delvekit.layouts.model import Cell, Level, Space
from delvekit.printables.art.coverings import bridge, carpet, mosaic
from delvekit.printables.art.hazards import HAZARDS
from delvekit.printables.art.pen import Pen
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme


class Patch(Struct, frozen=True):
    """Touching squares of one kind of terrain."""

    kind: str
    passable: bool
    cells: tuple[Cell, ...]
    room: str = ""
    hidden: tuple[Cell, ...] = ()  # where a hazard runs on under a wall or a bridge
    crosses: str = ""  # the hazard under a bridge
    eastward: bool = False  # whether a bridge or a carpet runs from west to east

    @property
    def under_grid(self) -> bool:
        """Whether the joints of the floor show through it."""
        return self.kind == "shallow-water" or (self.passable and self.kind not in ("bridge", "carpet", "mosaic"))


def patches_of(level: Level) -> list[Patch]:
    """All terrain but rock and pillars, in the order in which it is drawn."""
    kinds = {cell: (area.kind, area.passable) for area in level.terrain for cell in area.cells}
    patches = [patch for space in level.spaces for patch in _patches_in(space, kinds)]
    return sorted(patches, key=lambda patch: patch.kind == "bridge")


def _patches_in(space: Space, terrain: dict[Cell, tuple[str, bool]]) -> Iterator[Patch]:
    kinds = {cell: terrain[cell][0] if cell in terrain else "" for cell in space.cells}
    kinds = {cell: kind for cell, kind in kinds.items() if kind != "rock"}
    todo = {cell for cell, kind in kinds.items() if kind not in ("", "pillar")}
    while todo:
        kind, passable = terrain[first := min(todo)]
        spans = ("bridge", "pillar") if kind in HAZARDS else ()
        joined = flood([first], {cell for cell, other in kinds.items() if other == kind or other in spans})
        cells = tuple(sorted(cell for cell in joined if kinds[cell] == kind))
        todo.difference_update(cells)
        left, top, right, bottom = bounds(cells)
        if kind in HAZARDS:
            hidden = (joined | _beyond(joined, kinds)).difference(cells)
            yield Patch(kind, passable, cells, space.id, tuple(sorted(hidden)))
        elif kind == "bridge" and (
            gaps := [(at, to) for at in cells for to in neighbours(at) if kinds.get(to) in HAZARDS]
        ):
            eastward = 2 * sum(at[0] == to[0] for at, to in gaps) > len(gaps)
            yield Patch(kind, passable, cells, space.id, crosses=kinds[gaps[0][1]], eastward=eastward)
        else:
            yield Patch(kind, passable, cells, space.id, eastward=right - left > bottom - top)


def _beyond(cells: set[Cell], room: dict[Cell, str]) -> set[Cell]:
    """The squares behind the walls that a hazard touches, so that it has no shore there."""
    steps = [(x, y, u, v) for x, y in cells for u, v in SIDES if (x + u, y + v) not in room]
    beyond = {(x + u * far, y + v * far) for x, y, u, v in steps for far in (1, 2)}
    corners = {
        other for cell in beyond for other in neighbours(cell) if len(beyond.intersection(neighbours(other))) > 1
    }
    return (beyond | corners).difference(room)


def terrain_layer(patches: list[Patch], floors: dict[str, BaseGeometry], theme: Theme, *, small: bool) -> Picture:
    """Patches in table coordinates, each kept within its room's walls."""
    layer = Picture()
    for patch in patches:
        layer.place(patch_picture(patch, theme, small), clip=Path().geometry(floors[patch.room]))
    return layer


@lru_cache(maxsize=256)
def patch_picture(patch: Patch, theme: Theme, small: bool) -> Picture:
    left, top, right, bottom = bounds(patch.cells)
    pen = Pen(theme, left * 1009 + top, small=small, faint=patch.kind in ("carpet", "mosaic"))
    width, height = (bottom - top, right - left) if patch.eastward else (right - left, bottom - top)
    if patch.kind in HAZARDS:
        cells = (*patch.cells, *patch.hidden)
        HAZARDS[patch.kind](pen, cell_shape(cells), cells)
        return pen.picture
    if patch.kind == "bridge":
        bridge(pen, width, height, stone=patch.crosses == "lava")
    elif patch.kind in ("carpet", "mosaic"):
        (carpet if patch.kind == "carpet" else mosaic)(pen, width, height)
    else:
        _plain(pen, patch)
        return pen.picture
    laid, picture = Picture(), Picture(shared=True)
    laid.place(pen.picture, right if patch.eastward else left, top, turn=90 if patch.eastward else 0)
    picture.place(laid, clip=Path().geometry(cell_shape(patch.cells).buffer(0.14, join_style="mitre")))
    return picture


def _plain(pen: Pen, patch: Patch) -> None:
    """Terrain with no drawing of its own: tinted, and crossed out if nobody can stand there."""
    outline, crosses = Path().geometry(shapely.buffer(cell_shape(patch.cells), -0.05)), Path()
    (pen.part if patch.passable else pen.body)(outline, pen.pale(pen.art.shadow, 0.4))
    for x, y in () if patch.passable else patch.cells:
        crosses.segment(x + 0.1, y + 0.1, x + 0.9, y + 0.9).segment(x + 0.1, y + 0.9, x + 0.9, y + 0.1)
    pen.line(crosses)


def sample_patches(kind: str, passable: bool) -> list[Patch]:
    """A little of some terrain, to fill two squares by one from the origin."""
    cells = tuple(block(0, 0, 2, 1))
    if kind != "bridge":
        return [Patch(kind, passable, cells)]
    gap = Patch("deep-water", False, tuple(block(0, -1, 2, 3)))
    return [gap, Patch(kind, True, cells, eastward=True)]
