"""What there is to draw in a level, apart from its tokens. Tiles and maps both start from this."""

import math
from functools import lru_cache

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.geometry import cell_shape, drawn_shape, edge_lines
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Level, LinkKind, Point, Space
from delvekit.printables.art.paving import paving_for
from delvekit.printables.art.terrain import patches_of


class DrawnDoorway(Struct, frozen=True):
    """A straight gap in a wall. Turned by `turn` about its middle, a line along x lies in the gap."""

    kind: LinkKind
    line: shapely.LineString
    middle: Point
    width: float
    turn: float


class Flight(Struct, frozen=True):
    """An entry's stairs. Turned by `turn` about the middle of the top step, they come down along y."""

    space: Space
    top: Point
    width: int
    length: int
    turn: float

    def at(self, across: float, down: float) -> Point:
        """A point of the table, measured from the middle of the top step."""
        cos, sin = round(math.cos(math.radians(self.turn))), round(math.sin(math.radians(self.turn)))
        return self.top[0] + across * cos - down * sin, self.top[1] + across * sin + down * cos


class Ground:
    def __init__(self, level: Level) -> None:
        self.pillars = _terrain_cells(level, "pillar")
        self.rock = set(_terrain_cells(level, "rock"))
        self.floors = {space.id: _floor(space, self.rock) for space in level.spaces}
        self.floor = shapely.union_all(list(self.floors.values())).simplify(0)
        # What a curved wall leaves of a space's squares, and the floor within it.
        self.rock_round_floors = [
            (cell_shape(space.cells).difference(floor), floor)
            for space in level.spaces
            if (floor := self.floors[space.id]).area < len(space.cells)
        ]
        self.patches = patches_of(level)
        self.paving = {
            cell: paving for space in level.spaces for paving in [paving_for(space.purpose)] for cell in space.cells
        }
        self.caves = [self.floors[space.id] for space in level.spaces if paving_for(space.purpose) == "earth"]
        rooms = {
            cell: room for space in level.spaces for room in [set(space.cells) - self.rock] for cell in space.cells
        }
        # Each prop with the open squares of its room. Those that stand up come last, to cover those that lie flat.
        dressing = sorted(level.markers_of("dressing"), key=lambda marker: marker.blocks)
        self.props = [(marker, rooms.get(marker.cells[0], set())) for marker in dressing]
        self.flights = [_flight(space, level) for space in level.spaces if space.kind == "entry"]
        # An imported map may have steps of its own, where nobody starts.
        self.steps = self.flights + [_flight(space, level) for space in level.spaces if space.purpose == "stairs"]
        chamber = {cell for space in level.spaces if space.kind == "chamber" for cell in space.cells}
        self.doorways: list[DrawnDoorway] = []
        gaps: list[BaseGeometry] = []
        for link in level.links:
            lines = edge_lines(link.edges)
            if link.kind != "secret":
                gaps.append(lines)
            # Where one passage simply runs on into another, there is no arch to draw.
            # Nor is there one where a cave narrows.
            sides = [cell for between in link.edges for cell in between]
            built = any(self.paving.get(cell) != "earth" for cell in sides)
            if link.kind != "open" or (built and not chamber.isdisjoint(sides)):
                self.doorways += [_doorway(link.kind, line) for line in shapely.get_parts(lines)]
        edges = shapely.union_all(shapely.boundary(list(self.floors.values())))
        # Each opening stops just short of its ends, or it would nick a wall that runs past there.
        openings = shapely.union_all(shapely.buffer(shapely.buffer(gaps, 0.02, cap_style="flat"), -0.002))
        # A secret door looks like wall, so it is left in.
        self.walls = shapely.line_merge(edges.difference(openings)).simplify(0)


@lru_cache(maxsize=4)
def ground_of(level: Level) -> Ground:
    return Ground(level)


def _terrain_cells(level: Level, kind: str) -> list[Cell]:
    return sorted(cell for area in level.terrain if area.kind == kind for cell in area.cells)


def _floor(space: Space, rock: set[Cell]) -> BaseGeometry:
    if space.outline or rock.issuperset(space.cells):
        return drawn_shape(space)
    return cell_shape(set(space.cells) - rock)


def _doorway(kind: LinkKind, line: shapely.LineString) -> DrawnDoorway:
    left, top, right, bottom = line.bounds
    middle = (left + right) / 2, (top + bottom) / 2
    return DrawnDoorway(kind, line, middle, max(right - left, bottom - top), 0 if right - left > bottom - top else 90)


def _flight(space: Space, level: Level) -> Flight:
    left, top, right, bottom = bounds(space.cells)
    width, height, x, y = right - left, bottom - top, (left + right) / 2, (top + bottom) / 2
    inside = set(space.cells)
    beyond = [cell for link in level.links for pair in link.edges if inside.intersection(pair) for cell in pair]
    east, south = sum(cell[0] + 0.5 - x for cell in beyond), sum(cell[1] + 0.5 - y for cell in beyond)
    if (width, abs(east)) > (height, abs(south)):
        return Flight(space, (left if east > 0 else right, y), height, width, 270 if east > 0 else 90)
    return Flight(space, (x, top if south >= 0 else bottom), width, height, 0 if south >= 0 else 180)
