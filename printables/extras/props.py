"""props.pdf: fold-up chests, altars, pillars and portals, to stand in for their tokens. Lengths are in points."""

from itertools import accumulate

from delvekit.layouts.model import Dungeon
from delvekit.printables.art import wall_face
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.icons import has_icon, icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import draw_line
from delvekit.printables.theme import Theme, blend
from delvekit.printables.tokens import piece_pages
from delvekit.printables.tokens.faces import token_face
from delvekit.printables.tokens.layout import SMALL, Group, Strip
from delvekit.printables.tokens.standees import FOLD_FIRST

_CHEST, _ALTAR = (54.0, 38.0, 30.0), (60.0, 44.0, 36.0)  # across, deep and high
_PILLAR_SIDE, _PILLAR_HEIGHT, _TAB = 50.0, 100.0, 20.0
_PORTAL_WIDTH, _PORTAL_HEIGHT, _PORTAL_FOOT = 67.5, 86.0, 27.0
_BOX = "Snip the solid lines, fold all back, and glue each tab inside the next side."


def prop_pages(dungeon: Dungeon, options: PrintOptions) -> list[Picture]:
    level, theme = dungeon.levels[0], options.theme
    altars = [_altar(spot.name, theme) for spot in level.markers_of("special")]
    pillars = sum(len(area.cells) for area in level.terrain if area.kind == "pillar")
    portals = [
        _portal(token_face(portal, theme), theme)
        for portal in sorted(level.markers_of("portal"), key=lambda m: m.number or 0)
    ]
    groups = [
        Group("Portals", FOLD_FIRST, portals),
        Group("Altars", _BOX, altars),
        Group("Pillars", "Fold back into a tube, and glue the tab.", [_pillar(theme)] * pillars),
        Group(
            "Chests",
            "Fold a whole row back into a tube, and glue its tab. Then cut it apart.",
            [_chest(theme)] * len(level.markers_of("chest")),
        ),
    ]
    return piece_pages(groups, f"{dungeon.name}: props", options)


def _altar(name: str, theme: Theme) -> Picture:
    """A slab, which shows the special spot that it stands for, and four sides."""
    (across, deep, high), colour = _ALTAR, theme.tokens["special"]
    net, far, low = Picture(across + 2 * high, deep + 2 * high, chores={"joints": 4}), high + across, high + deep
    net.draw(Path().rect(high, high, across, deep), fill=theme.art.floor)
    net.draw(Path().rect(high + 4, high + 4, across - 8, deep - 8, 2), stroke=colour, width=1.2)
    net.place(icon(name if has_icon(name) else "special", colour), net.width / 2, net.height / 2, scale=deep - 16)
    for length, x, y, turn in (
        (across, high, low, 0),
        (across, far, high, 180),
        (deep, far, low, -90),
        (deep, high, high, 90),
    ):
        net.place(_stone(length, high, theme), x, y, turn=turn)
    folds, snips = Path().segment(high, high, far, high).segment(high, low, far, low), Path()
    for x in (high, far):
        folds.segment(x, 0, x, net.height)
    for left in (0, far):
        for y, middle in ((high, high / 2), (low, low + high / 2)):
            snips.segment(left, y, left + high, y)
            net.label(left + high / 2, middle, "tab", SMALL, theme.page.faint, "regular")
    net.draw(folds, stroke=theme.page.paper, width=1.4, rounded=False)
    draw_line(net, folds, "mountain", theme)
    draw_line(net, snips, "cut", theme)
    return net


def _chest(theme: Theme) -> Picture:
    """A short tube with open ends, which takes a tenth of the work of a box."""
    width, deep, high = _CHEST
    net, folds = Strip(width, 2 * (deep + high) + _TAB), Path()
    net.label(width / 2, _TAB / 2, "tab", SMALL, theme.page.faint, "regular")
    net.place(_planks(width, high, theme), 0, _TAB)
    net.place(_planks(width, deep, theme), 0, _TAB + high)
    net.place(_planks(width, high, theme, lock=True), 0, _TAB + high + deep)
    net.label(width / 2, net.height - deep / 2, "base", SMALL, theme.page.faint, "regular")
    for y in accumulate((_TAB, high, deep, high)):
        folds.segment(0, y, width, y)
    net.draw(folds, stroke=theme.page.paper, width=1.4, rounded=False)
    draw_line(net, folds, "mountain", theme)
    return net


def _planks(width: float, height: float, theme: Theme, *, lock: bool = False) -> Picture:
    face, art, seams, straps = Picture(width, height), theme.art, Path(), Path()
    face.draw(Path().rect(0, 0, width, height), fill=art.wood)
    for plank in range(1, round(height / 9)):
        y = plank * height / round(height / 9)
        seams.segment(0, y, width, y)
    for x in (width * 0.18, width * 0.82):
        straps.rect(x - 2.5, 0, 5, height)
    face.draw(seams, stroke=blend(art.wood, art.line, 0.6), width=0.6, rounded=False)
    face.draw(straps, fill=art.iron)
    if lock:
        face.draw(Path().rect(width / 2 - 6, 3, 12, 14, 2), fill=theme.tokens["chest"], stroke=art.line, width=0.7)
        face.draw(Path().circle(width / 2, 8.5, 1.8).rect(width / 2 - 0.8, 9, 1.6, 5), fill=art.line)
    return face


def _stone(width: float, height: float, theme: Theme) -> Picture:
    face = Picture(width, height)
    face.place(wall_face(width / INCH, height / INCH, theme, 1), scale=INCH)
    return face


def _pillar(theme: Theme) -> Picture:
    round_it, folds = 4 * _PILLAR_SIDE, Path()
    net = Picture(round_it + _TAB, _PILLAR_HEIGHT, chores={"joints": 1})
    net.place(_stone(round_it, _PILLAR_HEIGHT, theme))
    for y in (0, _PILLAR_HEIGHT - 9):
        net.draw(Path().rect(0, y, round_it, 9), fill=theme.art.floor, stroke=theme.art.mortar, width=0.6)
    for side in range(1, 5):
        folds.segment(side * _PILLAR_SIDE, 0, side * _PILLAR_SIDE, _PILLAR_HEIGHT)
    net.label(round_it + _TAB / 2, _PILLAR_HEIGHT / 2, "tab", SMALL, theme.page.faint, "regular")
    net.draw(folds, stroke=theme.page.paper, width=1.4, rounded=False)
    draw_line(net, folds, "mountain", theme)
    return net


def _portal(sign: Picture, theme: Theme) -> Picture:
    """An arch that stands as a standee does."""
    width, ridge, colour = _PORTAL_WIDTH, _PORTAL_FOOT + _PORTAL_HEIGHT, theme.tokens["portal"]
    face, net = _stone(width, _PORTAL_HEIGHT, theme), Strip(width, 2 * ridge)
    arch = (
        Path()
        .arc(width / 2, 36, 26, 180, 360)
        .line(width / 2 + 26, _PORTAL_HEIGHT)
        .line(width / 2 - 26, _PORTAL_HEIGHT)
    )
    face.draw(arch.close(), fill=blend(theme.page.paper, colour, 0.25), stroke=theme.art.line, width=1.6)
    face.place(sign, width / 2, 46, scale=46)
    net.place(face, width, ridge, turn=180)
    net.place(face, 0, ridge)
    feet = (
        Path().segment(0, _PORTAL_FOOT, width, _PORTAL_FOOT).segment(0, ridge + face.height, width, ridge + face.height)
    )
    net.draw(Path().segment(0, ridge, width, ridge), stroke=theme.page.paper, width=1.4, rounded=False)
    draw_line(net, Path().segment(0, ridge, width, ridge), "mountain", theme)
    draw_line(net, feet, "valley", theme)
    return net
