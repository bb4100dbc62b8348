"""What can be wrong with a level. Each rule set puts its own check together from these."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import shapely

from delvekit.basics.phrases import counted
from delvekit.basics.problems import Problem, fault
from delvekit.layouts.geometry import cell_shape, clear_of_wall
from delvekit.layouts.grid import bounds, edge, edge_ends, flood
from delvekit.layouts.model import NUMBERED_KINDS, TOKEN_KINDS, Cell, Dungeon, Level, Link, Space, Table
from delvekit.layouts.routes import Routes

PARTY_ROOM = 6  # free squares at an entrance


def at(cell: Cell) -> str:
    return f"[{cell[0]}, {cell[1]}]"


def id_faults(dungeon: Dungeon) -> Iterator[Problem]:
    for name, count in Counter(space.id for level in dungeon.levels for space in level.spaces).items():
        if count > 1:
            yield fault("floor", f"{count} spaces have the id {name}.")


def space_faults(level: Level, table: Table) -> Iterator[Problem]:
    (x, y), size = level.origin, level.cell_size
    owners: dict[Cell, Space] = {}
    for space in level.spaces:
        cells = set(space.cells)
        if len(cells) != len(space.cells):
            yield fault("floor", f"Space {space.id} lists a cell twice.", space.cells[0])
        left, top, right, bottom = (line * size for line in bounds(cells))
        if min(x + left, y + top, table.width - x - right, table.height - y - bottom) < -1e-6:
            yield fault("floor", f"Space {space.id} hangs off the {table.width}x{table.height} table.", space.cells[0])
        if len(flood(space.cells[:1], cells)) != len(cells):
            yield fault("floor", f"Space {space.id} is not one stretch of floor.", space.cells[0])
        elif space.outline:
            outline = shapely.Polygon(space.outline) if len(space.outline) > 2 else None
            if not (outline and outline.is_valid and cell_shape(cells).covers(outline)):
                yield fault(
                    "floor", f"The outline of space {space.id} is not a simple ring within its cells.", space.cells[0]
                )
        for other in dict.fromkeys(owners[cell].id for cell in space.cells if cell in owners):
            yield fault(
                "floor",
                f"Spaces {other} and {space.id} overlap.",
                min(cells & {cell for cell in owners if owners[cell].id == other}),
            )
        owners |= dict.fromkeys(cells, space)


def level_link_faults(dungeon: Dungeon) -> Iterator[Problem]:
    floors = [{cell for space in level.spaces for cell in space.cells} for level in dungeon.levels]
    for link in dungeon.level_links:
        ends = (link.from_level, link.from_cell), (link.to_level, link.to_cell)
        if link.from_level == link.to_level or any(n >= len(floors) or cell not in floors[n] for n, cell in ends):
            yield fault(
                "link",
                f"The {link.kind} at {at(link.from_cell)} does not join the floors of two levels.",
                link.from_cell,
            ).on_level(link.from_level + 1)


def link_faults(level: Level, routes: Routes, *, narrow: bool = False) -> Iterator[Problem]:
    """`narrow` allows doorways of one square."""
    for link in level.links:
        where = f"The {'archway' if link.kind == 'open' else link.kind} at {at(link.edges[0][0])}"
        sides = {tuple(getattr(routes.space_at.get(c), "id", None) for c in edge(*pair)) for pair in link.edges}
        (near, far), *others = sides
        apart = any(abs(ax - bx) + abs(ay - by) != 1 for (ax, ay), (bx, by) in link.edges)
        if others or apart or None in (near, far) or near == far:
            yield fault("link", f"{where} is not in a wall that two spaces share.", link.edges[0][0])
        elif not _is_straight(link) or (len(link.edges) == 1 and link.kind != "secret" and not narrow):
            yield fault("link", f"{where} is not one straight stretch of two or more squares.", link.edges[0][0])
    for between, count in Counter(edge(*between) for link in level.links for between in link.edges).items():
        if count > 1:
            yield fault("link", f"Two links share the edge at {at(between[0])}.", between[0])


def _is_straight(link: Link) -> bool:
    line = shapely.line_merge(shapely.MultiLineString([edge_ends(between) for between in link.edges]))
    return line.geom_type == "LineString" and line.envelope.area == 0


def marker_faults(level: Level, routes: Routes) -> Iterator[Problem]:
    for area in level.terrain:
        if off := [cell for cell in area.cells if cell not in routes.space_at]:
            yield fault("floor", f"The {area.kind} at {at(off[0])} is off the floor.", off[0])
    doorways = {cell for link in level.links if link.kind != "open" for between in link.edges for cell in between}
    for marker in level.markers:
        where = f"The {marker.kind} at {at(marker.cells[0])}"
        if any(cell not in routes.space_at for cell in marker.cells):
            yield fault("marker", f"{where} is off the floor.", marker.cells[0])
        elif marker.kind not in TOKEN_KINDS:
            continue
        elif any(cell not in routes.index for cell in marker.cells):
            yield fault("marker", f"{where} is on a blocked square, or blocks its own.", marker.cells[0])
        elif doorways.intersection(marker.cells):
            yield fault("marker", f"{where} stands in a doorway.", marker.cells[0])
        elif not clear_of_wall(routes.space_at[marker.cells[0]], marker.cells).all():
            yield fault("marker", f"{where} touches the wall.", marker.cells[0])
    for cell, count in Counter(cell for marker in level.markers for cell in marker.cells).items():
        if count > 1:
            yield fault("marker", f"{count} markers share the square {at(cell)}.", cell)
    for kind in NUMBERED_KINDS:
        numbers = sorted(marker.number or 0 for marker in level.markers_of(kind))
        if numbers != list(range(1, len(numbers) + 1)):
            yield fault("marker", f"The {kind} markers are not numbered 1 to {len(numbers)}.")


def entrance_faults(level: Level, routes: Routes, players: int) -> Iterator[Problem]:
    entrances = level.markers_of("entrance")
    if len(entrances) < players:
        yield fault("entrance", f"It has {counted(len(entrances), 'entrance')} for {counted(players, 'player')}.")
    entries = [routes.space_at[entrance.cells[0]] for entrance in entrances]
    for entrance, entry in zip(entrances, entries, strict=True):
        room = sum(cell in routes.index for cell in entry.cells)
        if entry.kind != "entry" or entry.sealed or room < PARTY_ROOM or entries.count(entry) > 1:
            yield fault(
                "entrance",
                f"Entrance {entrance.number} has no entry space of its own with {PARTY_ROOM} free squares.",
                entrance.cells[0],
            )


def route_faults(level: Level, routes: Routes) -> Iterator[Problem]:
    def reached(starts: list[Cell]) -> set[Cell]:
        return {
            cell
            for cell, inches in zip(routes.cells, routes.walks([starts])[0].tolist(), strict=True)
            if inches < np.inf
        }

    on_foot = reached([cell for entrance in level.markers_of("entrance")[:1] for cell in entrance.cells])
    sealed = {cell for cell in routes.cells if routes.space_at[cell].sealed}
    portals = [cell for portal in level.markers_of("portal") for cell in portal.cells]
    ways_in = [cell for link in level.links if link.kind == "secret" for between in link.edges for cell in between]
    if on_foot.intersection(portals):  # a portal in a vault is no way in, unless another can be walked to
        ways_in += portals
    if lost := routes.index.keys() - sealed - on_foot:
        yield fault("route", f"{len(lost)} squares cannot be reached on foot, such as {at(min(lost))}.", min(lost))
    if leak := sealed & on_foot:
        yield fault("route", f"Space {routes.space_at[min(leak)].id} is sealed, yet can be reached on foot.", min(leak))
    if sealed and (shut := sealed - reached(ways_in)):
        yield fault(
            "route",
            f"Space {routes.space_at[min(shut)].id} is sealed, and no portal or secret door leads there.",
            min(shut),
        )


def pinch(level: Level, routes: Routes) -> Cell | None:
    """A doorway that a 2x2 block cannot slide to from the others, if there is one."""
    reach: set[Cell] = set()
    for link in level.links:
        if link.kind != "secret" and not routes.space_at[link.edges[0][0]].sealed:
            edges = [edge(*between) for between in link.edges]
            astride = routes.wide & {
                (x - (n if x == bx else 0), y - (n if y == by else 0)) for (x, y), (bx, by) in edges for n in (0, 1)
            }
            reach = reach or flood(sorted(astride)[:1], routes.wide)
            if not reach & astride:
                return edges[0][0]
    return None
