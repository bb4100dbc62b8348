"""characters.pdf: a party sheet for each player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from delvekit.layouts.model import Dungeon
from delvekit.printables.cards.column import Column
from delvekit.printables.cards.heroes import class_table, race_table
from delvekit.printables.cards.terms import FIGURES, key_to
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph
from delvekit.printables.icons import icon
from delvekit.printables.paper import MARGIN, Paper, PrintOptions
from delvekit.printables.theme import PageColours, PartyStyle
from delvekit.rules.rulebook import Rulebook

_EDGE = MARGIN + 2
_HEAD, _FOOT, _GAP, _PAD = 88.0, 98.0, 7.0, 7.0
_CREST = 70.0
_LABEL = 7.0
_GOODIE_LINES = 4
_BOXES = ("mv", "av", "dv", "cd", "mr", "total wnd")
_STRIP = 11.5  # the tinted top of a box, which holds its label


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Blank:
    """A place to write: a ruled line after its label, or a `boxed` space or a row of `ticks` under it."""

    name: str
    label: str
    box: Box
    boxed: bool = False
    ticks: int = 0


def _split(box: Box, shares: Sequence[float], gap: float) -> Iterator[Box]:
    x, unit = box.x, (box.width - gap * (len(shares) - 1)) / sum(shares)
    for share in shares:
        yield box._replace(x=x, width=unit * share)
        x += unit * share + gap


def _panels(paper: Paper) -> list[Box]:
    """The six members' frames."""
    top = _EDGE + _HEAD + _GAP
    height = (paper.height - _EDGE - _FOOT - top) / 3 - _GAP
    rows = [Box(_EDGE, top + row * (height + _GAP), paper.width - 2 * _EDGE, height) for row in range(3)]
    return [panel for row in rows for panel in _split(row, (1, 1), _GAP)]


def _party_blanks(paper: Paper) -> Iterator[Blank]:
    left = _EDGE + _CREST + 8
    names, gold = _split(Box(left, _EDGE, paper.width - _EDGE - left, _HEAD), (2.1, 1), 10)
    party, player = _split(names._replace(y=_EDGE + 23, height=24), (1.3, 1), 8)
    yield Blank("party", "Party name", party)
    yield Blank("player", "Player name", player)
    yield Blank("gold", "Party gold", gold, boxed=True)
    level, hindrances, deaths = _split(names._replace(y=_EDGE + 55, height=33), (1.25, 1, 1.75), 5)
    yield Blank("level", "Level and modifier", level, boxed=True)
    yield Blank("hindrances", "Hindrances used", hindrances, ticks=2)
    yield Blank("deaths", "Deaths: −500 gold each", deaths, ticks=10)


def _member_blanks(number: int, panel: Box) -> Iterator[Blank]:
    def blank(label: str, box: Box, *, boxed: bool = False, ticks: int = 0) -> Blank:
        return Blank(f"member {number} {label.lower()}", label, box, boxed, ticks)

    x, y, width = panel.x + _PAD, panel.y, panel.width - 2 * _PAD
    yield blank("Character name", Box(x + 21, y + 3, width - 21, 19))
    labels = ("Class", "Race", "RND earned")
    for label, box in zip(labels, _split(Box(x, y + 25, width, 17), (1.15, 1.1, 1), 6), strict=True):
        yield blank(label, box)
    *figures, wounds = _split(Box(x, y + 48, width, 33), (1, 1, 1, 1, 1, 1.3, 2.75), 3)
    for label, box in zip(_BOXES, figures, strict=True):
        yield blank(label, box, boxed=True)
    yield blank("Wounds taken", wounds, ticks=6)
    pitch = (panel.height - 83 - _PAD) / (_GOODIE_LINES + 1)
    ability, specialist = _split(Box(x, y + 83, width, pitch), (2.4, 1), 6)
    yield blank("Special ability", ability)
    yield blank("Specialist", specialist)
    for line in range(1, _GOODIE_LINES + 1):
        goodie, charges = _split(Box(x, y + 83 + pitch * line, width, pitch), (3.3, 1), 6)
        first = line == 1
        yield Blank(f"member {number} goodie {line}", "Goodies" * first, goodie)
        yield Blank(f"member {number} charges {line}", "Charges" * first, charges)


def sheet_blanks(paper: Paper) -> list[Blank]:
    """Every place to write on a party sheet, each with a name of its own."""
    members = (blank for number, panel in enumerate(_panels(paper), 1) for blank in _member_blanks(number, panel))
    return [*_party_blanks(paper), *members]


def _form(paper: Paper, colours: PageColours) -> Picture:
    """The blanks, which are the same on every party's sheet."""
    form, labels = Picture(shared=True), Picture()
    lines, marks, strips = Path(), Path(), Path()
    for blank in sheet_blanks(paper):
        x, y, width, height = blank.box
        if blank.boxed or blank.ticks:
            lines.rect(x, y, width, height, 3)
            strips.rect(x, y, width, _STRIP, 3).rect(x, y + 3, width, _STRIP - 3)
            labels.label(x + width / 2, y + 6, blank.label, _LABEL, colours.ink)
            for tick in range(blank.ticks):
                marks.circle(x + width / 2 + (tick - (blank.ticks - 1) / 2) * 11.2, y + (height + _STRIP) / 2, 4.3)
        else:
            labels.text(x, y + height - 1, blank.label, _LABEL, colours.ink, "bold")
            indent = text_width(blank.label, "bold", _LABEL) + 3 * bool(blank.label)
            lines.segment(x + indent, y + height, x + width, y + height)
    form.draw(strips, fill=colours.tint)
    form.place(labels)
    form.draw(lines, stroke=colours.rule, width=0.7)
    form.draw(marks, stroke=colours.faint, width=0.6)
    return form


def _crest(party: PartyStyle, colours: PageColours) -> Picture:
    def shield(inset: float) -> Path:
        left, right, middle, point = inset, _CREST - inset, _CREST / 2, _HEAD - 1.3 * inset
        path = Path().move(left, inset).line(right, inset).line(right, 44)
        path.curve(right, 66 - inset / 2, middle + 16, point - 7, middle, point)
        return path.curve(middle - 16, point - 7, left, 66 - inset / 2, left, 44).close()

    crest = Picture(_CREST, _HEAD)
    crest.draw(shield(0), fill=party.colour)
    crest.draw(shield(4), stroke=colours.paper, width=0.9)
    crest.place(icon(party.symbol, colours.paper), _CREST / 2, 38, scale=40)
    return crest


def _sheet(party: PartyStyle, form: Picture, options: PrintOptions, rulebook: Rulebook) -> Picture:
    paper, colours = options.paper, options.theme.page
    page, width = paper.page(), paper.width - 2 * _EDGE
    page.place(_crest(party, colours), _EDGE, _EDGE)
    page.text(_EDGE + _CREST + 8, _EDGE + 17, party.name, 21, party.colour, "title")
    for number, panel in enumerate(_panels(paper), 1):
        page.place(icon(party.symbol, colours.tint), panel.x + panel.width * 0.4, panel.y + panel.height - 37, scale=56)
        page.draw(Path().rect(*panel, 6), stroke=party.colour, width=1.1)
        page.draw(Path().circle(panel.x + _PAD + 8, panel.y + 14, 8), fill=party.colour)
        page.label(panel.x + _PAD + 8, panel.y + 14, str(number), 10, colours.paper)
    page.place(form)
    classes = Column(width * 0.62, 8.5, colours, party.colour, 1.8)
    races = Column(width * 0.38 - 12, 8.5, colours, party.colour, 1.8)
    advice = races.text("Add the race’s dv, wnd and mr to those of the class.")
    top = paper.height - _EDGE - _FOOT
    page.place(beside([class_table(classes, rulebook), race_table(races, rulebook)], 12), _EDGE, top)
    page.place(advice, paper.width - _EDGE - races.width + 2, top + 70)
    key = Marked(key_to(*FIGURES, "RND"))
    page.place(paragraph(key, width, TextStyle(6.8, colours.faint)), _EDGE, paper.height - _EDGE - 9)
    page.text(paper.width - _EDGE, paper.height - _EDGE - 2.6, rulebook.credit, 6.2, colours.faint, "italic", "end")
    return page


def character_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    form = _form(options.paper, options.theme.page)
    return [_sheet(party, form, options, rulebook) for party in options.theme.parties[: dungeon.settings.players]]
