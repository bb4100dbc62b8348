"""Pieces that measure: blasts, radii, the archer's arc, the clock, the ruler and trap squares."""

import math

from delvekit.layouts.model import Marker
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.icons import icon
from delvekit.printables.sheet import draw_line
from delvekit.printables.theme import Theme, blend
from delvekit.printables.tokens.faces import polar, token_face
from delvekit.printables.tokens.layout import SMALL, Group

_BLASTS = ((6, "Dragon’s breath"), (4, "Potion of Massive Whupass"), (3, "Fireball spell"), (2, "Wand of fireballs"))
_RANGES = {12: "gaze, throw", 18: "bow, breath", 24: "wand, ring"}
_STRIP_WIDTH, _STRIP_TAB = INCH * 3 / 8, 20.0


def _legend(picture: Picture, x: float, y: float, colour: str, theme: Theme, title: str, *notes: str) -> None:
    picture.label(x, y, title, 10, colour, "title")
    for row, note in enumerate(notes):
        picture.label(x, y + 12 + 9 * row, note, 7, theme.page.ink, "regular")


def _sector(radius: float, degrees: float) -> Path:
    return Path().move(0, 0).arc(0, 0, radius, 0, degrees, joined=True).close()


def _blasts(theme: Theme, room: float) -> Picture:
    """Squares that share a corner. The larger come away as L-shapes, which can lie round standees."""
    blasts = [blast for blast in _BLASTS if blast[0] * INCH <= room]
    colour, whole = theme.tokens["objective"], blasts[0][0] * INCH
    nest, cuts = Picture(whole, whole), Path().rect(0, 0, whole, whole)
    for index, (squares, name) in enumerate(blasts):
        side = squares * INCH
        edge, middle = whole - side, whole - side / 2
        nest.draw(Path().rect(edge, edge, side, side), fill=blend(theme.page.paper, colour, 0.06))
        rim = Picture()
        flames = [(step * 9, 5 if step % 2 == 0 else 12 if step % 4 == 1 else 9) for step in range(squares * 8 + 1)]
        outline = [(x - side / 2, y - side / 2) for x, y in ((0, 0), *flames, (side, 0))]
        rim.draw(Path().polygon(outline), fill=blend(theme.page.paper, colour, 0.45))
        for turn in range(0, 360, 90):
            nest.place(rim, middle, middle, turn=turn)
        if index:
            cuts.polyline(((edge, whole), (edge, edge), (whole, edge)))
        if index + 1 < len(blasts):
            band = (squares - blasts[index + 1][0]) * INCH
            _legend(nest, middle, edge + band / 2, colour, theme, name, f"{squares} × {squares} in, to the outer edges")
        else:
            nest.place(icon("fireball", colour), middle, middle - 20, scale=46)
            _legend(nest, middle, middle + 20, colour, theme, name, f"{squares} × {squares} in")
    draw_line(nest, cuts, "cut", theme)
    return nest


def _clock(theme: Theme) -> Picture:
    """Centred on the origin."""
    clock, colours, radius = Picture(), theme.page, INCH
    ticks = Path()
    for hour in range(1, 13):
        ticks.segment(*polar(radius - 9, hour * 30), *polar(radius, hour * 30))
        clock.label(*polar(radius - 19, hour * 30), str(hour), 12, colours.accent if hour == 12 else colours.ink)
    clock.draw(ticks, stroke=colours.ink, width=1.4, rounded=False)
    clock.draw(Path().polygon(((0, -42), (9, -17), (0, -22), (-9, -17))), fill=colours.accent)
    _legend(clock, 0, -4, colours.accent, theme, "d12 clock", "Keep 12 towards one", "table edge all game")
    draw_line(clock, Path().circle(0, 0, radius), "cut", theme)
    return clock


def _quarter(inches: int, colour: str, theme: Theme) -> Picture:
    """A quarter of a circle does the work of the whole, when it is turned about its point."""
    radius = inches * INCH
    fan = Picture(radius, radius)
    fan.draw(_sector(radius, 90), fill=blend(theme.page.paper, colour, 0.06))
    fan.draw(Path().arc(0, 0, radius - 3, 0, 90), stroke=blend(theme.page.paper, colour, 0.45), width=6, rounded=False)
    fan.draw(_sector(14, 90), fill=colour)
    _graduate(fan, inches, theme)
    draw_line(fan, _sector(radius, 90), "cut", theme)
    return fan


def _graduate(piece: Picture, inches: int, theme: Theme) -> None:
    ticks = Path()
    for inch in range(1, inches):
        ticks.segment(inch * INCH, 0, inch * INCH, 6)
        piece.label(inch * INCH, 12, str(inch), 7, theme.page.ink)
    piece.draw(ticks, stroke=theme.page.ink, width=0.6)


def _trap_fireballs(theme: Theme) -> Picture:
    """The clock takes the corner that the fan leaves."""
    colour = theme.tokens["objective"]
    fan = _quarter(6, colour, theme)
    fan.draw(
        Path().arc(0, 0, 3 * INCH - 3, 5, 90), stroke=blend(theme.page.paper, colour, 0.45), width=6, rounded=False
    )
    for x, y, size, name, note in (
        (88, 104, 40, "Small fireball", "3 in radius: av5 d6, 2 wounds"),
        (230, 240, 64, "Big fireball", "6 in radius: av6 d8, 1 wound"),
    ):
        fan.place(icon("fireball", colour), x, y - 12 - size / 2, scale=size)
        _legend(fan, x, y, colour, theme, name, note)
    fan.place(_clock(theme), 5 * INCH, 5 * INCH)
    return fan


def _portal_radius(theme: Theme) -> Picture:
    colour = theme.tokens["portal"]
    fan = _quarter(3, colour, theme)
    fan.place(token_face(Marker("portal", ((0, 0),)), theme), 88, 68, scale=50)
    _legend(fan, 88, 106, colour, theme, "Portal", "Everyone within 3 in", "travels, critters too")
    return fan


def _archers_arc(theme: Theme) -> Picture:
    colour, radius = theme.tokens["entrance"], 4.4 * INCH
    wedge = Picture(4.5 * INCH, radius * math.sin(math.radians(30)))
    wedge.draw(_sector(radius, 30), fill=blend(theme.page.paper, colour, 0.08))
    wedge.draw(_sector(30, 30), fill=colour)
    wedge.place(icon("archer", colour), 150, 40, scale=34, turn=50)
    _legend(
        wedge, 240, 52, colour, theme, "Archer’s arc: 30°", "Two targets must both lie", "between the straight edges"
    )
    draw_line(wedge, _sector(radius, 30), "cut", theme)
    return wedge


def _ruler_strip(start: int, inches: int, theme: Theme) -> Picture:
    """One upright length of the ruler. The next strip covers its tab."""
    strip, colours, length = Picture(), theme.page, inches * INCH
    ticks, end = Path(), start + inches
    for inch in range(start + 1, end + 1):
        x = (inch - start) * INCH
        if inch in _RANGES:
            strip.draw(Path().rect(x - INCH, 0, INCH, _STRIP_WIDTH), fill=blend(theme.page.paper, colours.accent, 0.25))
            strip.text(x - 22, 19, _RANGES[inch], 7, colours.ink, "bold", "end")
        elif inch % 2 == 0:
            strip.draw(Path().rect(x - INCH, 0, INCH, _STRIP_WIDTH), fill=colours.tint)
        ticks.segment(x, 0, x, 9).segment(x - INCH / 2, 0, x - INCH / 2, 5)
        strip.text(x - 4, 19, str(inch), 13, colours.ink, "bold", "end")
    strip.draw(ticks, stroke=blend(colours.paper, colours.faint, 0.8), width=0.6, rounded=False)
    if end < max(_RANGES):
        strip.chores["joints"] = 1
        strip.label(length + _STRIP_TAB / 2, _STRIP_WIDTH / 2, "tab", SMALL, colours.faint, "regular")
    else:
        draw_line(strip, Path().segment(length, 0, length, _STRIP_WIDTH), "cut", theme)
    upright = Picture(_STRIP_WIDTH, length + _STRIP_TAB)
    upright.place(strip, _STRIP_WIDTH, 0, turn=90)
    return upright


def _trap_square(thing: str, name: str, fill: str, theme: Theme, *notes: str) -> Picture:
    """A shaft seen from above: four walls that slope in to its floor."""
    side, lip, art = 2 * INCH, 15, theme.art
    square, walls = Picture(side, side), Path()
    square.draw(Path().rect(0, 0, side, side), fill=art.wall)
    for depth in (lip / 3, 2 * lip / 3):
        walls.rect(depth, depth, side - 2 * depth, side - 2 * depth)
    square.draw(walls.segment(0, 0, side, side).segment(0, side, side, 0), stroke=art.mortar, width=0.5)
    floor = blend(theme.page.paper, fill, 0.25)  # pale in any theme, since small text is printed on it
    square.draw(Path().rect(lip, lip, side - 2 * lip, side - 2 * lip), fill=floor, stroke=art.mortar, width=1.2)
    square.place(icon(thing, art.line), INCH, 42, scale=36)
    _legend(square, INCH, 71, art.line, theme, name, *notes)
    return square


def measures(theme: Theme, room: tuple[float, float], *, portals: bool) -> list[Group]:
    """Those that fit a sheet of this size. For the others, squares are counted."""
    inches = next(inches for inches in (8, 6, 4) if (inches + 0.5) * INCH <= room[1])
    dodge = "Dodge av5 d6, or fall in."
    falling = ("Then defend against av5 d8,", "or take 1 wound.", "Climb out against dv4 d8.")
    drowning = ("1 wound a turn, after the first.", "Climb out against dv3 d6", "(fighters and clerics: dv5 d8).")
    pit = _trap_square("pit", "Pit", theme.art.shadow, theme, dodge, *falling)
    water = _trap_square("water", "Deep water", theme.art.water, theme, dodge, *drowning)
    strips = [_ruler_strip(start, inches, theme) for start in range(0, max(_RANGES), inches)]
    frames = "An L shows two sides of its square. Lay it round the figures."
    turning = "Put the point on the centre of the blast, and turn the fan about it."
    groups = [
        Group("Blasts", frames, [_blasts(theme, room[0])], gridded=False),
        Group("Ruler", "Tape end to end.", strips),
        Group("Trap fireballs and the clock", turning, [_trap_fireballs(theme)], gridded=False),
        Group(
            "Portal radius", "Put the point on the portal.", [_portal_radius(theme)] if portals else [], gridded=False
        ),
        Group("Archer’s arc", "Put the point on the archer.", [_archers_arc(theme)], gridded=False),
        Group("Pits", "They stay where a trap opens them.", [pit] * 2),
        Group("Water", "It stays where a trap opens it.", [water] * 2),
    ]
    return [group for group in groups if all(piece.width <= room[0] for piece in group.pieces)]
