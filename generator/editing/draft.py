"""A level while one operation changes it."""

from collections.abc import Collection, Iterable
from copy import copy
from itertools import count
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import fault
from delvekit.basics.spelling import spelt_as
from delvekit.generator.plan import Site, label_for, wall_sites
from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.grid import block
from delvekit.layouts.model import Cell, Dungeon, Level, Link, LinkKind, Marker, Space, SpaceKind
from delvekit.layouts.routes import blocked_cells
from delvekit.layouts.shapes import outer_wall

_LEAST_DEPTH = 0.2  # of a doorway's squares inside a curved wall


class Move(NamedTuple):
    """Something that was changed for the host. A door that is hung or opened has the same `start` and `end`."""

    words: str
    start: Cell
    end: Cell


def cannot(words: str, place: Cell | None = None) -> DelvekitError:
    return DelvekitError.of(fault("conflict", words[0].upper() + words[1:], place))


class Draft:
    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon, level = dungeon, dungeon.levels[0]
        self.remarks: list[str] = []
        self.moves: list[Move] = []
        self.load(level)

    def load(self, level: Level) -> None:
        self.spaces = {space.id: space for space in level.spaces}
        self.id_at = {cell: space.id for space in level.spaces for cell in space.cells}
        self.links, self.terrain, self.markers = list(level.links), list(level.terrain), list(level.markers)

    def level(self) -> Level:
        parts = tuple(self.spaces.values()), tuple(self.links), tuple(self.terrain), tuple(self.markers)
        return replace(
            self.dungeon.levels[0], **dict(zip(("spaces", "links", "terrain", "markers"), parts, strict=True))
        )

    def trial(self) -> "Draft":
        """A copy to try something on."""
        other = copy(self)
        other.remarks, other.moves = [*self.remarks], [*self.moves]
        other.load(self.level())
        return other

    def space(self, name: str) -> Space:
        if not (found := name if name in self.spaces else spelt_as(name, list(self.spaces))):
            raise cannot(f"There is no room {name[:20]!r}.")
        return self.spaces[found]

    def space_at(self, cell: Cell) -> Space | None:
        return self.spaces.get(self.id_at.get(cell, ""))

    def marker_at(self, cell: Cell) -> Marker:
        """Any square of a flight of stairs stands for its entrance."""
        space = self.space_at(cell)
        near = space.cells if space and space.kind == "entry" else ()
        found = [m for m in self.markers if cell in m.cells or (m.kind == "entrance" and m.cells[0] in near)]
        if not found:
            raise cannot("There is no token or furniture on that square.", cell)
        return found[0]

    def on_table(self, cells: Iterable[Cell]) -> bool:
        return all(0 <= x < self.dungeon.table.width and 0 <= y < self.dungeon.table.height for x, y in cells)

    def is_rock(self, cells: Collection[Cell]) -> bool:
        return self.on_table(cells) and self.id_at.keys().isdisjoint(cells)

    def rectangle(self, corner: Cell, opposite: Cell) -> list[Cell]:
        if not self.on_table((corner, opposite)):
            raise cannot("That would hang off the table. Keep to the grid, or choose a larger table.")
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
        return block(left, top, right - left + 1, bottom - top + 1)

    def put(self, space: Space) -> Space:
        """A new space, or a changed one."""
        for cell in self.spaces[space.id].cells if space.id in self.spaces else ():
            if self.id_at.get(cell) == space.id:
                del self.id_at[cell]
        self.spaces[space.id] = space
        self.id_at.update(dict.fromkeys(space.cells, space.id))
        return space

    def dig(self, kind: SpaceKind, cells: Iterable[Cell]) -> Space:
        label = next(label for index in count() if (label := label_for(kind, index)) not in self.spaces)
        return self.put(Space(label, kind, tuple(sorted(set(cells)))))

    def fill(self, space: Space) -> None:
        """Turn a space to rock. Its tokens are left for `settle`, which may find them a place."""
        for link in self.links_of(space):
            self.links.remove(link)
        self.clear_ground(space.cells)
        self.markers = [m for m in self.markers if m.kind != "entrance" or m.cells[0] not in space.cells]
        for cell in space.cells:
            del self.id_at[cell]
        del self.spaces[space.id]

    def clear_ground(self, cells: Iterable[Cell]) -> None:
        gone = set(cells)
        areas = (replace(area, cells=tuple(cell for cell in area.cells if cell not in gone)) for area in self.terrain)
        self.terrain = [area for area in areas if area.cells]

    def links_of(self, space: Space) -> list[Link]:
        return [link for link in self.links if space.id in self.sides(link)]

    def sides(self, link: Link) -> list[str]:
        return [self.id_at.get(cell, "") for cell in link.edges[0]]

    def site_of(self, link: Link, space_id: str) -> Site:
        """A doorway's first two squares, seen from one side."""
        near, far = min(link.edges)
        (x, y), (u, v) = (near, far) if self.id_at[near] == space_id else (far, near)
        return Site(x, y, u - x, v - y)

    def free_sites(self, space: Space) -> dict[Site, float]:
        """Where a new doorway could go, and how poor a place each is."""
        cells = set(space.cells)
        free = cells - blocked_cells(self.level())
        if space.outline:
            wall = shapely.Polygon(space.outline).buffer(-_LEAST_DEPTH)
            free = {(x, y) for x, y in free if shapely.contains_xy(wall, x + 0.5, y + 0.5)}
        used = {frozenset(between) for link in self.links for between in link.edges}
        return {
            site: cost for site, cost in wall_sites(cells, free).items() if used.isdisjoint(map(frozenset, site.edges))
        }

    def open_doorway(self, site: Site, kind: LinkKind = "open") -> None:
        self.links.append(Link(kind, site.edges))
        self.open_out([*site.row(0), *site.row(1)])

    def open_out(self, cells: Collection[Cell]) -> None:
        """Cut back any curved wall that runs over these squares."""
        for name in dict.fromkeys(self.id_at[cell] for cell in cells):
            if (space := self.spaces[name]).outline:
                inside = [cell for cell in cells if self.id_at[cell] == name]
                ring = outer_wall([shapely.Polygon(space.outline), *shapely.get_parts(cell_shape(inside))])
                corners = np.round(shapely.get_coordinates(ring)[:-1], 2).tolist()
                self.spaces[name] = replace(space, outline=tuple((x, y) for x, y in corners))
