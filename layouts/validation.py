"""Whether a dungeon can be built and played: the `sound` verdict, beside the `fair` one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from delvekit.layouts.fairness import Fairness, measure_fairness
from delvekit.layouts.geometry import cell_shape, clear_of_wall
from delvekit.layouts.grid import edge, edge_ends, flood
from delvekit.layouts.model import NUMBERED_KINDS, TOKEN_KINDS, Cell, Dungeon, Level, Link, Table
from delvekit.layouts.pieces import placement_faults
from delvekit.layouts.routes import Routes
from delvekit.rules.errors import DelvekitError

PARTY_ROOM = 6  # free squares at an entrance


@dataclass(frozen=True)
class Report:
    """`faults` make a dungeon unsound. Only a sound one has its fairness measured."""

    faults: tuple[str, ...]
    fairness: Fairness | None

    @property
    def sound(self) -> bool:
        return not self.faults

    @property
    def fair(self) -> bool:
        return self.fairness is not None and self.fairness.fair


def check(dungeon: Dungeon) -> Report:
    """Whether a dungeon is sound, and if so how fair it is."""
    if len(dungeon.levels) > 1:
        return Report((f"It has {len(dungeon.levels)} levels, and DungeonCrawl is played on one.",), None)
    level, players = dungeon.levels[0], dungeon.settings.players
    # Each stage relies on the one before: there is no walking a floor that overlaps itself.
    if faults := tuple(_space_faults(level, dungeon.table)):
        return Report(faults, None)
    routes, imported = Routes(level), bool(dungeon.settings.source)
    faults = (*_link_faults(level, routes, imported), *_marker_faults(level, routes), *placement_faults(dungeon))
    faults = faults or (*_entrance_faults(level, routes, players), *_route_faults(level, routes))
    if faults:
        return Report(faults, None)
    narrow = tuple(f"The way to {_at(cell)} narrows to one square." for cell in [pinch(level, routes)] if cell)
    # A plan that was drawn elsewhere may be narrow on purpose. One figure can hold such a way, which is only unfair.
    if narrow and not imported:
        return Report(narrow, None)
    fairness = measure_fairness(level, routes, players)
    return Report((), replace(fairness, faults=fairness.faults + narrow))


def require_sound(dungeon: Dungeon) -> Fairness:
    """The dungeon's fairness, good or bad. Raises DelvekitError if it is unsound."""
    report = check(dungeon)
    if report.fairness is None:
        more = f" `delvekit check` lists all {len(report.faults)} faults." * (len(report.faults) > 1)
        raise DelvekitError(f"The dungeon is unsound. {report.faults[0]}{more}")
    return report.fairness


def _at(cell: Cell) -> str:
    return f"[{cell[0]}, {cell[1]}]"


def _space_faults(level: Level, table: Table) -> Iterator[str]:
    for name, count in Counter(space.id for space in level.spaces).items():
        if count > 1:
            yield f"{count} spaces have the id {name}."
    shapes = np.array([cell_shape(space.cells) for space in level.spaces])
    on_table = shapely.covers(shapely.box(0, 0, table.width, table.height), shapes)
    for space, shape, fits in zip(level.spaces, shapes, on_table, strict=True):
        if shape.area != len(space.cells):
            yield f"Space {space.id} lists a cell twice."
        if shape.geom_type != "Polygon":
            yield f"Space {space.id} is not one stretch of floor."
        if not fits:
            yield f"Space {space.id} hangs off the {table.width}x{table.height} table."
        if space.outline:
            outline = shapely.Polygon(space.outline) if len(space.outline) > 2 else None
            if not (outline and outline.is_valid and shape.covers(outline)):
                yield f"The outline of space {space.id} is not a simple ring within its cells."
    for a, b in sorted(shapely.STRtree(shapes).query(shapes, "intersects").T.tolist()):
        if a < b and not shapes[a].touches(shapes[b]):
            yield f"Spaces {level.spaces[a].id} and {level.spaces[b].id} overlap."


def _link_faults(level: Level, routes: Routes, imported: bool) -> Iterator[str]:
    for link in level.links:
        where = f"The {'archway' if link.kind == 'open' else link.kind} at {_at(link.edges[0][0])}"
        sides = {tuple(getattr(routes.space_at.get(c), "id", None) for c in edge(*pair)) for pair in link.edges}
        (near, far), *others = sides
        apart = any(abs(ax - bx) + abs(ay - by) != 1 for (ax, ay), (bx, by) in link.edges)
        if others or apart or None in (near, far) or near == far:
            yield f"{where} is not in a wall that two spaces share."
        elif not _is_straight(link) or (len(link.edges) == 1 and link.kind != "secret" and not imported):
            yield f"{where} is not one straight stretch of two or more squares."
    for between, count in Counter(edge(*between) for link in level.links for between in link.edges).items():
        if count > 1:
            yield f"Two links share the edge at {_at(between[0])}."


def _is_straight(link: Link) -> bool:
    line = shapely.line_merge(shapely.MultiLineString([edge_ends(between) for between in link.edges]))
    return line.geom_type == "LineString" and line.envelope.area == 0


def _marker_faults(level: Level, routes: Routes) -> Iterator[str]:
    for area in level.terrain:
        if off := [cell for cell in area.cells if cell not in routes.space_at]:
            yield f"The {area.kind} at {_at(off[0])} is off the floor."
    doorways = {cell for link in level.links if link.kind != "open" for between in link.edges for cell in between}
    for marker in level.markers:
        where = f"The {marker.kind} at {_at(marker.cells[0])}"
        if any(cell not in routes.space_at for cell in marker.cells):
            yield f"{where} is off the floor."
        elif marker.kind not in TOKEN_KINDS:
            continue
        elif any(cell not in routes.index for cell in marker.cells):
            yield f"{where} is on a blocked square, or blocks its own."
        elif doorways.intersection(marker.cells):
            yield f"{where} stands in a doorway."
        elif not clear_of_wall(routes.space_at[marker.cells[0]], marker.cells).all():
            yield f"{where} touches the wall."
    for cell, count in Counter(cell for marker in level.markers for cell in marker.cells).items():
        if count > 1:
            yield f"{count} markers share the square {_at(cell)}."
    for kind in NUMBERED_KINDS:
        numbers = sorted(marker.number or 0 for marker in level.markers_of(kind))
        if numbers != list(range(1, len(numbers) + 1)):
            yield f"The {kind} markers are not numbered 1 to {len(numbers)}."


def _entrance_faults(level: Level, routes: Routes, players: int) -> Iterator[str]:
    entrances = level.markers_of("entrance")
    if len(entrances) < players:
        yield f"There are {len(entrances)} entrances for {players} players."
    entries = [routes.space_at[entrance.cells[0]] for entrance in entrances]
    for entrance, entry in zip(entrances, entries, strict=True):
        room = sum(cell in routes.index for cell in entry.cells)
        if entry.kind != "entry" or entry.sealed or room < PARTY_ROOM or entries.count(entry) > 1:
            yield f"Entrance {entrance.number} has no entry space of its own with {PARTY_ROOM} free squares."


def _route_faults(level: Level, routes: Routes) -> Iterator[str]:
    def reached(starts: list[Cell]) -> set[Cell]:
        return {
            cell
            for cell, inches in zip(routes.cells, routes.walks([starts])[0].tolist(), strict=True)
            if inches < np.inf
        }

    on_foot = reached([cell for entrance in level.markers_of("entrance")[:1] for cell in entrance.cells])
    sealed = {cell for cell in routes.cells if routes.space_at[cell].sealed}
    ways_in = [cell for portal in level.markers_of("portal") for cell in portal.cells]
    ways_in += [cell for link in level.links if link.kind == "secret" for between in link.edges for cell in between]
    if lost := routes.index.keys() - sealed - on_foot:
        yield f"{len(lost)} squares cannot be reached on foot, such as {_at(min(lost))}."
    if leak := sealed & on_foot:
        yield f"Space {routes.space_at[min(leak)].id} is sealed, yet can be reached on foot."
    if sealed and (shut := sealed - reached(ways_in)):
        yield f"Space {routes.space_at[min(shut)].id} is sealed, and no portal or secret door leads there."


def pinch(level: Level, routes: Routes) -> Cell | None:
    """A doorway that a 2x2 block cannot slide to from the others, if there is one."""
    reach: set[Cell] = set()
    for link in level.links:
        if link.kind != "secret" and not routes.space_at[link.edges[0][0]].sealed:
            edges = [edge(*between) for between in link.edges]
            astride = routes.wide & {
                (x - n * (x == bx), y - n * (y == by)) for (x, y), (bx, by) in edges for n in (0, 1)
            }
            reach = reach or flood(sorted(astride)[:1], routes.wide)
            if not reach & astride:
                return edges[0][0]
    return None
