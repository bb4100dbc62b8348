"""Squeeze a map from west to east, and widen its narrow ways in that direction.

Every wall that runs north to south may slide. Rooms keep their size and shape, and all keep their order along each row.
"""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from delvekit.exchange.importing.openings import area_numbers, openings_of
from delvekit.exchange.importing.sketch import ImportedMap, MapArea
from delvekit.exchange.importing.spacing import END, START, Spacing
from delvekit.layouts.grid import neighbours
from delvekit.layouts.model import Cell, Edge, LinkKind, Point

LANE = 2  # squares, for two to walk abreast
LEAST_ROOM, LEAST_ROUND_ROOM = 4, 6  # for a party and what it meets
LONGEST_PASSAGE = 6  # squares of one straight run, where there is a choice
STAIRS_MARGIN = 3  # of table on each side, where there is a choice

# The cost of each square by which a wish is missed.
ROOM_GROWS, PASSAGE_GROWS, PASSAGE_SHRINKS, DOORWAY_GROWS, DOORWAY_SLIDES = 12, 3, 1, 20, 3
ROCK_VANISHES, MARGIN_SHRINKS = 4, 10

Wall = tuple[int, str, Cell]  # the number of its area, its side, and where it starts


class _Run(NamedTuple):
    """The squares that one area has side by side in one row."""

    area: int
    y: int
    start: int
    end: int
    west: Wall
    east: Wall


class Squeeze:
    """For a sketch whose whole floor is in its areas."""

    def __init__(self, sketch: ImportedMap) -> None:
        self.sketch, self.spacing = sketch, Spacing()
        area_at = area_numbers(sketch.areas)
        self.rows = _rows(area_at)
        self.run_at = {(x, run.y): run for row in self.rows.values() for run in row for x in range(run.start, run.end)}
        self.openings = list(openings_of(sketch, area_at))
        for row in self.rows.values():
            self._space_row(row)
        stacked = {(run, self.run_at.get((x, y + 1))): None for (x, y), run in self.run_at.items()}
        for upper, lower in stacked:
            if lower and upper.area == lower.area:
                self._keep_shape(upper, lower)
        self._space_openings()

    def least_width(self) -> int:
        return self.spacing.shortest()

    def to_width(self, width: int) -> ImportedMap:
        """`width` must be at least the least."""
        self.spacing.require(END, START, -width)
        self.spacing.wish(START, END, width - 2 * STAIRS_MARGIN, 0, MARGIN_SHRINKS)
        place, old = self.spacing.solve(), self.sketch

        def moved(at: Point, run: _Run) -> float:
            west, east = place[run.west], place[run.east]
            return west + (at[0] - run.start) * (east - west) / (run.end - run.start)

        areas = [replace(area, cells=set()) for area in old.areas]
        new = replace(old, areas=areas, doors={}, pillars=[], ground={}, notes=[], wide=True)
        for run in (run for row in self.rows.values() for run in row):
            west, east = place[run.west], place[run.east]
            for x in range(west, east):
                areas[run.area].cells.add((x, run.y))
                was = run.start + int((x + 0.5 - west) * (run.end - run.start) / (east - west)), run.y
                if was in old.ground:
                    new.ground[x, run.y] = old.ground[was]
        for u, v in old.pillars:
            around = ((math.floor(u + i), math.floor(v + j)) for i in (0, -0.5) for j in (0, -0.5))
            new.pillars += [(moved((u, v), self.run_at[cell]), v) for cell in around if cell in self.run_at][:1]
        new.notes = [((int(moved(at, self.run_at[at])), at[1]), text) for at, text in old.notes if at in self.run_at]

        ways: dict[Edge, LinkKind] = {}
        for number, (kind, edges) in enumerate(self.openings):
            (_, y), (_, below) = edges[0]
            if y == below:
                ways |= {
                    ((x - 1, far[1]), (x, far[1])): kind for _, far in edges for x in [place[self.run_at[far].west]]
                }
            else:
                ways |= {((x, y), (x, below)): kind for x in range(place[number, "west"], place[number, "east"])}
        area_at = area_numbers(areas)
        new.floor, new.doors = set(area_at), {between: kind for between, kind in ways.items() if kind != "open"}
        touching = {(a, b) for a in area_at for b in neighbours(a)[1:3] if area_at.get(b, area_at[a]) != area_at[a]}
        new.walls = touching - ways.keys()
        return new

    def _space_row(self, row: list[_Run]) -> None:
        spacing = self.spacing
        spacing.require(START, row[0].west, 0)
        spacing.require(row[-1].east, END, 0)
        for run in row:
            area, length = self.sketch.areas[run.area], run.end - run.start
            least = _least_length(area, length)
            spacing.require(run.west, run.east, least)
            if area.kind == "corridor":
                spacing.wish(
                    run.west, run.east, max(least, min(length, LONGEST_PASSAGE)), PASSAGE_SHRINKS, PASSAGE_GROWS
                )
            else:
                spacing.wish(run.west, run.east, least, 0, ROOM_GROWS)
        for before, after in pairwise(row):
            spacing.require(before.east, after.west, int(before.area == after.area))
            spacing.wish(before.east, after.west, min(1, after.start - before.end), ROCK_VANISHES, 0)

    def _keep_shape(self, upper: _Run, lower: _Run) -> None:
        """Two runs of one area, one above the other."""
        is_room = self.sketch.areas[upper.area].kind != "corridor"
        for one, other in ((upper, lower), (lower, upper)):
            self.spacing.require(one.west, other.east, LANE)
            for first, second, step in (
                (one.west, other.west, other.start - one.start),
                (one.east, other.east, other.end - one.end),
            ):
                if step > 0:
                    self.spacing.require(first, second, step if is_room else 0)

    def _space_openings(self) -> None:
        spacing = self.spacing
        last_in: dict[tuple[_Run, int], int] = {}
        for number, (_, edges) in sorted(enumerate(self.openings), key=lambda each: each[1][1][0]):
            (start, y), (_, below) = edges[0]
            if y == below:
                for near, far in edges:
                    spacing.align(self.run_at[near].east, self.run_at[far].west)
                continue
            west, east, end = (number, "west"), (number, "east"), start + len(edges)
            spacing.require(west, east, LANE)
            spacing.wish(west, east, max(LANE, len(edges)), DOORWAY_SLIDES, DOORWAY_GROWS)
            for run in (self.run_at[cell] for cell in edges[0]):
                is_room = self.sketch.areas[run.area].kind == "chamber"
                for first, second, gap in ((run.west, west, start - run.start), (east, run.east, run.end - end)):
                    spacing.require(first, second, 0)
                    if is_room:
                        spacing.wish(first, second, gap, DOORWAY_SLIDES, 0)
                    elif not gap:  # or the passage would have a jog in it
                        spacing.align(first, second)
                if (run, y) in last_in:
                    spacing.require((last_in[run, y], "east"), west, 0)
                last_in[run, y] = number


def transposed(sketch: ImportedMap) -> ImportedMap:
    """With x and y swapped, so that the same squeeze works from north to south."""
    return replace(
        sketch,
        floor={(y, x) for x, y in sketch.floor},
        areas=[replace(area, cells={(y, x) for x, y in area.cells}) for area in sketch.areas],
        doors={((y, x), (v, u)): kind for ((x, y), (u, v)), kind in sketch.doors.items()},
        walls={((y, x), (v, u)) for (x, y), (u, v) in sketch.walls},
        pillars=[(y, x) for x, y in sketch.pillars],
        ground={(y, x): kind for (x, y), kind in sketch.ground.items()},
        notes=[((y, x), text) for (x, y), text in sketch.notes],
    )


def _least_length(area: MapArea, length: int) -> int:
    if area.kind == "corridor":
        return LANE if area.purpose == "stairs" else 1
    if area.kind == "entry":
        return length
    return max(length, min(LANE * length, LEAST_ROOM if area.corners is None else LEAST_ROUND_ROOM))


def _rows(area_at: dict[Cell, int]) -> dict[int, list[_Run]]:
    """A wall that runs on through several rows is one wall, and so stays straight."""
    rows: dict[int, list[_Run]] = defaultdict(list)
    walls: dict[tuple[int, str, int, int], Wall] = {}
    for x, y in sorted(area_at, key=lambda cell: cell[::-1]):
        if area_at.get((x - 1, y)) != (area := area_at[x, y]):
            end = x + 1
            while area_at.get((end, y)) == area:
                end += 1
            for side, line in (("west", x), ("east", end)):
                walls[area, side, line, y] = walls.get((area, side, line, y - 1), (area, side, (line, y)))
            rows[y].append(_Run(area, y, x, end, walls[area, "west", x, y], walls[area, "east", end, y]))
    return rows
