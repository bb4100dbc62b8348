"""Universal VTT (.dd2vtt, .uvtt, .df2vtt): walls and doors as lines, in squares. The floor is what they enclose."""

import math
from collections import Counter

import numpy as np
import shapely
from msgspec import Struct, field

from delvekit.exchange.importing.rooms_from_floor import find_rooms, find_stairs, find_vaults, parts
from delvekit.exchange.importing.sketch import ImportedMap, Unusable, within
from delvekit.exchange.importing.tracing import (
    MOST_DOORS,
    MOST_SEGMENTS,
    Segment,
    Tracing,
    join_slanting_ways,
    lengthened,
    segments_of,
)
from delvekit.exchange.options import MARK
from delvekit.exchange.uvtt import SECRET_OVERLAP
from delvekit.layouts.grid import neighbours
from delvekit.layouts.model import Cell, Edge, Length, LinkKind, Point

WIDEST_GAP = 3.2  # squares between the loose ends of two walls, for them to be the sides of an opening
LARGEST_PILLAR = 1.3  # squares across
_SLACK = 0.25  # by which a door may fall short of its wall


class _Point(Struct):
    x: Length
    y: Length


class _Resolution(Struct):
    map_origin: _Point = field(default_factory=lambda: _Point(0, 0))
    map_size: _Point | None = None


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class UniversalFile(Struct):
    resolution: _Resolution
    software: str | None = None
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    rock_squares: list[_Point] = []  # only in our own exports


def uvtt_sketch(file: UniversalFile) -> ImportedMap:
    # The grid starts at the picture's corner, which need not be at a whole number.
    origin, ours = file.resolution.map_origin, file.software == MARK

    def placed(line: list[_Point] | tuple[_Point, ...]) -> list[Point]:
        return [(point.x - origin.x, point.y - origin.y) for point in line]

    lines, objects = (
        [placed(line) for line in each or () if line] for each in (file.line_of_sight, file.objects_line_of_sight)
    )
    within(sum(map(len, lines + objects)), MOST_SEGMENTS, "pieces of wall")
    within(len(file.portals or ()), MOST_DOORS, "doors")
    pillars = [line for line in lines + objects if _is_pillar(line)]
    # Some programs list the walls of caves among the objects.
    lines = [line for line in lines if not _is_pillar(line)] or [line for line in objects if not _is_pillar(line)]
    doors: list[tuple[LinkKind, Segment]] = [
        ("door" if portal.closed else "open", door)
        for portal in file.portals or ()
        for door in segments_of([placed(portal.bounds)])
    ]
    if ours:
        doors += [("secret", (line[0], line[1])) for line in lines if _is_secret_door(line)]
    if not (walls := segments_of(lines)):
        raise Unusable("has a picture but no walls, so its floor cannot be told from its rock. Export it with walls.")
    if not ours:
        doors += [("open", gap) for gap in _gaps(lines, [door for _, door in doors])]

    door_lines = [door if ours else lengthened(door, _SLACK) for _, door in doors]
    barriers = walls + door_lines
    tracing = Tracing(barriers)
    sketch = ImportedMap("uvtt", "", "", set(tracing.cells), walls=tracing.crossed(barriers), wide=ours)
    size = file.resolution.map_size
    pictured = {(x, y) for x, y in tracing.cells if not size or (0 < x + 0.5 <= size.x and 0 < y + 0.5 <= size.y)}
    sketch.floor = _enclosed(sketch, tracing.crossed(door_lines)) & pictured
    if ours:
        sketch.floor -= {(int(square.x), int(square.y)) for square in file.rock_squares}
    else:
        join_slanting_ways(sketch, barriers)
    if not sketch.floor:
        raise Unusable(
            f"has walls that enclose no floor. Close any gap wider than {int(WIDEST_GAP)} squares, and export it again."
        )
    tracing.hang_doors(sketch, doors)
    middles = [(x, y) for x, y in (shapely.MultiPoint(line).envelope.centroid.coords[0] for line in pillars)]
    if ours:
        sketch.ground = {(math.floor(x), math.floor(y)): "pillar" for x, y in middles}
        find_stairs(sketch)
    else:
        sketch.pillars = middles
    find_rooms(sketch)
    if ours:
        find_vaults(sketch)
    return sketch


def _is_pillar(line: list[Point]) -> bool:
    return len(line) > 3 and math.dist(line[0], line[-1]) < _SLACK and bool(np.ptp(line, axis=0).max() < LARGEST_PILLAR)


def _is_secret_door(line: list[Point]) -> bool:
    """Our export draws one as a wall that is a hair longer than its doorway."""
    return len(line) == 2 and math.isclose(math.dist(*line) % 1, 2 * SECRET_OVERLAP, abs_tol=0.001)


def _gaps(lines: list[list[Point]], doors: list[Segment]) -> list[Segment]:
    """Openings with no door, such as a cave's mouth: each joins two loose ends of wall, the nearest first."""
    tips = Counter(tip for line in lines for tip in (line[0], line[-1]))
    drawn = shapely.STRtree(shapely.linestrings(segments_of(lines) + doors))
    loose = [tip for tip, count in tips.items() if count == 1]
    loose = [tip for tip in loose if len(drawn.query(shapely.Point(tip), "dwithin", 0.01)) == 1]
    within(len(loose), MOST_DOORS, "loose ends of wall")
    if not loose:
        return []
    points = shapely.points(loose)
    pairs = [(loose[a], loose[b]) for a, b in shapely.STRtree(points).query(points, "dwithin", WIDEST_GAP).T if a < b]
    gaps, used = [], {tip for door in doors for tip in door}
    own_ends = {frozenset(line) for line in lines if len(line) == 2}
    for pair in sorted(pairs, key=lambda pair: (math.dist(*pair), pair)):
        if used.isdisjoint(pair) and frozenset(pair) not in own_ends:
            used.update(pair)
            gaps.append(pair)
    return gaps


def _enclosed(sketch: ImportedMap, doors: set[Edge]) -> set[Cell]:
    """All but the outside, and the islands of rock: those that have no door, and lie against floor."""
    _, *enclosed = parts(sketch, sketch.floor)  # the first square is in the margin, and so outside
    doorways = {cell for between in doors for cell in between}
    floor = set[Cell]().union(*(part for part in enclosed if not part.isdisjoint(doorways)))
    for part in sorted((part for part in enclosed if part.isdisjoint(doorways)), key=min):
        if floor.isdisjoint(other for cell in part for other in neighbours(cell)):
            floor |= part
    return floor
