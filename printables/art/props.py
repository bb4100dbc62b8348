"""Dressing: each prop's drawing, turned to face the right way and put in its squares."""

import random
from collections.abc import Callable, Container
from functools import cache

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Compass, Marker
from delvekit.printables.art import fittings, furniture, litter
from delvekit.printables.art.pen import Pen
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme

# Each drawing, with its size across the front and from front to back.
DRAWINGS: dict[str, tuple[Callable[[Pen], None], int, int]] = {
    "anvil": (furniture.anvil, 1, 1),
    "banner": (fittings.banner, 1, 1),
    "bench": (fittings.bench, 2, 1),
    "bones": (fittings.bones, 1, 1),
    "bookshelf": (furniture.bookshelf, 2, 1),
    "brazier": (furniture.brazier, 1, 1),
    "bunk": (furniture.bunk, 2, 1),
    "cage": (furniture.cage, 2, 2),
    "candles": (fittings.candles, 1, 1),
    "chains": (fittings.chains, 1, 1),
    "coal": (fittings.coal, 1, 1),
    "cobweb": (fittings.cobweb, 1, 1),
    "crystals": (litter.crystals, 1, 1),
    "desk": (furniture.desk, 2, 1),
    "furnace": (furniture.furnace, 2, 1),
    "grate": (litter.grate, 1, 1),
    "hearth": (furniture.hearth, 2, 1),
    "moss": (litter.moss, 1, 1),
    "mushrooms": (litter.mushrooms, 1, 1),
    "niches": (fittings.niches, 2, 1),
    "papers": (litter.papers, 1, 1),
    "rubble": (litter.rubble, 1, 1),
    "stalagmites": (furniture.stalagmites, 1, 1),
    "straw": (fittings.straw, 1, 1),
    "table": (furniture.table, 2, 1),
    "throne": (furniture.throne, 2, 1),
    "torch": (fittings.torch, 1, 1),
    "weapon-rack": (fittings.weapon_rack, 2, 1),
    "workbench": (furniture.workbench, 2, 1),
}
# How far a drawing is turned, and the step to what is then its left side.
_FACINGS: dict[Compass, tuple[int, Cell]] = {
    "south": (0, (-1, 0)),
    "west": (90, (0, -1)),
    "north": (180, (1, 0)),
    "east": (270, (0, 1)),
}
_UPRIGHT = ("crystals", "mushrooms", "stalagmites")  # drawn a little from the south, and so never turned
_VARIETIES = 3
_MAP_WALL = 0.08  # of a map's walls stands on the floor, and would hide what hugs them
_MAP_FADE = 0.3  # strong colour on a map is kept for tokens


def dice_at(x: int, y: int) -> random.Random:
    """Chance that depends on a square's place alone, so that every drawing of it agrees."""
    return random.Random(x * 40_009 + y)


def prop_picture(marker: Marker, theme: Theme, room: Container[Cell] = (), *, small: bool = False) -> Picture:
    """A piece of dressing in table coordinates. `room` tells a corner's side, and `small` draws it for a map."""
    left, top, right, bottom = bounds(marker.cells)
    turn, (east, south) = _FACINGS[marker.facing or ("south" if right - left >= bottom - top else "east")]
    size = (bottom - top, right - left) if turn % 180 else (right - left, bottom - top)
    if marker.name not in DRAWINGS or DRAWINGS[marker.name][1:] != size:
        return _plain(marker, theme, small)
    dice, picture = dice_at(left, top), Picture()
    pen = _drawn(marker.name, dice.randrange(1 if small else _VARIETIES), marker.blocks, small, theme)
    on_left, on_right = (any((x + way * east, y + way * south) not in room for x, y in marker.cells) for way in (1, -1))
    if marker.name in _UPRIGHT:
        turn = 0
    mirrored = dice.random() < 0.5 if on_left == on_right else on_right
    x, y = (left + right) / 2, (top + bottom) / 2
    if small and not marker.blocks:
        x, y = x + south * _MAP_WALL, y - east * _MAP_WALL
    if marker.blocks:
        picture.place(pen.shadow, x + 0.06, y + 0.06, turn=turn, mirrored=mirrored)
    picture.place(pen.picture, x, y, turn=turn, mirrored=mirrored)
    return picture


def _plain(marker: Marker, theme: Theme, small: bool) -> Picture:
    """What has no drawing of its own is rock if it blocks, and loose stones if not."""
    picture, name = Picture(), "stalagmites" if marker.blocks else "rubble"
    for cell in marker.cells:
        picture.place(prop_picture(Marker("dressing", (cell,), name=name, blocks=marker.blocks), theme, small=small))
    return picture


@cache
def _drawn(name: str, variety: int, blocks: bool, small: bool, theme: Theme) -> Pen:
    pen = Pen(theme, variety, small=small, faint=not blocks)
    DRAWINGS[name][0](pen)
    if small:
        pen.fade(_MAP_FADE)
    return pen
