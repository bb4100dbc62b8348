"""The face of a tile, of a start and of the Treasure Chamber: a tile is four units wide, about the origin."""

from functools import cache

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.model import Marker
from delvekit.printables.art.flagstones import VARIETIES, flagstone
from delvekit.printables.art.hatching import hatching
from delvekit.printables.art.pen import Pen
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.printables.theme import Theme, blend
from delvekit.printables.tokens.faces import token_face
from delvekit.systems.double_decker.pages.scenes import SCENES
from delvekit.systems.double_decker.rules.board import UPPER
from delvekit.systems.double_decker.rules.tiles import DOOR, PORTCULLIS, WALL, Tile, kinds

_WALL = 0.36
_DOORWAY = 0.75  # half of its width
_TYPE = 0.27  # 7 pt on a tile of 1 1/2 inches


def _room(pen: Pen, theme: Theme, half: tuple[float, float], floor: BaseGeometry, fine: bool) -> Picture:
    """Pave a rectangle about the origin. Gives its walls, to be laid over whatever stands on the floor.

    Cracks and hatching would only clog a small picture, so they are for a `fine` one.
    """
    art, (across, down), joints = pen.art, half, Path()
    whole = shapely.box(-across, -down, across, down)
    pen.wash(Path().geometry(whole), art.floor)
    for x in range(-int(across), int(across)):
        for y in range(-int(down), int(down)):
            pen.wash(Path().rect(x, y, 1, 1), blend(art.floor, art.shadow, pen.dice.choice((0, 0, 0.12, 0.28))))
            if fine:
                pen.picture.place(flagstone(pen.dice.randrange(VARIETIES), theme), x + 0.5, y + 0.5)
                joints.rect(x, y, 1, 1)
    pen.line(joints, pen.pale(art.grid, 0.45), 0.5)
    rock, walls, strokes = whole.difference(floor), Picture(), Picture()
    pen.wash(Path().geometry(rock.buffer(0.1, join_style="mitre").intersection(whole)), art.shadow)
    strokes.draw(Path().geometry(rock), fill=pen.dark(art.rock, 0.08 if fine else 0.3))
    if fine:
        strokes.draw(hatching(rock.buffer(0.4), 0.5), stroke=art.hatch, width=0.014)
    walls.place(strokes, clip=Path().geometry(rock))
    walls.draw(Path().geometry(floor.boundary.intersection(whole)), stroke=art.line, width=0.075, rounded=False)
    return walls


def _arm(side: int) -> BaseGeometry:
    return affinity.rotate(shapely.box(-_DOORWAY, -2.5, _DOORWAY, 0), 90 * side, (0, 0))


@cache
def _art(kind: str, exits: str, theme: Theme, fine: bool) -> Picture:
    tile, art = Tile(kind, exits), theme.art
    pen, half = Pen(theme, tile.number or 0, small=True), _DOORWAY if kind == "corridor" else 2 - _WALL
    arms = [_arm(side) for side in range(4) if tile.side(side) != WALL]
    walls = _room(pen, theme, (2, 2), shapely.union_all([shapely.box(-half, -half, half, half), *arms]), fine)
    scene = Pen(theme, 1, small=True)
    if kind in SCENES:
        SCENES[kind](scene)
    pen.picture.place(scene.picture, clip=Path().rect(-2, -2, 4, 4))
    pen.picture.place(walls)
    for side in range(4):
        fitting = Picture()
        if tile.side(side) == DOOR:
            leaves = Path().rect(-_DOORWAY, -1.95, _DOORWAY, 0.33).rect(0, -1.95, _DOORWAY, 0.33)
            fitting.draw(leaves, fill=art.wood, stroke=art.line, width=0.06)
        for bar in range(-2, 3) if tile.side(side) == PORTCULLIS else ():
            fitting.draw(Path().circle(bar * 0.28, -1.82, 0.09), fill=art.line)
        pen.picture.place(fitting, turn=90 * side)
    if kind != "start":
        foot = 1.62 if kind == "portcullis" else 1.88
        arrow = Path().polygon(((0, foot - 0.5), (0.3, foot), (0, foot - 0.12), (-0.3, foot)))
        pen.picture.draw(arrow, fill=theme.page.accent, stroke=art.floor, width=0.03)
    return pen.picture


def plate(picture: Picture, x: float, y: float, text: str, size: float, theme: Theme) -> None:
    """Words on a label, which keeps them legible over any drawing."""
    width, height = text_width(text, "bold", size) + size * 0.6, size * 1.25
    label = Path().rect(x - width / 2, y - height / 2, width, height, size * 0.25)
    picture.draw(label, fill=theme.page.paper, stroke=theme.art.line, width=size * 0.07)
    picture.label(x, y, text, size, theme.page.ink)


@cache
def tile_face(tile: Tile, theme: Theme, *, lettered: bool = True) -> Picture:
    """The tile as it lies. Its name and number are left off where it is drawn small."""
    upright, face = Picture(), Picture()
    upright.place(_art(tile.kind, tile.exits, theme, lettered))
    if lettered and tile.number:
        plate(upright, 1.62, 1.7, str(tile.number), _TYPE, theme)
        if tile.kind in SCENES:
            plate(upright, 0, -1.36, kinds()[tile.kind].name, _TYPE, theme)
    face.place(upright, turn=90 * tile.facing)
    return face


def start_face(number: int, theme: Theme, *, lettered: bool, numbered: bool) -> Picture:
    """A corner, open to the two spaces beside it."""
    face = Picture()
    face.place(tile_face(Tile("start", "--o", number - 1), theme, lettered=lettered))
    colour = theme.tokens["entrance"]
    face.draw(Path().circle(0, 0, 1.35), fill=blend(theme.art.floor, colour, 0.15), stroke=colour, width=0.06)
    face.place(token_face(Marker("entrance", ((0, 0),), number if numbered else None), theme), 0, -0.05, scale=1.7)
    return face


@cache
def chamber_face(level: int, columns: int, rows: int, theme: Theme, *, lettered: bool = True) -> Picture:
    """The hoard, or the balcony that looks down on it. Every side of every space is open."""
    pen, across, down = Pen(theme, level, small=True), 2 * columns, 2 * rows
    middles = [(x, y) for x in range(2 - across, across, 4) for y in range(2 - down, down, 4)]
    arms = [affinity.translate(_arm(side), *middle) for middle in middles for side in range(4)]
    inside = shapely.box(_WALL - across, _WALL - down, across - _WALL, down - _WALL)
    walls, art = _room(pen, theme, (across, down), shapely.union_all([inside, *arms]), lettered), theme.art
    heap, gold = Pen(theme, 2, small=True), theme.tokens["chest"]
    x, y = across - 0.85, down - 0.85
    heap.wash(Path().rect(-x, -y, 2 * x, 2 * y, 0.8), heap.pale(gold, 0.5))
    for _ in range(110 * columns * rows):
        heap.part(Path().circle(heap.near(0, x), heap.near(0, y), 0.11), heap.pale(gold, heap.dice.random() * 0.6))
    size = 1.7 if columns * rows == 1 else 2.3 if level == UPPER else 2.9
    heap.wash(heap.blob(0, 0, size * 0.55, 0.1), heap.pale(gold, 0.6))
    if level == UPPER:
        heap.fade(0.5)
    heap.picture.place(icon("dragon", heap.pale(theme.page.accent, 0.5 if level == UPPER else 0.0)), scale=size * 0.9)
    if level == UPPER:
        well = Path().rect(0.2 - x, 0.2 - y, 2 * x - 0.4, 2 * y - 0.4, 0.3)
        pen.wash(well, art.shadow)
        pen.picture.place(heap.picture, clip=well)
        pen.rod(well, art.wood, 0.13)
    else:
        pen.picture.place(heap.picture)
    pen.picture.place(walls)
    face = Picture()
    face.place(pen.picture)
    if lettered:
        plate(face, 0, 0.7 - down, "Treasure Chamber", 0.32, theme)
        plate(face, 0, down - 0.7, "Balcony: one counter" if level == UPPER else "The hoard", _TYPE, theme)
    return face
