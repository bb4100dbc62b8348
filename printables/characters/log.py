"""A party's campaign log, which takes the room that its standees leave on their sheet."""

from msgspec.structs import replace

from delvekit.printables.cards.column import Column, bold, wording
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside, paragraph, stack
from delvekit.printables.theme import PageColours, PartyStyle
from delvekit.rules.parties import Party
from delvekit.rules.parties.model import party_rules
from delvekit.rules.rulebook import Rulebook

_GAP, _ROW, _HEAD = 12.0, 30.0, 32.0
_FEWEST_GAMES = 2
_COLUMNS = {"Game": 1.0, "Dungeon": 3.4, "Fell, or died": 3.4, "Goodies found, used and lost": 6.4, "Gold": 1.6}


def _goodies(column: Column, party: Party) -> Picture:
    owned = {item.goodie.name: item.goodie for member in party.living for item in member.items}
    heavy = replace(column.style, font="bold")
    rows = [
        (
            paragraph(name, 19 * column.size - 4, heavy),
            wording(goodie, goodie.text),
            ", ".join(goodie.classes) or "anyone",
        )
        for name, goodie in sorted(owned.items())
    ]
    return column.section("The party’s goodies", column.table((), rows, (19, 0, 8)))


def _prices(column: Column, rulebook: Rulebook) -> Picture:
    rules, half = party_rules(), column.narrowed(column.width / 2 + _GAP / 2)
    rows = [
        (bold(name), "one size up", f"up to d{each.cap}")
        if name.endswith("cd")
        else (bold(name), f"+{each.step}", f"up to {each.cap}")
        for name, each in rules.improvements.items()
    ]
    buying = half.section(f"{rules.rnd_price} RND buy one of these", half.table((), rows, (0, 9, 9)))
    return beside([half.passage(rulebook.passages["campaign"]), buying], _GAP)


def _games(column: Column, first: int, count: int) -> Picture:
    grid, lines, x = Picture(column.width, 14 + count * _ROW), Path(), 0.0
    for title, share in _COLUMNS.items():
        grid.text(x + 4, 9.5, title, column.size, column.page.ink, "bold")
        if x:
            lines.segment(x, 0, x, grid.height)
        x += column.width * share / sum(_COLUMNS.values())
    for row in range(count + 1):
        lines.segment(0, 14 + row * _ROW, column.width, 14 + row * _ROW)
    for row in range(count):
        grid.label(15, 14 + (row + 0.5) * _ROW, str(first + row), 11, column.colour)
    grid.draw(lines, stroke=column.page.rule, width=0.7)
    return column.section("Campaign log", grid)


def campaign_log(
    party: Party, style: PartyStyle, colours: PageColours, rulebook: Rulebook, size: tuple[float, float]
) -> Picture:
    """As many of its parts as fit this size, and then a line for each of the next games."""
    width, room = size
    column, parts = Column(width, 8.5, colours, style.colour, 1.4), []
    goodies = [_goodies(column, party)] if any(member.items for member in party.living) else []
    for part in (*goodies, _prices(column, rulebook)):
        if part.height + _GAP + _HEAD + _FEWEST_GAMES * _ROW <= room:
            parts.append(part)
            room -= part.height + _GAP
    if (games := int((room - _HEAD) / _ROW)) >= _FEWEST_GAMES:
        parts.append(_games(column, party.games + 1, games))
    return stack(parts, _GAP) if parts else Picture()
