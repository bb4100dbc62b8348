"""Fold-over standees. A strip is glued back to back, and its two feet fold out, so that it stands like a T."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import get_args

from msgspec import Struct

from delvekit.printables.drawing.fitting import fitted_lines
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import TextStyle, paragraph
from delvekit.printables.icons import icon, whole_figure
from delvekit.printables.sheet import draw_line, shortened
from delvekit.printables.theme import PartyStyle, Theme, blend
from delvekit.printables.tokens.layout import SMALL, Group, Strip
from delvekit.rules.critters import Tier
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook

FOLD_FIRST = "Fold a whole row and glue it back to back. Then cut it apart."

_BAND = 12.0
_BOX = 8.0
_DIME = 54.0  # a base this wide and deep takes a dime, a penny or a euro cent
# Goblins and the like come in the largest bands. A table that needs more than these has them in the same order again.
_CRITTERS = (
    *("critter", "critter", "critter", "ant", "ant", "rpg:bone-bite", "rpg:bone-bite", "mdi:rodent", "bat", "ghost"),
    *("orc", "orc", "orc", "ant", "mdi:spider", "zombie", "zombie", "rpg:wolf-head", "imp", "ooze"),
)
_LARGE_CRITTERS = ("boss", "giant", "rpg:wyvern", "golem")  # as many as an elite roll brings
# A figure's height and girth beside a human's.
_STATURES = {"elf": (1.06, 0.86), "dwarf": (0.8, 1.04), "halfling": (0.66, 0.72)}


class Build(Struct, frozen=True):
    """The size of a standee. Its footprint is `width` by `base`, which must lie within one square."""

    width: float
    face: float
    figure: float
    base: float = _DIME


HERO = Build(INCH * 15 / 16, 84, 62)
SMALL_HERO = Build(_DIME, 66, 46)
CRITTER = Build(_DIME, 68, 44)
MONSTER = Build(INCH * 5 / 6, 76, 46)  # a critter with room for its name
LARGE = Build(INCH * 15 / 16, 91, 64)


class Look(Struct, frozen=True):
    name: str
    figure: str  # an icon: one of templates/icons/, or a font's
    colour: str
    badge: str | int  # a party's symbol, or a critter's number
    owner: str  # written on the back foot
    member: int = 0  # the number on the party sheet of a named hero, whose name is printed as it was typed
    race: str = ""
    title: str = ""  # written on the front foot
    wounds: int = 0  # boxes to tick, in place of a title
    portrait: bytes = b""  # in place of the figure


def _figure(build: Build, look: Look, colour: str, *, front: bool) -> Picture:
    """It stands on the origin."""
    figure = Picture()
    if look.portrait:
        figure.bitmap(look.portrait, 2 - build.width / 2, -build.figure - 1, build.width - 4, build.figure)
    else:
        tall, wide = _STATURES.get(look.race, (1, 1))
        shape = whole_figure(look.figure, colour, shadow=not front)
        figure.place(shape, 0, 0.3 - build.figure * tall / 2, scale=build.figure * wide, squash=tall / wide)
    return figure


def _side(build: Build, look: Look, theme: Theme, *, front: bool) -> Picture:
    """The front is a solid figure over a dark band; the back is its pale shadow, over a light one."""
    width, height, paper = build.width, build.face, theme.page.paper
    name = (look.name if look.member else look.name.upper()) if front else "BACK"
    lines, size = fitted_lines(name, width - 4, "bold", 8.5 if look.member and front else 7.5, one_line_to=6.5)
    band = _BAND + size * 0.8 * (len(lines) - 1)
    ground = height - band
    side = Picture(width, height)
    pale = blend(paper, look.colour, 0.3)
    side.place(_figure(build, look, look.colour if front else pale, front=front), width / 2, ground, mirrored=not front)
    # The band stops short of the fold, which would not show on it.
    side.draw(Path().rect(0, ground, width, band - 1.2), fill=look.colour if front else pale)
    lettering = paper if front else theme.page.ink
    for row, line in enumerate(lines):
        side.label(width / 2, ground + band / 2 - 0.8 + (row - (len(lines) - 1) / 2) * size, line, size, lettering)
    if look.member:
        side.label(6 if front else width - 6, 7, str(look.member), 9, look.colour)
    if isinstance(look.badge, int):
        # A tall figure leaves its number only a corner.
        side.label(width / 2 if ground - build.figure > 11 else 7, 7.5, str(look.badge), 11, look.colour)
    else:
        side.place(icon(look.badge, look.colour), width - 7.5 if front else 7.5, 8, scale=10)
    return side


def wound_boxes(count: int, colour: str) -> Picture:
    """A row of them, centred on the origin."""
    row, boxes = Picture(), Path()
    for place in range(count):
        boxes.rect((place - count / 2) * (_BOX + 2) + 1, -_BOX / 2, _BOX, _BOX, 1.2)
    row.draw(boxes, stroke=colour, width=0.6)
    return row


def _foot(build: Build, words: str, wounds: int, theme: Theme) -> Picture:
    foot, faint = Picture(build.width, build.base / 2), theme.page.faint
    across = int(build.width / (_BOX + 2))
    if wounds > across:
        # A second row takes the place of the word.
        for count, y in (((wounds + 1) // 2, 8.5), (wounds // 2, 8.5 + _BOX + 2)):
            foot.place(wound_boxes(min(count, across), faint), build.width / 2, y)
        return foot
    words = shortened("wounds" if wounds else words, "regular", SMALL, build.width - 4)
    foot.label(build.width / 2, 21 if wounds else foot.height / 2, words, SMALL, faint, "regular")
    foot.place(wound_boxes(wounds, faint), build.width / 2, 10.5)
    return foot


def standee(build: Build, look: Look, theme: Theme) -> Picture:
    width, foot = build.width, build.base / 2
    ridge = foot + build.face
    strip = Strip(width, 2 * ridge)
    strip.place(_foot(build, look.owner, 0, theme), width, foot, turn=180)
    strip.place(_side(build, look, theme, front=False), width, ridge, turn=180)
    strip.place(_side(build, look, theme, front=True), 0, ridge)
    strip.place(_foot(build, look.title, look.wounds, theme), 0, ridge + build.face)
    draw_line(strip, Path().segment(0, ridge, width, ridge), "mountain", theme)
    ankles = Path().segment(0, foot, width, foot).segment(0, ridge + build.face, width, ridge + build.face)
    draw_line(strip, ankles, "valley", theme)
    return strip


def how_it_stands(theme: Theme) -> Group:
    """A finished standee, seen from the side."""
    colours, panel = theme.page, Picture(HERO.width * 2, 150)
    middle, top, floor = 67, 10, 72
    panel.draw(
        Path().rect(middle - 21, floor + 1.5, 42, 3.5, 1), fill=theme.tokens["chest"], stroke=colours.ink, width=0.5
    )
    back = ((middle + 24, floor), (middle + 1.2, floor), (middle + 1.2, top), (middle - 1.2, top))
    panel.draw(Path().polyline((*back, (middle - 1.2, floor), (middle - 24, floor))), stroke=colours.ink, width=1.2)
    panel.draw(Path().segment(middle - 1.6, top, middle - 1.6, floor), stroke=colours.accent, width=2.2)
    for x, y, word in ((52, 40, "front"), (82, 40, "back"), (33, floor - 1, "foot"), (101, floor + 4, "coin")):
        panel.label(x, y, word, 7, colours.ink)
    words = (
        "Fold the row back along its middle, and glue its halves together, but not the feet. Fold the feet out. "
        "A small coin taped under the feet steadies it. The dark band shows which way a figure faces."
    )
    panel.place(paragraph(words, panel.width - 16, TextStyle(7, colours.ink)), 8, floor + 14)
    return Group("How a standee stands", "", [panel], gridded=False)


def hero_looks(party: Party | None, style: PartyStyle, rulebook: Rulebook) -> list[Look]:
    """Each member of a party. A player without one gets one of each class, and writes in its race."""
    if not party:
        return [
            Look(hero.name, key, style.colour, style.symbol, style.name, title="Race: _________")
            for key, hero in rulebook.classes.items()
        ]
    return [
        Look(
            member.name,
            member.hero_class,
            style.colour,
            style.symbol,
            party.name,
            number,
            member.race,
            f"{rulebook.races[member.race].name} {member.hero_class}",
            portrait=member.portrait,
        )
        for number, member in enumerate(party.living, 1)
    ]


def hero_standees(
    teams: Sequence[tuple[Party | None, PartyStyle]], rulebook: Rulebook, theme: Theme, build: Build = HERO
) -> Group:
    parties = [hero_looks(party, style, rulebook) for party, style in teams]
    heroes = [standee(build, look, theme) for looks in parties for look in looks]
    return Group("Heroes", FOLD_FIRST, heroes, runs=list(map(len, parties)))


def critters_needed(players: int, rulebook: Rulebook) -> int:
    """Every party can be in a fight at once: one against the largest roll, and the others against half of it."""
    largest = max(critter.largest_group for tier in get_args(Tier) for critter in rulebook.critters_of(tier))
    return max(2 * largest, largest + (players - 1) * largest // 2)


def critter_standees(count: int, theme: Theme) -> Group:
    looks = (
        Look("Critter", figure, theme.tokens["encounter"], number, "", wounds=4)
        for number, figure in enumerate(islice(cycle(_CRITTERS), count), 1)
    )
    hint = "Take those that look most like the roll: any will do. Fold and glue each row first."
    return Group("Critters", hint, [standee(CRITTER, look, theme) for look in looks])


def with_large_critters(heroes: Group, theme: Theme) -> Group:
    """They are of the heroes' size, so that they share a row, and its folding."""
    ink = theme.tokens["encounter"]
    looks = (Look("Boss", figure, ink, number, "", wounds=6) for number, figure in enumerate(_LARGE_CRITTERS, 1))
    large = [standee(HERO, look, theme) for look in looks]
    return Group("Heroes, and large critters", heroes.hint, [*heroes.pieces, *large], runs=[*heroes.runs, len(large)])


def critter_counters(numbers: range, theme: Theme) -> Group:
    """Flat ones, which take a fraction of the work. The point shows which way one faces."""
    counters, ink = [], theme.tokens["encounter"]
    for number in numbers:
        counters.append(counter := Picture(_DIME, _DIME))
        counter.draw(Path().polygon(((_DIME / 2, 2), (_DIME / 2 + 6, 8), (_DIME / 2 - 6, 8))), fill=ink)
        counter.place(whole_figure(_CRITTERS[(number - 1) % len(_CRITTERS)], ink), _DIME / 2, 25, scale=30)
        counter.label(9, 9, str(number), 10, ink)
        counter.place(wound_boxes(4, theme.page.faint), _DIME / 2, _DIME - 7)
    return Group("More critters", "For a crowded night. The point shows which way one faces.", counters)
