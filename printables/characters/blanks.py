"""Where everything is written on a party sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.paper import MARGIN, Paper

EDGE = MARGIN + 2
HEAD, FOOT, _GAP, PAD = 88.0, 98.0, 7.0, 7.0
CREST = 70.0
LABEL = 7.0
NOTE = 8.0  # the size of abilities and goodies
GOODIE_LINES = 4
PANELS = 6
_BOXES = ("mv", "av", "dv", "cd", "mr", "total wnd")
STRIP = 11.5  # the tinted top of a box, which holds its label


class BlankBox(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Blank(Struct, frozen=True):
    """A place to write: a ruled line after its label, or a `boxed` space or a row of `ticks` under it."""

    name: str
    label: str
    box: BlankBox
    boxed: bool = False
    ticks: int = 0

    @property
    def space(self) -> BlankBox:
        """The part that the label leaves free."""
        x, y, width, height = self.box
        if self.boxed or self.ticks:
            return BlankBox(x, y + STRIP, width, height - STRIP)
        indent = text_width(self.label, "bold", LABEL) + (3 if self.label else 0)
        return BlankBox(x + indent, y, width - indent, height)


def split(box: BlankBox, shares: Sequence[float], gap: float) -> Iterator[BlankBox]:
    x, unit = box.x, (box.width - gap * (len(shares) - 1)) / sum(shares)
    for share in shares:
        yield box._replace(x=x, width=unit * share)
        x += unit * share + gap


def panels(paper: Paper) -> list[BlankBox]:
    """The six members' frames."""
    top = EDGE + HEAD + _GAP
    height = (paper.height - EDGE - FOOT - top) / 3 - _GAP
    rows = [BlankBox(EDGE, top + row * (height + _GAP), paper.width - 2 * EDGE, height) for row in range(3)]
    return [panel for row in rows for panel in split(row, (1, 1), _GAP)]


def _party_blanks(paper: Paper) -> Iterator[Blank]:
    left = EDGE + CREST + 8
    names, gold = split(BlankBox(left, EDGE, paper.width - EDGE - left, HEAD), (2.1, 1), 10)
    party, player = split(names._replace(y=EDGE + 23, height=24), (1, 1), 8)
    yield Blank("name", "Party name", party)
    yield Blank("player", "Player name", player)
    yield Blank("gold", "Party gold", gold, boxed=True)
    level, hindrances, deaths = split(names._replace(y=EDGE + 55, height=33), (1.25, 1, 1.75), 5)
    yield Blank("level", "Level and modifier", level, boxed=True)
    yield Blank("hindrances", "Hindrances used", hindrances, ticks=2)
    yield Blank("deaths", "Deaths: −500 gold each", deaths, ticks=10)


def _member_blanks(number: int, panel: BlankBox) -> Iterator[Blank]:
    def blank(label: str, box: BlankBox, *, boxed: bool = False, ticks: int = 0) -> Blank:
        return Blank(f"member {number} {label.lower()}", label, box, boxed, ticks)

    x, y, width = panel.x + PAD, panel.y, panel.width - 2 * PAD
    yield blank("Character name", BlankBox(x + 21, y + 3, width - 21, 19))
    labels = ("Class", "Race", "RND earned")
    for label, box in zip(labels, split(BlankBox(x, y + 25, width, 17), (1, 1, 1.2), 6), strict=True):
        yield blank(label, box)
    *figures, wounds = split(BlankBox(x, y + 48, width, 33), (1, 1, 1, 1, 1, 1.3, 2.75), 3)
    for label, box in zip(_BOXES, figures, strict=True):
        yield blank(label, box, boxed=True)
    yield blank("Wounds taken", wounds, ticks=6)
    pitch = (panel.height - 83 - PAD) / (GOODIE_LINES + 1)
    ability, specialist = split(BlankBox(x, y + 83, width, pitch), (1.5, 1), 6)
    yield blank("Special ability", ability)
    yield blank("Specialist", specialist)
    for line in range(1, GOODIE_LINES + 1):
        goodie, charges = split(BlankBox(x, y + 83 + pitch * line, width, pitch), (4.4, 1), 6)
        first = line == 1
        yield Blank(f"member {number} goodie {line}", "Goodies" if first else "", goodie)
        yield Blank(f"member {number} charges {line}", "Charges" if first else "", charges)


def sheet_blanks(paper: Paper) -> list[Blank]:
    """Every place to write on a party sheet, each with a name of its own."""
    members = (blank for number, panel in enumerate(panels(paper), 1) for blank in _member_blanks(number, panel))
    return [*_party_blanks(paper), *members]
