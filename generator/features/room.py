"""One space while features are put in it, and the rule that they never shut a way."""

from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from delvekit.layouts.features import Opening, in_straight_reach, openings_of, prizes_of, rock_cells
from delvekit.layouts.geometry import clear_of_wall
from delvekit.layouts.grid import block, flood, neighbours
from delvekit.layouts.model import Cell, Level, Marker, Space
from delvekit.layouts.routes import blocked_cells

Cells = frozenset[Cell]


class FeatureRoom(Struct, frozen=True):
    space: Space
    openings: list[Opening]
    floor: Cells  # all but rock
    doorways: Cells
    lanes: Cells  # doorways, bridges and the squares that lead to them, which nothing may block
    free: Cells
    bare: Cells  # where a counter may yet lie
    gaps: Cells  # pits: they can be jumped, but are no way round anything
    visited: tuple[Cells, ...]  # the things that somebody must be able to stand beside
    prizes: tuple[Cells, ...] = ()  # the goal and the chests, in a game with no diagonals
    pitfalls: Cells = frozenset()  # free now, but closed once a hidden feature is found
    markers: tuple[Marker, ...] = ()

    def with_marker(self, marker: Marker, *, gap: bool, pitfall: bool) -> "FeatureRoom":
        cells = frozenset(marker.cells)
        return replace(
            self,
            free=self.free - cells if marker.blocks else self.free,
            bare=self.bare - cells,
            gaps=self.gaps | cells if gap else self.gaps,
            visited=(*self.visited, cells) if marker.blocks or gap else self.visited,
            pitfalls=self.pitfalls | cells if pitfall else self.pitfalls,
            markers=(*self.markers, marker),
        )

    def can_block(self, cells: Collection[Cell]) -> bool:
        """Whether all the floor stays joined and all its things in reach, and two can still pass abreast."""
        free = self.free.difference(cells)
        firm = free - self.gaps
        return (
            self.lanes.isdisjoint(cells)
            and joined_round(cells, free)
            and joined_round(cells, firm)
            and all(_beside(thing) & firm for thing in (*self.visited, cells) if _beside(thing) & self.free - self.gaps)
            and bool(_beside(cells) & firm)
            and self._wide_ways(free) == self._wide_ways(self.free)
        )

    def leaves_prizes(self, cells: Collection[Cell]) -> bool:
        """Whether closing these squares leaves a straight way up to each prize, past the other prizes."""
        if not self.prizes:
            return True
        free = self.free.difference(self.pitfalls, *self.prizes)
        before, after = (in_straight_reach(self.prizes, way, self.doorways) for way in (free, free.difference(cells)))
        return before == after

    def _wide_ways(self, free: Cells) -> int:
        """Into how many groups the lanes fall, for a 2x2 block that slides about the room."""
        wide = {cell for cell in free if free.issuperset(block(*cell, 2, 2))}
        ends, groups = {cell for cell in wide if self.lanes.issuperset(block(*cell, 2, 2))}, 0
        while ends:
            ends, groups = ends - flood([min(ends)], wide), groups + 1
        return groups


def _beside(cells: Collection[Cell]) -> set[Cell]:
    return {other for cell in cells for other in neighbours(cell)}.difference(cells)


def joined_round(cells: Collection[Cell], free: Cells) -> bool:
    """Whether the free squares beside these can all reach one another."""
    beside = _beside(cells) & free
    return beside <= flood(sorted(beside)[:1], free)


def rooms_of(level: Level, keep_clear: Collection[Cell], *, straight: bool = False) -> Iterator[FeatureRoom]:
    blocked, rock, openings = blocked_cells(level), rock_cells(level), openings_of(level)
    bridges = {cell for area in level.terrain if area.kind == "bridge" for cell in area.cells}
    used = blocked.union(bridges, keep_clear, *(marker.cells for marker in level.markers))
    things = [frozenset(marker.cells) for marker in level.markers if marker.blocks and marker.kind != "dressing"]
    prizes = [frozenset(marker.cells) for marker in prizes_of(level) if straight]
    for space in level.spaces:
        cells = frozenset(space.cells)
        doorways = frozenset(cell for opening in openings[space.id] for cell in opening.cells)
        edges = (between for opening in openings[space.id] for between in opening.link.edges)
        landings = {(2 * a[0] - b[0], 2 * a[1] - b[1]) for pair in edges for a, b in (pair, pair[::-1]) if a in cells}
        lanes = cells & (doorways | landings | bridges | _beside(bridges & cells))
        clear = frozenset(c for c, fits in zip(space.cells, clear_of_wall(space, space.cells), strict=True) if fits)
        visited = tuple(thing for thing in things if thing & cells)
        bare = (clear | doorways) - used
        yield FeatureRoom(
            space,
            openings[space.id],
            cells - rock,
            doorways,
            lanes,
            cells - blocked,
            bare,
            frozenset(),
            visited,
            tuple(prize for prize in prizes if prize <= cells),
        )
