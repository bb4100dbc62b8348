"""From a sketch to a level: spaces with thin walls, at the table's corner and at the size that it will be played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, product

from delvekit.exchange.importing.openings import area_numbers, openings_of, passages, reach
from delvekit.exchange.importing.rooms import shaped, stand_pillars
from delvekit.exchange.importing.sketch import ImportedMap, MapArea, one_line, sentence
from delvekit.layouts.grid import block, bounds, neighbours
from delvekit.layouts.model import LONGEST_NAME, Cell, Edge, Level, Link, Point, Space
from delvekit.layouts.terrain import terrain_of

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
    areas, lane = [*sketch.areas, *passages(sketch)], 2 if sketch.wide else scale
    area_at = area_numbers(areas)
    openings = list(openings_of(sketch, area_at))
    kept, on_foot = reach(areas, area_at, openings)
    kept |= {index for index, area in enumerate(areas) if area.purpose == "vault"}  # a portal leads there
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
        outline, solid = shaped(cells, area.corners, doorways[index], lane)
        rock |= solid
        pillars |= stand_pillars(set(cells) - solid, columns[index], doorways[index], lane)
        whole = " ".join(dict.fromkeys(notes[index]))
        note = one_line(whole, LONGEST_NOTE)
        cut += note != one_line(whole, 2 * LONGEST_NOTE)
        spaces.append(
            Space(label, area.kind, tuple(cells), index not in on_foot, area.name, area.purpose, note, outline)
        )
    ground = {cell: kind for at, kind in sketch.ground.items() if area_at.get(at) in kept for cell in grown([at])}
    terrain = terrain_of(ground | dict.fromkeys(rock, "rock") | dict.fromkeys(pillars, "pillar"))

    lost = {
        "Squares that nothing leads to": sum(len(area.cells) for i, area in enumerate(areas) if i not in kept),
        "Pillars that would block a way, or stand in no room": sum(map(len, columns.values())) - len(pillars),
        "Notes that point at no floor": sum(len(texts) for index, texts in notes.items() if index not in kept),
        f"The ends of notes over {LONGEST_NOTE:,} characters": cut,
    }
    remarks = (*sketch.remarks, *(f"{what} were left out: {number}." for what, number in lost.items() if number))
    name, story = one_line(sketch.name, LONGEST_NAME), one_line(sketch.story, LONGEST_NOTE)
    return Drawing(sketch.source, name, story, Level(tuple(spaces), tuple(links), terrain), remarks)


def _labels(areas: list[MapArea], kept: set[int]) -> Iterator[tuple[int, str]]:
    """Capitals for rooms and small letters for passages, each in reading order."""
    for kind, letters in (("chamber", _LETTERS), ("corridor", _LETTERS.lower())):
        corners = {index: bounds(areas[index].cells) for index in sorted(kept) if areas[index].kind == kind}
        labels = ("".join(word) for length in count(1) for word in product(letters, repeat=length))
        yield from zip(sorted(corners, key=lambda i: (corners[i][1] // 6, corners[i][0])), labels, strict=False)
    stairs = (index for index in sorted(kept) if areas[index].kind == "entry")
    yield from ((index, f"S{number}") for number, index in enumerate(stairs, 1))
