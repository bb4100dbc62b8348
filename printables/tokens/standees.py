"""Fold-over standees. Each strip is a tab, a back, a front and a base, and closes into a tent that cannot splay."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from delvekit.printables.drawing.fitting import fitted_lines
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import TextStyle, paragraph
from delvekit.printables.icons import icon
from delvekit.printables.sheet import draw_line, shortened
from delvekit.printables.theme import PartyStyle, Theme, blend
from delvekit.printables.tokens.layout import SMALL, Group
from delvekit.rules.critters import Tier
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook

FOLD_FIRST = "Fold each row on its three lines before you cut it apart."

_TAB = 14.0
_BAND = 12.0
_LARGE_CRITTERS = 4  # the most that an elite roll brings


@dataclass(frozen=True)
class Build:
    """The size of a standee. Its footprint is `width` by `base`, which must lie within one square."""

    width: float
    face: float
    base: float
    figure: float


HERO = Build(INCH * 15 / 16, 84, 46, 62)
CRITTER = Build(INCH * 3 / 4, 68, 37, 42)
MONSTER = Build(INCH * 5 / 6, 76, 40, 42)  # a critter with room for its name
LARGE = Build(INCH * 15 / 16, 91, 50, 64)


@dataclass(frozen=True)
class Look:
    name: str
    figure: str  # one of templates/icons/figures.toml
    colour: str
    badge: str | int  # a party's symbol, or a critter's number
    owner: str  # written under the base
    member: int = 0  # the number on the party sheet of a named hero, whose name is printed as it was typed


def _side(build: Build, look: Look, theme: Theme, *, front: bool) -> Picture:
    """The front is a solid figure over a dark band; the back is its pale shadow, over a light one."""
    width, height, paper = build.width, build.face, theme.page.paper
    name = (look.name if look.member else look.name.upper()) if front else "BACK"
    lines, size = fitted_lines(name, width - 4, "bold", 8.5 if look.member and front else 7.5, one_line_to=6.5)
    band = _BAND + size * 0.8 * (len(lines) - 1)
    ground = height - band
    side = Picture(width, height)
    pale = blend(paper, look.colour, 0.3)
    figure = icon(f"own:{look.figure}", look.colour) if front else icon(f"shadow:{look.figure}", pale)
    side.place(figure, width / 2, ground - build.figure / 2 + 0.3, scale=build.figure, mirrored=not front)
    # The band stops short of the fold, which would not show on it.
    side.draw(Path().rect(0, ground, width, band - 1.2), fill=look.colour if front else pale)
    lettering = paper if front else theme.page.ink
    for row, line in enumerate(lines):
        side.label(width / 2, ground + band / 2 - 0.8 + (row - (len(lines) - 1) / 2) * size, line, size, lettering)
    if look.member:
        side.label(7 if front else width - 7, 8, str(look.member), 9, look.colour)
    if isinstance(look.badge, int):
        side.label(width / 2, 8, str(look.badge), 12, look.colour)
    else:
        side.place(icon(look.badge, look.colour), width - 9.5 if front else 9.5, 9.5, scale=12)
    return side


def standee(build: Build, look: Look, theme: Theme) -> Picture:
    width, faint = build.width, theme.page.faint
    ridge = _TAB + build.face
    foot = ridge + build.face
    strip = Picture(width, foot + build.base, joints=1)
    strip.label(width / 2, _TAB / 2, "tab", SMALL, faint, "regular")
    strip.place(_side(build, look, theme, front=False), width, ridge, turn=180)
    strip.place(_side(build, look, theme, front=True), 0, ridge)
    strip.label(width / 2, foot + build.base / 2 - 4, "base", SMALL, faint, "regular")
    strip.label(
        width / 2,
        foot + build.base / 2 + 4,
        shortened(look.owner, "regular", SMALL, width - 4),
        SMALL,
        faint,
        "regular",
    )
    folds = Path()
    for y in (_TAB, ridge, foot):
        folds.segment(0, y, width, y)
    draw_line(strip, folds, "mountain", theme)
    return strip


def how_it_stands(theme: Theme) -> Group:
    """A finished standee, seen from the side."""
    colours, panel = theme.page, Picture(HERO.width * 2, 150)
    left, right, apex, floor = 46, 88, (67, 10), 80
    panel.draw(Path().ellipse(69, floor - 5.5, 12, 2), fill=theme.tokens["chest"], stroke=colours.ink, width=0.5)
    tent = ((right - 15, floor - 2), (right, floor - 2), apex, (left, floor), (right, floor))
    panel.draw(Path().polyline(tent), stroke=colours.ink, width=1.2)
    panel.draw(Path().segment(*apex, left, floor), stroke=colours.accent, width=2.6)
    for x, y, word in ((38, 42, "front"), (95, 42, "back"), (60, floor + 7, "base"), (98, floor - 3, "tab")):
        panel.label(x, y, word, 7, colours.ink)
    words = (
        "Fold back on all three lines, with the print outside. Tape the tab inside the base. "
        "A coin on the base steadies it. The dark band shows which way a figure faces."
    )
    panel.place(paragraph(words, panel.width - 16, TextStyle(7, colours.ink)), 8, floor + 17)
    return Group("How a standee stands", "", [panel], gridded=False)


def hero_standees(teams: Sequence[tuple[Party | None, PartyStyle]], rulebook: Rulebook, theme: Theme) -> list[Group]:
    """A standee for each member of a party. A player without one gets one of each class."""
    looks = []
    for party, style in teams:
        if party:
            looks += [
                Look(member.name, member.hero_class, style.colour, style.symbol, party.name, number)
                for number, member in enumerate(party.living, 1)
            ]
        else:
            looks += [
                Look(hero.name, key, style.colour, style.symbol, style.name) for key, hero in rulebook.classes.items()
            ]
    heroes = [standee(HERO, look, theme) for look in looks]
    sizes = [len(party.living) if party else len(rulebook.classes) for party, _ in teams]
    return [
        Group("Heroes", FOLD_FIRST, heroes, runs=sizes),
        how_it_stands(theme),
    ]


def critter_standees(players: int, rulebook: Rulebook, theme: Theme) -> list[Group]:
    largest = max(critter.largest_group for tier in get_args(Tier) for critter in rulebook.critters_of(tier))
    # Every party can be in a fight at once: one against the largest roll, and the others against half of it.
    count = max(2 * largest, largest + (players - 1) * largest // 2)
    ink = theme.tokens["encounter"]
    critters = [standee(CRITTER, Look("Critter", "critter", ink, n, ""), theme) for n in range(1, count + 1)]
    large = [standee(LARGE, Look("Boss", "boss", ink, n, ""), theme) for n in range(1, _LARGE_CRITTERS + 1)]
    return [
        Group("Critters", "Any standee can be any critter. Note its wounds by its number.", critters),
        Group("Large critters", "For leaders, giants and dragons. Each takes one square.", large),
    ]
