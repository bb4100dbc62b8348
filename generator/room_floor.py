"""One room's floor while things are put on it, and the rule that two can always pass."""

from collections.abc import Collection

import numpy as np
import shapely

from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import flood
from delvekit.layouts.model import Cell, Compass, Level, Space
from delvekit.layouts.routes import blocked_cells, doorway_cells

TOKEN_ROOM = 7  # free squares that a room keeps for tokens, beside its doorways


class RoomFloor:
    def __init__(
        self, space: Space, blocked: set[Cell], used: set[Cell], doorways: set[Cell], supplies: PrintedTiles
    ) -> None:
        self.space, self.supplies = space, supplies
        self.cells = set(space.cells)
        self.free = self.cells - blocked
        self.doorways = doorways & self.cells
        # Where something may yet be drawn: free, unused, and not crossed by a curved wall.
        self.bare = self.free - used - self.doorways
        if space.outline and self.bare:
            corners = np.array(sorted(self.bare))
            squares = shapely.box(*(corners + 0.08).T, *(corners + 0.92).T)
            self.bare = {(x, y) for x, y in corners[shapely.covers(shapely.Polygon(space.outline), squares)].tolist()}

    def can_block(self, cells: Collection[Cell]) -> bool:
        """Whether a 2x2 block could still slide over all the rest, and in at every doorway."""
        free = self.free.difference(cells)
        if not self.doorways <= free or len(free) - len(self.doorways) < TOKEN_ROOM:
            return False
        wide = {(x, y) for x, y in free if (x + 1, y) in free and (x, y + 1) in free and (x + 1, y + 1) in free}
        swept = {(x + u, y + v) for x, y in flood(sorted(wide)[:1], wide) for u in (0, 1) for v in (0, 1)}
        return swept == free and all(self._landing(cell, free) for cell in self.doorways)

    def _landing(self, cell: Cell, free: set[Cell]) -> bool:
        """Whether the square straight in from a doorway is free."""
        x, y = cell
        inward = [(x - u, y - v) for u, v in ((0, 1), (1, 0), (0, -1), (-1, 0)) if (x + u, y + v) not in self.cells]
        return all(other in free or other not in self.free for other in inward)

    def take(self, shows: str, cells: Collection[Cell], *, blocks: bool, facing: Compass | None = None) -> None:
        self.supplies.lay(shows, cells, facing)
        self.bare.difference_update(cells)
        if blocks:
            self.free.difference_update(cells)


def room_floors(level: Level, supplies: PrintedTiles) -> list[RoomFloor]:
    """A `RoomFloor` for each chamber and corridor."""
    used = {cell for marker in level.markers for cell in marker.cells}
    used.update(cell for area in level.terrain for cell in area.cells)
    doorways = doorway_cells(level.links)
    blocked = blocked_cells(level)
    return [RoomFloor(space, blocked, used, doorways, supplies) for space in level.spaces if space.kind != "entry"]
