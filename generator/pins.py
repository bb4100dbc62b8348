"""What stays as it is when the passes start again from a finished floor."""

import networkx as nx
import shapely
from msgspec import Struct
from msgspec.structs import replace

from delvekit.generator.plan import Plan, Site
from delvekit.generator.plans.sketch import Sketch, SketchRoom
from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.grid import bounds
from delvekit.layouts.locks import is_locked
from delvekit.layouts.model import Level, Link, Marker, Space
from delvekit.layouts.routes import blocked_cells, space_graph
from delvekit.layouts.shapes import ChamberShape


class Pins(Struct, frozen=True):
    rooms: frozenset[str] = frozenset()  # ids of spaces: each keeps its place, id, name and furniture
    doors: tuple[Link, ...] = ()  # doorways that keep their door, or their lack of one
    tokens: tuple[Marker, ...] = ()


def locked_pins(level: Level) -> Pins:
    """All that the host has locked in the editor. A door is held by the rooms on both its sides."""
    rooms = [space for space in level.spaces if is_locked(space)]
    held = {cell for space in rooms for cell in space.cells}
    doors = tuple(link for link in level.links if held.issuperset(link.edges[0]) and link.kind != "secret")
    return Pins(frozenset(space.id for space in rooms), doors, tuple(filter(is_locked, level.markers)))


def kept_part(level: Level, pins: Pins) -> Level | None:
    """All that pins hold of a floor: a door or a token holds its rooms, and a passage or stairs what they lead to."""
    space_at, graph = {cell: space for space in level.spaces for cell in space.cells}, space_graph(level)
    cells = [*(cell for link in pins.doors for cell in link.edges[0]), *(token.cells[0] for token in pins.tokens)]
    ids = {*pins.rooms, *(space_at[cell].id for cell in cells)}
    passages = graph.subgraph(space.id for space in level.spaces if space.kind != "chamber")
    for stretch in nx.connected_components(passages):
        if stretch & ids:
            ids |= stretch | nx.node_boundary(graph, stretch)
    if not ids:
        return None
    kept = {cell for cell, space in space_at.items() if space.id in ids}
    return Level(
        tuple(space for space in level.spaces if space.id in ids),
        tuple(link for link in level.links if kept.issuperset(link.edges[0])),
        tuple(
            replace(area, cells=inside)
            for area in level.terrain
            if (inside := tuple(cell for cell in area.cells if cell in kept))
        ),
        tuple(marker for marker in level.without_tokens().markers if marker.cells[0] in kept),
    )


def round_kept_rooms(sketch: Sketch, kept: Level, pins: Pins) -> Sketch:
    """The sketch with each kept space in the place of its nearest room of that kind, or else beside them all."""
    rooms, graph = list(sketch.rooms), sketch.graph.copy()
    for space in kept.spaces:
        room = _as_sketched(space, kept, pins)

        def gap(index: int, room: SketchRoom = room) -> float:
            return abs(complex(*rooms[index].place) - complex(*room.place))

        # A fixed room makes way only for its like, which is in the very same place.
        alike = [n for n, other in enumerate(rooms) if other.kind == space.kind and not other.kept]
        if alike := [n for n in alike if not (rooms[n].fixed and gap(n) > 1) and not space.sealed]:
            rooms[min(alike, key=gap)] = room
        elif space.kind == "chamber" and not space.sealed:
            raise DeadEnd("a kept room has no place in the sketch")
        else:
            rooms.append(room)
            graph.add_node(len(rooms) - 1)
    _, _, right, bottom = bounds(cell for space in kept.spaces for cell in space.cells)
    return replace(sketch, width=max(sketch.width, right), height=max(sketch.height, bottom), rooms=rooms, graph=graph)


def _as_sketched(space: Space, kept: Level, pins: Pins) -> SketchRoom:
    left, top, right, bottom = bounds(space.cells)

    def moved(cells: set[tuple[int, int]]) -> frozenset[tuple[int, int]]:
        return frozenset((x - left, y - top) for x, y in cells)

    cells = set(space.cells)
    blocked, in_use = cells & blocked_cells(kept), {token.cells[0] for token in pins.tokens}
    outline = shapely.Polygon([(x - left, y - top) for x, y in space.outline]) if space.outline else None
    shape = ChamberShape(
        "kept", right - left, bottom - top, moved(cells), outline, moved(blocked), no_door=moved(in_use)
    )
    return SketchRoom(shape, ((left + right) / 2, (top + bottom) / 2), True, space.kind, space.purpose, space)


def restore(plan: Plan, kept: Level) -> None:
    """Give a plan the kept doorways, ground, furniture and entrances."""
    for link in kept.links:
        (x, y), (u, v) = min(link.edges)
        plan.open_doorway(Site(x, y, u - x, v - y))
    plan.terrain += kept.terrain
    plan.markers += kept.markers


def clear_doorways(plan: Plan) -> None:
    """Litter in a kept room gives way to a new doorway."""
    doorways = {cell for way in plan.doorways for between in way.site.edges for cell in between}
    plan.markers = [marker for marker in plan.markers if marker.kind != "dressing" or doorways.isdisjoint(marker.cells)]
