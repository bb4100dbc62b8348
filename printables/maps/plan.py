"""The plan of a level in pen and wash: hatched rock, one bold outline, and a lit floor inside it."""

import math
import random
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Level
from delvekit.printables.art.ground import Flight, Ground, ground_of
from delvekit.printables.art.hatching import hatching
from delvekit.printables.art.paving import earth_colour
from delvekit.printables.art.props import prop_picture
from delvekit.printables.art.shadows import soft_shadow
from delvekit.printables.art.terrain import terrain_layer
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.symbols import THIN_WALL, doorway_sign, pillar_sign, stairs_sign, way_in_sign
from delvekit.printables.maps.views import View, shown
from delvekit.printables.theme import Theme, blend

MARGIN = 1.6  # no mark lies further than this from the floor
_OUTER_WALL = 0.22  # how far the outline stands out from the floor
_BAND = 0.88  # how far from the floor a cluster of hatching may be centred
_GRAIN = 0.56
_LONG_OUTLINE = 550  # past this the hatching gets coarser, to keep the file small
_DETAILED_CELLS = 1500  # about this many squares at most are considered for wear


def plan_picture(
    level: Level, theme: Theme, *, view: View = "host", hatched: bool = True, gridded: bool = True
) -> Picture:
    """The plan in table coordinates, with no text or tokens. A file holds it once, however often it is placed."""
    return _plan(shown(level, view), theme, hatched, gridded)


@lru_cache(maxsize=4)
def _plan(level: Level, theme: Theme, hatched: bool, gridded: bool) -> Picture:
    ground, plan = ground_of(level), Picture(shared=True)
    if hatched:
        plan.place(_rock(ground, theme))
        plan.place(_plan(level, theme, False, gridded))
        return plan
    art, floor = theme.art, Path().geometry(ground.floor)
    mouths = _mouths(ground)
    gaps = shapely.union_all([_apron(flight, _OUTER_WALL + 0.01, -0.01) for flight in mouths])
    walls = Path().geometry(ground.walls.difference(gaps))
    outline = ground.floor.buffer(_OUTER_WALL, join_style="mitre", mitre_limit=1.5)
    plan.draw(Path().geometry(outline.difference(gaps)), fill=art.line)
    plan.draw(floor, fill=art.floor)
    plan.place(_paving(level, ground, walls, theme, gridded), clip=floor)
    plan.draw(walls, stroke=art.line, width=THIN_WALL, rounded=False)
    for flight in mouths:
        plan.place(way_in_sign(theme), *flight.top, turn=flight.turn)
    for x, y in ground.pillars:
        plan.place(pillar_sign(theme), x + 0.5, y + 0.5)
    for doorway in ground.doorways:
        turn = 0 if doorway.kind == "secret" else doorway.turn
        plan.place(doorway_sign(doorway.kind, doorway.width, theme), *doorway.middle, turn=turn)
    return plan


def _apron(flight: Flight, spread: float, gap: float) -> BaseGeometry:
    """The ground beyond the top of the stairs: from `gap` away, and `spread` wider than them on each side."""
    half = flight.width / 2 + spread
    corners = ((-half, -gap), (half, -gap), (half, -MARGIN), (-half, -MARGIN))
    return shapely.Polygon([flight.at(*corner) for corner in corners])


def _mouths(ground: Ground) -> list[Flight]:
    """The stairs that can be drawn open at the top, since no room lies just beyond."""
    return [flight for flight in ground.flights if not ground.floor.intersects(_apron(flight, _OUTER_WALL, 0.01))]


def _rock(ground: Ground, theme: Theme) -> Picture:
    art, rock = theme.art, Picture()
    clear = shapely.union_all([_apron(flight, 1.5, -0.15) for flight in _mouths(ground)])
    # Cleared ground beside the stairs must not strip a neighbouring room of its rock.
    clear = clear.difference(ground.floor.difference(clear.buffer(_BAND + 0.5)).buffer(_BAND, quad_segs=3))
    band = _roughened(ground.floor.buffer(_BAND, quad_segs=3)).difference(clear)
    wash = band.buffer(-0.2, quad_segs=2).buffer(0.32, quad_segs=3).simplify(0.03)
    rock.draw(Path().geometry(wash), fill=art.rock)
    grain = _GRAIN * max(1, math.sqrt(ground.floor.length / _LONG_OUTLINE))
    rock.draw(hatching(band.difference(ground.floor), grain), stroke=art.hatch, width=0.04)
    return rock


def _roughened(shape: BaseGeometry) -> BaseGeometry:
    """The shape with an edge that wanders a little, as a hand's would."""
    wavy = shapely.transform(shape.segmentize(0.9), lambda at: at + 0.12 * np.sin(at[:, ::-1] * 1.7 + at * 0.6))
    return wavy.buffer(0)


def _paving(level: Level, ground: Ground, walls: Path, theme: Theme, gridded: bool) -> Picture:
    """Everything that lies flat, to be clipped to the floor."""
    art, paving, grid = theme.art, Picture(), Path()
    cells = [cell for space in level.spaces if space.kind != "entry" for cell in space.cells]
    worn, marks = _wear([cell for cell in cells if ground.paving[cell] not in ("earth", "chequer")])
    for x, y in cells:
        if ground.paving[x, y] == "chequer" and (x + y) % 2:
            worn.rect(x, y, 1, 1)
    paving.draw(worn, fill=blend(art.floor, art.shadow, 0.25))
    paving.place(soft_shadow(walls, 0.7, theme))
    for cave in ground.caves:
        paving.place(_cave(cave, ground, theme), clip=Path().geometry(cave))
    under, over = ([patch for patch in ground.patches if patch.under_grid is low] for low in (True, False))
    paving.place(terrain_layer(under, ground.floors, theme, small=True))
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    for x in range(left + 1, right):
        grid.segment(x, top, x, bottom)
    for y in range(top + 1, bottom):
        grid.segment(left, y, right, y)
    if gridded:
        paving.draw(grid, stroke=blend(art.floor, art.grid, 0.7), width=0.028, rounded=False)
    paving.draw(marks, stroke=art.mortar, width=0.03)
    paving.place(terrain_layer(over, ground.floors, theme, small=True))
    for marker, room in ground.props:
        paving.place(prop_picture(marker, theme, room, small=True))
    for flight in ground.steps:
        steps = Picture()
        steps.place(stairs_sign(flight.width, flight.length, theme), *flight.top, turn=flight.turn)
        paving.place(steps, clip=Path().geometry(ground.floors[flight.space.id]))
    return paving


def _cave(floor: BaseGeometry, ground: Ground, theme: Theme) -> Picture:
    """Bare earth, with grit on it."""
    cave, grit, dice = Picture(), Path(), random.Random(3)
    cave.draw(Path().geometry(floor), fill=earth_colour(theme))
    walls = Path().geometry(ground.walls.intersection(floor.envelope.buffer(1)))
    cave.place(soft_shadow(walls, 0.7, theme, earth_colour(theme)))
    left, top, right, bottom = floor.bounds
    for _ in range(min(round(floor.envelope.area), _DETAILED_CELLS)):
        x, y = dice.uniform(left, right), dice.uniform(top, bottom)
        for _ in range(dice.randint(1, 4)):
            u, v = x + dice.uniform(-0.2, 0.2), y + dice.uniform(-0.2, 0.2)
            grit.segment(u, v, u + 0.02, v)
    cave.draw(grit, stroke=theme.art.grid, width=0.04)
    return cave


def _wear(cells: list[Cell]) -> tuple[Path, Path]:
    """Darker flagstones, and the cracks and grit at their corners."""
    worn, marks, dice = Path(), Path(), random.Random(2)
    for x, y in dice.sample(cells, min(len(cells), _DETAILED_CELLS) // 4):
        luck, east, south = dice.random(), dice.choice((-1, 1)), dice.choice((-1, 1))
        u, v = x + (1 - east) / 2, y + (1 - south) / 2
        if luck < 0.6:
            worn.rect(x, y, 1, 1)
        elif luck < 0.78:
            bends = ((0.42, 0), (0.3, 0.14), (0.33, 0.24), (0.13, 0.3), (0, 0.45))[: dice.randint(3, 5)]
            marks.polyline((u + east * a * dice.uniform(0.8, 1.3), v + south * b) for a, b in bends)
        else:
            for _ in range(3):
                a, b = u + east * dice.uniform(0.12, 0.5), v + south * dice.uniform(0.12, 0.5)
                marks.segment(a, b, a + 0.02, b)
    return worn, marks
