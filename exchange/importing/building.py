"""From a sketch to a level: spaces with thin walls, at the table's corner and at the size that it will be played."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, product

import networkx as nx

from delvekit.exchange.importing import sketch as limits
from delvekit.exchange.importing.rooms import shaped, stand_pillars
from delvekit.exchange.importing.sketch import ImportedMap, MapArea, Unusable, one_line, sentence, stretches, within
from delvekit.layouts.grid import block, bounds, edge, neighbours
from delvekit.layouts.model import LONGEST_NAME, Cell, Edge, Level, Link, LinkKind, Point, Space, Terrain

LONGEST_NOTE = 1000
_LETTERS = "ABCDEFGHJKLMNPQRTUVWXYZ"  # none that reads as a digit, or as stairs


@dataclass(frozen=True)
class Drawing:
    """A floor plan from elsewhere. `remarks` tell the host what could not be kept."""

    source: str
    name: str
    story: str
    level: Level
    remarks: tuple[str, ...]


def build(sketch: ImportedMap, scale: int) -> Drawing:
    """Each square of the sketch becomes `scale` squares each way."""
    _check_size(sketch)
    areas = [*sketch.areas, *_passages(sketch)]
    area_at = {cell: index for index, area in enumerate(areas) for cell in area.cells}
    openings = list(_openings(sketch, area_at))
    kept, on_foot = _reach(areas, area_at, openings)
    left, top, _, _ = bounds(cell for index in kept for cell in areas[index].cells)

    def grown(cells: Iterable[Cell]) -> list[Cell]:
        return sorted(c for x, y in cells for c in block((x - left) * scale, (y - top) * scale, scale, scale))

    def widened(between: Edge) -> list[Edge]:
        far = set(grown(between[1:]))
        return [(cell, other) for cell in grown(between[:1]) for other in neighbours(cell) if other in far]

    links = [
        Link(kind, tuple(wide for between in edges for wide in widened(between)))
        for kind, edges in openings
        if area_at[edges[0][0]] in kept
    ]
    doorways: dict[int, list[list[Edge]]] = defaultdict(list)  # each edge from the inside out
    for link in links:
        for edges in (list(link.edges), [(b, a) for a, b in link.edges]):
            x, y = edges[0][0]
            doorways[area_at[x // scale + left, y // scale + top]].append(edges)
    notes: dict[int | None, list[str]] = defaultdict(list)
    for cell, text in sketch.notes:
        notes[area_at.get(cell)].append(sentence(text))
    columns: dict[int | None, list[Point]] = defaultdict(list)
    for u, v in dict.fromkeys(sketch.pillars):
        beside = (area_at.get((int((u + i) // 1), int((v + j) // 1))) for i in (0, -0.5) for j in (0, -0.5))
        room = next((index for index in beside if index is not None and areas[index].kind == "chamber"), None)
        columns[room].append(((u - left) * scale, (v - top) * scale))

    spaces, rock, pillars, cut = [], set[Cell](), set[Cell](), 0
    for index, label in _labels(areas, kept):
        area, cells = areas[index], grown(areas[index].cells)
        outline, solid = shaped(cells, area.corners, doorways[index], scale)
        rock |= solid
        pillars |= stand_pillars(set(cells) - solid, columns[index], doorways[index], scale)
        whole = " ".join(dict.fromkeys(notes[index]))
        note = one_line(whole, LONGEST_NOTE)
        cut += note != one_line(whole, 2 * LONGEST_NOTE)
        spaces.append(
            Space(label, area.kind, tuple(cells), index not in on_foot, area.name, area.purpose, note, outline)
        )
    water = set(grown(cell for cell in sketch.water if area_at.get(cell) in kept)) - rock - pillars
    ground = (("rock", rock, False), ("pillar", pillars, False), ("shallow-water", water, True))
    terrain = [Terrain(kind, passable, not passable, tuple(sorted(cells))) for kind, cells, passable in ground if cells]

    lost = {
        "Squares that nothing leads to": sum(len(area.cells) for i, area in enumerate(areas) if i not in kept),
        "Pillars that would block a way, or stand in no room": sum(map(len, columns.values())) - len(pillars),
        "Notes that point at no floor": sum(len(texts) for index, texts in notes.items() if index not in kept),
        f"The ends of notes over {LONGEST_NOTE:,} characters": cut,
    }
    remarks = tuple(f"{what} were left out: {number}." for what, number in lost.items() if number)
    name, story = one_line(sketch.name, LONGEST_NAME), one_line(sketch.story, LONGEST_NOTE)
    return Drawing(sketch.source, name, story, Level(tuple(spaces), tuple(links), tuple(terrain)), remarks)


def _check_size(sketch: ImportedMap) -> None:
    rooms = sum(area.kind == "chamber" for area in sketch.areas)
    if not rooms:
        raise Unusable("has no rooms. Make another map.")
    left, top, right, bottom = bounds(sketch.floor)
    within(max(right - left, bottom - top), limits.LONGEST_SIDE, "squares along one side")
    within(len(sketch.floor), limits.MOST_FLOOR, "squares of floor")
    within(rooms, limits.MOST_ROOMS, "rooms")
    within(len(sketch.pillars), limits.MOST_PILLARS, "pillars")


def _passages(sketch: ImportedMap) -> Iterator[MapArea]:
    """Straight runs, the longest first. Each ends at any door, since a door must stand between two spaces."""
    free = sketch.floor.difference(*(area.cells for area in sketch.areas))

    def runs(cells: Iterable[Cell], u: int, v: int) -> list[list[Cell]]:
        found: dict[Cell, list[Cell]] = {}  # by the last cell so far
        for x, y in sorted(free.intersection(cells)):
            before = (x - u, y - v)
            found[x, y] = [*([] if (before, (x, y)) in sketch.doors else found.pop(before, [])), (x, y)]
        return list(found.values())

    queue = sorted((-len(run), run, way) for way in ((1, 0), (0, 1)) for run in runs(free, *way))
    while queue:
        _, run, way = heapq.heappop(queue)
        if free.issuperset(run):
            free.difference_update(run)
            yield MapArea(set(run), "corridor")
        else:
            for part in runs(run, *way):
                heapq.heappush(queue, (-len(part), part, way))


def _openings(sketch: ImportedMap, area_at: dict[Cell, int]) -> Iterator[tuple[LinkKind, list[Edge]]]:
    """Each straight stretch where two areas meet."""
    lines: dict[tuple[LinkKind, int, int, Cell, int], list[Cell]] = defaultdict(list)
    for (x, y), (u, v) in product(sorted(area_at), ((1, 0), (0, 1))):
        near, far = area_at[x, y], area_at.get((x + u, y + v))
        if far is not None and far != near:
            kind = sketch.doors.get(edge((x, y), (x + u, y + v)), "open")
            lines[kind, near, far, (u, v), x if u else y].append((x, y))
    for (kind, _, _, (u, v), _), cells in lines.items():
        for part in stretches(cells):
            yield kind, [((x, y), (x + u, y + v)) for x, y in sorted(part)]


def _reach(
    areas: list[MapArea], area_at: dict[Cell, int], openings: list[tuple[LinkKind, list[Edge]]]
) -> tuple[set[int], set[int]]:
    """The areas that can be got to at all, and those that need no secret door: the part with the most room."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(len(areas)))
    ways = [(kind, area_at[edges[0][0]], area_at[edges[0][1]]) for kind, edges in openings]
    graph.add_edges_from((a, b) for kind, a, b in ways if kind != "secret")
    room = [len(area.cells) if area.kind == "chamber" else 0 for area in areas]
    on_foot = max(nx.connected_components(graph), key=lambda part: sum(room[index] for index in part))
    graph.add_edges_from((a, b) for _, a, b in ways)
    return nx.node_connected_component(graph, min(on_foot)), on_foot


def _labels(areas: list[MapArea], kept: set[int]) -> Iterator[tuple[int, str]]:
    """Capitals for rooms and small letters for passages, each in reading order."""
    for kind, letters in (("chamber", _LETTERS), ("corridor", _LETTERS.lower())):
        corners = {index: bounds(areas[index].cells) for index in sorted(kept) if areas[index].kind == kind}
        labels = ("".join(word) for length in count(1) for word in product(letters, repeat=length))
        yield from zip(sorted(corners, key=lambda i: (corners[i][1] // 6, corners[i][0])), labels, strict=False)
