"""The map at full size, with its walls drawn and the rock round them."""

import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.model import Level
from delvekit.printables.art import FloorArt
from delvekit.printables.art.ground import ground_of
from delvekit.printables.art.hatching import hatching
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.poster.plan import OUTER_WALL, ROCK
from delvekit.printables.theme import Theme, blend

_GRAIN = 0.36
_INNER_WALL = 0.12
_JAMB = 0.24


class MapArt:
    """Draws any part of the map, in table coordinates. Any two parts meet."""

    def __init__(self, level: Level, theme: Theme) -> None:
        self.theme, self.ground, self.floors = theme, ground_of(level), FloorArt(level, theme)
        self.cells = [cell for space in level.spaces for cell in space.cells]
        floor = self.ground.floor
        self.outline = floor.buffer(OUTER_WALL, join_style="mitre", mitre_limit=1.5)
        self.rock = floor.buffer(ROCK - _GRAIN / 3, quad_segs=4).difference(floor.buffer(-_GRAIN / 3))

    def picture(self, window: BaseGeometry) -> Picture:
        """Marks run past the window, so place it with a clip."""
        art, picture, near = self.theme.art, Picture(), window.buffer(1).envelope
        rock = self.rock.intersection(near)
        wash = rock.buffer(-_GRAIN / 4, quad_segs=2)  # the strokes fray out beyond it
        picture.draw(Path().geometry(wash), fill=blend(self.theme.page.paper, art.rock, 0.7))
        picture.draw(hatching(rock, _GRAIN), stroke=art.hatch, width=0.009)
        picture.draw(Path().geometry(self.outline.intersection(near)), fill=art.line)
        left, top, right, bottom = window.bounds
        cells = [(x, y) for x, y in self.cells if left - 1 < x < right and top - 1 < y < bottom]
        if cells and (floor := self.ground.floor.intersection(near)).area:
            picture.place(self.floors.picture(cells), clip=Path().geometry(floor))
        walls, jambs = Path().geometry(self.ground.walls.intersection(near)), Path()
        picture.draw(walls, stroke=art.line, width=_INNER_WALL, rounded=False)
        for doorway in self.ground.doorways:
            if doorway.kind != "secret" and doorway.line.intersects(near):
                for x, y in shapely.get_coordinates(doorway.line.boundary).tolist():
                    jambs.rect(x - _JAMB / 2, y - _JAMB / 2, _JAMB, _JAMB, 0.02)
        picture.draw(jambs, fill=art.wall, stroke=art.line, width=0.04)
        return picture
