"""What each party really meets on its first move, for the lesson."""

import math
from itertools import pairwise

from msgspec import Struct

from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.geometry import Sight
from delvekit.layouts.grid import edge
from delvekit.layouts.model import Cell, Level, Marker
from delvekit.layouts.routes import Routes, wet_cells

DIAGONAL = 1.5  # inches, as the player aid counts it


class Opening(Struct, frozen=True):
    """A first move, towards the nearest encounter token. It stops where that comes into sight."""

    entrance: Marker
    path: list[Cell]  # from the top step
    inches: float
    seen: Marker | None
    container: Marker | None  # the nearest


def openings(level: Level, move: int) -> list[Opening]:
    routes, sight, wet, found = Routes(level), Sight(level), wet_cells(level), []
    doors = {edge(*between) for link in level.links if link.kind != "open" for between in link.edges}
    for entrance in entrances_of(level):
        walks = routes.walks([entrance.cells])[0]

        def far(marker: Marker, walks: list[float] = walks.tolist()) -> float:  # noqa: B008 - bound for this entrance
            return walks[routes.index[marker.cells[0]]]

        token, container = (
            min((each for each in level.markers_of(kind) if far(each) < math.inf), key=far, default=None)
            for kind in ("encounter", "chest")
        )
        way = routes.path(walks, token.cells[0]) if token else [entrance.cells[0]]
        path, inches, seen = way[:1], 0.0, None
        for here, there in pairwise(way[:-1]):
            step = (1 if here[0] == there[0] or here[1] == there[1] else DIAGONAL) * (2 if there in wet else 1)
            if seen or inches + step > move or edge(here, there) in doors:
                break
            path.append(there)
            inches += step
            seen = token if token and sight.seen([there], token.cells[:1])[0] else None
        found.append(Opening(entrance, path, inches, seen, container))
    return found
