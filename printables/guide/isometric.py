"""The whole dungeon as it will stand on the table, seen from the south-east, in the art of its own tiles."""

from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from delvekit.layouts.geometry import cell_shape, edge_lines
from delvekit.layouts.grid import edge, edge_ends
from delvekit.layouts.model import Cell, Dungeon
from delvekit.printables.art import FloorArt, door_face, wall_face
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import Theme, blend
from delvekit.printables.tiles.folds import Spot
from delvekit.printables.tiles.isometric import Surface, paste, projected
from delvekit.printables.tiles.nets import DOOR_CLEARANCE, DOOR_FACE
from delvekit.printables.tiles.pieces import WALL, DoorPiece, Face, beyond, doorways, standing_faces, walled_faces

_RIM = 0.9  # squares round the floor, for the shadow
_SHADOW_BANDS = 12
_TOP_EDGE = 0.085
_FLAT_WALL = 0.2
_STONES = 1.5  # times their true size, or their joints would run together in so small a picture


class _Standing(NamedTuple):
    """A wall or a door, on the line that runs east or south from a grid corner."""

    x: int
    y: int
    length: int
    southward: bool
    door: DoorPiece | None = None

    def spot(self, along: float, out: float, up: float) -> Spot:
        """`along` runs from left to right as we see it, and `out` towards us."""
        if self.southward:
            return self.x + out, self.y + self.length - along, up
        return self.x + along, self.y + out, up

    @property
    def footprint(self) -> tuple[float, float, float, float]:
        gap = DOOR_CLEARANCE / 2 if self.door else 0
        (a, b, _), (c, d, _) = self.spot(gap, 0, 0), self.spot(self.length - gap, 0, 0)
        return min(a, c), min(b, d), max(a, c), max(b, d)


def isometric_view(dungeon: Dungeon, options: PrintOptions, width: float, height: float) -> Picture:
    """The view, centred in a box of this many points. Flat tiles and posters have only their doors standing."""
    level, theme, folded = dungeon.levels[0], options.theme, options.walls == "folded"
    cells = {cell for space in level.spaces for cell in space.cells}
    faces = standing_faces(level) if folded and not level.placements else walled_faces(level)
    floor, walls, scene = cell_shape(cells), _walls(faces), Picture()
    outline, feet = Path().geometry(floor), Path()
    for wall in walls:
        feet.polyline(wall.spot(along, 0, 0) for along in (0, wall.length))
    ground = _table_shadow(outline, 0.75 if folded else 0.25, theme)
    ground.draw(outline, fill=theme.art.floor)
    ground.place(FloorArt(level, theme).picture(cells), clip=outline)
    ground.draw(feet, stroke=theme.art.line, width=0.04 if folded else _FLAT_WALL)
    paste(scene, ground, lambda x, y: (x, y, 0))

    doors = [_Standing(*edge_ends(at)[0], door.length, at[0][1] == at[1][1], door) for door, at in doorways(level)]
    for thing in _far_to_near((walls if folded else []) + doors):
        if thing.door:
            _door(scene, thing, thing.door, theme)
        else:
            _wall(scene, thing, cells, theme)

    corners = np.array([projected((x, y, 0)) for x, y in shapely.get_coordinates(floor).tolist()])
    low, high = corners.min(axis=0) - (_RIM, _RIM + 0.3), corners.max(axis=0) + _RIM
    scale = float(min((width, height) / (high - low)))
    view = Picture(width, height)
    view.place(scene, *((np.array([width, height]) - (low + high) * scale) / 2).tolist(), scale=scale)
    return view


def _walls(faces: set[Face]) -> list[_Standing]:
    """Straight runs, broken at every junction, so that each has one kind of ground before it."""
    walls = []
    for line in shapely.get_parts(edge_lines({edge(face[0], beyond(face)) for face in faces})):
        for ends in pairwise(shapely.get_coordinates(line).astype(int).tolist()):
            (x, y), (far_x, far_y) = sorted(ends)
            walls.append(_Standing(x, y, far_x - x + far_y - y, x == far_x))
    return walls


def _far_to_near(things: list[_Standing]) -> list[_Standing]:
    """Of two things that share a line of sight, the one that is wholly north or west of the other is behind."""
    west, north, east, south = np.array([thing.footprint for thing in things]).reshape(-1, 4).T
    left, right = west - south, east - north
    in_line = (left[:, None] < right) & (left < right[:, None])
    hides = in_line & ((east <= west[:, None]) | (south <= north[:, None]))
    np.fill_diagonal(hides, False)
    behind = {index: np.flatnonzero(row).tolist() for index, row in enumerate(hides)}
    return [things[index] for index in TopologicalSorter(behind).static_order()]


def _table_shadow(floor: Path, reach: float, theme: Theme) -> Picture:
    shadow, dark = Picture(), blend(theme.art.shadow, theme.art.line, 0.15)
    for band in range(_SHADOW_BANDS):
        share = (band + 1) / _SHADOW_BANDS
        size, colour, shade = reach * (1.1 - share), blend(theme.page.paper, dark, 0.8 * share**1.5), Picture()
        shade.draw(floor, stroke=colour, width=size * 1.3)
        shadow.place(shade, size * 0.55, size * 0.25)
    return shadow


def _outline(*spots: Spot) -> Path:
    return Path().polygon(map(projected, spots))


def _face(scene: Picture, art: Picture, surface: Surface, shaded: bool, theme: Theme) -> None:
    """Printed paper that stands up. What faces east is turned from the light."""
    paste(scene, art, surface)
    outline = _outline(surface(0, 0), surface(art.width, 0), surface(art.width, art.height), surface(0, art.height))
    scene.draw(outline, fill=theme.art.line, opacity=0.24 if shaded else 0.04)
    scene.draw(outline, stroke=theme.art.line, width=0.035)


def _wall(scene: Picture, wall: _Standing, floor: set[Cell], theme: Theme) -> None:
    def surface(along: float, down: float) -> Spot:
        return wall.spot(along, 0, WALL - down)

    face = Picture(wall.length, WALL)
    if (wall.x, wall.y) in floor:
        face.place(wall_face(wall.length / _STONES, WALL / _STONES, theme, wall.x * 31 + wall.y), scale=_STONES)
    else:  # nothing is printed on the outside
        face.draw(Path().rect(0, 0, wall.length, WALL), fill=blend(theme.art.parchment, theme.art.rock, 0.3))
    _face(scene, face, surface, wall.southward, theme)
    top = Path().polyline(projected(surface(along, 0)) for along in (0, wall.length))
    scene.draw(top, stroke=theme.art.line, width=_TOP_EDGE)


def _door(scene: Picture, at: _Standing, door: DoorPiece, theme: Theme) -> None:
    width = door.length - DOOR_CLEARANCE

    def surface(along: float, down: float) -> Spot:
        return at.spot(along + DOOR_CLEARANCE / 2, 0, DOOR_FACE - down)

    _face(scene, door_face(door.kind, width, DOOR_FACE, theme), surface, False, theme)
    ridge = Path().polyline(projected(surface(along, 0)) for along in (0, width))
    scene.draw(ridge, stroke=theme.art.line, width=_TOP_EDGE)
