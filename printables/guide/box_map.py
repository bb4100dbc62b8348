"""The plan to build from a box: every piece with its label, its arrow, its walls and its flaps."""

import math
from collections.abc import Iterable
from itertools import product
from random import Random

import shapely

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon, SetPiece, SetPlacement
from delvekit.layouts.pieces import FLOOR_KINDS, Face, covered, turned
from delvekit.layouts.shapes import FORMS
from delvekit.layouts.tile_sets import SHAPES
from delvekit.printables.drawing.fonts import CAP_HEIGHT, text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import fitted_size
from delvekit.printables.maps import Fitting
from delvekit.printables.sheet import shortened
from delvekit.printables.theme import Theme, blend

Box = tuple[float, float, float, float]  # left, top, right, bottom

_WALL, _DOOR = 0.17, 0.36  # thicknesses, in squares
_SMALLEST, _LARGEST_SQUARE = 6.2, 26.0
_ARROW = ((0, -0.5), (0.42, 0.05), (0.14, 0.05), (0.14, 0.5), (-0.14, 0.5), (-0.14, 0.05), (-0.42, 0.05))


def _strips(faces: Iterable[Face]) -> Path:
    """Walls lie inside their own piece, so that it is plain which of two neighbours has one."""
    path = Path()
    for (x, y), (u, v) in faces:
        path.rect(
            x + (1 - _WALL if u > x else 0.0),
            y + (1 - _WALL if v > y else 0.0),
            _WALL if u != x else 1,
            _WALL if v != y else 1,
        )
    return path


def piece_picture(piece: SetPiece, theme: Theme, turn: int = 0, down: tuple[int, ...] = ()) -> Picture:
    """A piece from above, in squares."""
    shape, page = turned(piece, turn), theme.page
    width, height = shape.width, shape.height
    picture = Picture(width, height, shared=True)
    if piece.kind == "door":
        across, along = (_DOOR, 1.7) if turn % 180 else (1.7, _DOOR)
        leaf = Path().rect((width - across) / 2, (height - along) / 2, across, along)
        picture.draw(leaf, fill=theme.art.wood, stroke=page.ink, width=0.06)
        return picture
    if piece.kind == "overlay":
        card = Path().rect(0.07, 0.07, width - 0.14, height - 0.14, 0.15)
        picture.draw(card, fill=blend(page.paper, page.faint, 0.25), stroke=page.ink, width=0.045, dash=(0.1, 0.11))
        return picture
    outline, grid = Path().rect(0, 0, width, height), Path()
    for x in range(1, width):
        grid.segment(x, 0, x, height)
    for y in range(1, height):
        grid.segment(0, y, width, y)
    picture.draw(outline, fill=page.paper if piece.kind == "room" else page.tint)
    if piece.kind == "room":
        picture.draw(grid, stroke=blend(page.paper, page.rule, 0.55), width=0.03)
    form, rock = FORMS[piece.shape](Random(0), width, height) if piece.shape in SHAPES else None, Path()
    if form and form.outline:
        rock.geometry(shapely.box(0, 0, width, height).difference(form.outline))
    for x, y in form.pillars if form else ():
        rock.rect(x + 0.15, y + 0.15, 0.7, 0.7)
    picture.draw(rock, fill=blend(page.paper, page.ink, 0.3), stroke=page.ink, width=0.04)
    picture.draw(outline, stroke=page.ink, width=0.05, rounded=False)
    picture.draw(_strips(shape.walls), fill=page.ink)
    upright = [face for number, flap in enumerate(shape.flaps, 1) if number not in down for face in flap]
    picture.draw(_strips(upright), fill=blend(page.paper, page.ink, 0.5))
    return picture


def arrow_sign(theme: Theme) -> Picture:
    sign = Picture(shared=True)
    sign.draw(Path().polygon(_ARROW), fill=theme.page.accent)
    return sign


def flap_sign(number: int, size: float, theme: Theme) -> Picture:
    sign = Picture()
    sign.draw(Path().circle(0, 0, 0.62 * size), fill=theme.page.ink)
    sign.label(0, 0, str(number), size, theme.page.paper)
    return sign


def fit_pieces(dungeon: Dungeon, width: float, height: float) -> Fitting:
    left, top, right, bottom = bounds(cell for space in dungeon.levels[0].spaces for cell in space.cells)
    scale = min(width / (right - left + 0.4), height / (bottom - top + 0.4), _LARGEST_SQUARE)
    return Fitting(scale, (width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2)


def assembly_map(dungeon: Dungeon, theme: Theme, width: float, height: float) -> Picture:
    pieces, fit = {piece.label: piece for piece in dungeon.pieces}, fit_pieces(dungeon, width, height)
    placed = [(pieces[at.label], at) for at in dungeon.levels[0].placements]
    floors, overlays, doors = (
        [(piece, at) for piece, at in placed if piece.kind in kinds] for kinds in (FLOOR_KINDS, ["overlay"], ["door"])
    )
    plan, arrow = Picture(width, height), arrow_sign(theme)
    for piece, at in (*floors, *overlays, *doors):
        plan.place(piece_picture(piece, theme, at.turn, at.down), *fit.point(at.x, at.y), scale=fit.scale)

    def box(piece: SetPiece, at: SetPlacement) -> Box:
        left, top, right, bottom = bounds(covered(piece, at))
        return *fit.point(left, top), *fit.point(right, bottom)

    taken: list[Box] = []
    size = min(10, max(_SMALLEST + 0.5, 0.6 * fit.scale))
    for piece, at in floors:
        for number, flap in enumerate(turned(piece, at.turn).flaps, 1):
            if number in at.down:
                ((x, y), (u, v)), ((far_x, far_y), _) = flap[0], flap[-1]
                inward = _DOOR / 2 + (0.62 * size + 1) / fit.scale - 0.5
                middle = (x + far_x + 1) / 2 - (u - x) * inward, (y + far_y + 1) / 2 - (v - y) * inward
                centre = fit.point(at.x + middle[0], at.y + middle[1])
                plan.place(flap_sign(number, size, theme), *centre)
                taken.append(_around(*centre, 1.4 * size, 1.4 * size))
    # From the top down, so that no label stands on what covers its piece.
    for group in (*([each] for each in reversed(overlays)), floors):
        for piece, at in group:
            within = box(piece, at)
            badge = _badge(piece, at, fit.scale, arrow, theme)
            centre = _clearest(within, badge, fit.scale / 4, taken)
            plan.place(badge, *centre)
            taken.append(_around(*centre, badge.width, badge.height))
        taken += [box(piece, at) for piece, at in group]
    return plan


def _badge(piece: SetPiece, at: SetPlacement, scale: float, arrow: Picture, theme: Theme) -> Picture:
    """A label and its arrow, centred on the origin: side by side, or one above the other on a narrow piece."""
    shape, room = turned(piece, at.turn), piece.kind == "room"
    across, down = (shape.width - 0.2) * scale, (shape.height - 0.2) * scale
    size = min(15, 0.9 * scale) if room else min(10, 0.58 * scale, 0.55 * down)
    size = max(_SMALLEST, fitted_size(piece.label, across, "bold", size))
    fits = text_width(piece.label, "bold", size) <= shape.width * scale or len(piece.label) <= 2
    text = piece.label if fits else shortened(piece.label, "bold", size, across)
    length, cap = text_width(text, "bold", size), CAP_HEIGHT * size
    colour = theme.page.ink
    if piece.kind == "block":  # it bears no arrow, and its walls show its turn
        badge = Picture(length, cap)
        badge.label(0, 0, text, size, colour)
        return badge
    tip = 0.85 * size
    if (
        length + tip + 1
        <= across - (2 * _WALL * scale if shape.width > 1 and piece.kind != "overlay" else 0.0) + 0.2 * scale
    ):
        badge = Picture(length + tip + 1, tip)
        badge.label(-(tip + 1) / 2, 0, text, size, colour)
        badge.place(arrow, (length + 1) / 2, 0, scale=tip, turn=at.turn)
    else:
        tip = max(3, min(tip, down - cap - 1))
        badge = Picture(max(length, tip), cap + tip + 1)
        badge.label(0, (tip + 1) / 2, text, size, colour)
        badge.place(arrow, 0, -(cap + 1) / 2, scale=tip, turn=at.turn)
    return badge


def _around(x: float, y: float, width: float, height: float) -> Box:
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _overlap(first: Box, second: Box) -> float:
    return math.prod(max(0.0, min(first[n + 2], second[n + 2]) - max(first[n], second[n])) for n in (0, 1))


def _clearest(within: Box, badge: Picture, step: float, taken: list[Box]) -> tuple[float, float]:
    """The place inside a piece that covers least, and then is nearest to its middle."""
    x, y = (within[0] + within[2]) / 2, (within[1] + within[3]) / 2
    if not (near := [other for other in taken if _overlap(within, other) > 0.01]):
        return x, y
    spare = (within[2] - within[0] - badge.width, within[3] - within[1] - badge.height)
    reach = [max(0, int(length / 2 / step - 0.6)) for length in spare]

    def cost(spot: tuple[float, float]) -> tuple[float, float]:
        padded = _around(*spot, badge.width + step, badge.height + step)
        return round(sum(_overlap(padded, other) for other in near), 2), math.dist(spot, (x, y))

    shifts = product(*(range(-most, most + 1) for most in reach))
    return min(((x + u * step, y + v * step) for u, v in shifts), key=cost)
