"""The floor of the tiles."""

from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Level
from delvekit.printables.art.fixtures import pillar, stairs, threshold
from delvekit.printables.art.flagstones import VARIETIES, flagstone, pebble
from delvekit.printables.art.ground import ground_of
from delvekit.printables.art.hatching import hatching
from delvekit.printables.art.paving import earth_colour, pattern
from delvekit.printables.art.props import dice_at, prop_picture
from delvekit.printables.art.shadows import soft_shadow
from delvekit.printables.art.terrain import terrain_layer
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

_TONES = (0.0, 0.0, 0.0, 0.07, 0.07, 0.14, 0.24)  # shares of the way from the floor's colour to the shadow's
_GRAIN = 0.36
_PATTERNS = 12


def _overlap(shape: BaseGeometry, other: BaseGeometry) -> bool:
    return shape.intersects(other) and not shape.touches(other)


class FloorArt:
    """Draws any part of a level's floor. Tokens have no effect on it, and any two parts meet."""

    def __init__(self, level: Level, theme: Theme) -> None:
        self._theme = theme
        self._ground = ground_of(level)
        self._steps = {cell for flight in self._ground.steps for cell in flight.space.cells}
        flooded = {cell for patch in self._ground.patches for cell in patch.hidden}
        self._fallen = self._ground.rock - flooded

    def is_cave(self, cell: Cell) -> bool:
        return self._ground.paving.get(cell) == "earth"

    def picture(self, cells: Iterable[Cell]) -> Picture:
        """The floor of these cells, in table coordinates. Marks run past their edge, so place it with a clip."""
        chosen = sorted(set(cells))
        left, top, right, bottom = bounds(chosen)
        area, near = shapely.box(left, top, right, bottom), shapely.box(left - 1, top - 1, right + 1, bottom + 1)
        ground, theme = self._ground, self._theme
        picture, stones = self._paving(chosen)
        walls = Path().geometry(ground.walls.intersection(near))
        picture.place(soft_shadow(walls, 0.36, theme))
        for cave in filter(area.intersects, ground.caves):
            picture.place(soft_shadow(walls, 0.36, theme, earth_colour(theme)), clip=Path().geometry(cave))
        patches = [patch for patch in ground.patches if _overlap(ground.floors[patch.room], area)]
        picture.place(terrain_layer([each for each in patches if each.under_grid], ground.floors, theme, small=False))
        picture.place(stones)
        picture.place(
            terrain_layer([each for each in patches if not each.under_grid], ground.floors, theme, small=False)
        )
        self._fixtures(picture, area)
        for marker, room in ground.props:
            if not room.isdisjoint(chosen) and any(
                left - 1 <= x <= right and top - 1 <= y <= bottom for x, y in marker.cells
            ):
                picture.place(prop_picture(marker, theme, room))
        for cell in sorted(self._fallen.intersection(chosen)):
            self._rubble(picture, cell)
        for rock, floor in ground.rock_round_floors:
            if area.intersects(rock) and (part := rock.intersection(area)).area:
                picture.place(self._solid(part, floor.boundary.intersection(near)), clip=Path().geometry(rock))
        return picture

    def _paving(self, cells: list[Cell]) -> tuple[Picture, Picture]:
        """The stones' colours and their joints, apart, since shadows go between the two."""
        theme, art, colours, stones = self._theme, self._theme.art, Picture(), Picture()
        tones, grid, earth, scratches = {tone: Path() for tone in _TONES}, Path(), Path(), Path()
        for x, y in cells:
            dice, paving = dice_at(x, y), self._ground.paving.get((x, y), "flags")
            if paving == "earth":
                earth.rect(x, y, 1, 1)
                for u, v in ((x, y), (x + 1, y + 1)):
                    scratches.segment(x, v, x + 1, v).segment(u, y, u, y + 1)
            else:
                tones[_TONES[-((x + y) % 2)] if paving == "chequer" else dice.choice(_TONES)].rect(x, y, 1, 1)
            if paving != "flags":
                marks = pattern(paving, dice.randrange(_PATTERNS), theme)
                turn = dice.randrange(4) if paving == "earth" else ((x + y) % 2 if paving == "boards" else 0)
                stones.place(marks, x + 0.5, y + 0.5, turn=90 * turn)
            if paving != "earth" and (x, y) not in self._steps:
                stone = flagstone(dice.randrange(VARIETIES), theme)
                stones.place(stone, x + 0.5, y + 0.5, turn=90 * dice.randrange(4), mirrored=dice.random() < 0.5)
                grid.rect(x, y, 1, 1)
        for tone, path in tones.items():
            colours.draw(path, fill=blend(art.floor, art.shadow, tone))
        colours.draw(earth, fill=earth_colour(theme))
        stones.draw(grid, stroke=art.grid, width=0.012, rounded=False)
        stones.draw(
            scratches, stroke=art.grid, width=0.014, dash=(0.2, 0.05, 0.04, 0.05, 0.32, 0.05, 0.04, 0.05, 0.2, 0)
        )
        return colours, stones

    def _fixtures(self, picture: Picture, area: BaseGeometry) -> None:
        ground, theme = self._ground, self._theme
        for flight in ground.steps:
            if (floor := ground.floors[flight.space.id]).intersects(area):
                steps = Picture()
                steps.place(stairs(flight.width, flight.length, theme), *flight.top, turn=flight.turn)
                picture.place(steps, clip=Path().geometry(floor))
        for doorway in ground.doorways:
            if doorway.kind != "secret" and doorway.line.intersects(area):
                picture.place(threshold(doorway.width, theme), *doorway.middle, turn=doorway.turn)
        left, top, right, bottom = area.bounds
        for x, y in ground.pillars:
            if left <= x < right and top <= y < bottom:
                picture.place(pillar(theme), x + 0.5, y + 0.5)

    def _rubble(self, picture: Picture, cell: Cell) -> None:
        """Fallen stones on what a curved wall leaves of a rock square, to show that nobody can stand there."""
        art, (x, y), dice = self._theme.art, cell, dice_at(*cell)
        for size in (0.15, 0.1, 0.06, 0.035):
            for _ in range(4):
                u, v = x + dice.uniform(size, 1 - size), y + dice.uniform(size, 1 - size)
                if shapely.contains_xy(self._ground.floor, u, v):
                    stone = Path()
                    pebble(stone, dice, u, v, size)
                    picture.draw(stone, fill=blend(art.wall, art.shadow, dice.random()), stroke=art.hatch, width=0.012)

    def _solid(self, rock: BaseGeometry, face: BaseGeometry) -> Picture:
        """Hatched rock behind a bold wall."""
        art, picture, wall = self._theme.art, Picture(), Path().geometry(face)
        picture.draw(Path().geometry(rock), fill=blend(art.floor, art.rock, 0.7))
        picture.draw(hatching(rock.buffer(_GRAIN, quad_segs=2), _GRAIN), stroke=art.hatch, width=0.009)
        picture.draw(wall, stroke=art.line, width=0.14)
        return picture
