"""A card for each feature, with its whole table, and blank ones. They are a third or a half of a sheet tall."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.printables.cards.column import Column, bold, ems_for, lead_in
from delvekit.printables.cards.dividing import divided, divisible
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import fitted_size, paragraph, stack
from delvekit.printables.features.art import feature_art, icon_of
from delvekit.printables.icons import icon
from delvekit.printables.sheet import draw_line, shortened
from delvekit.printables.theme import Theme
from delvekit.rules.features.converting import Converter
from delvekit.rules.features.model import Feature, Investigation
from delvekit.rules.features.tables import shipped, using

_WIDTH, _SHEET = 3.75 * INCH, 10.5 * INCH
_SHORT, _TALL = _SHEET / 3, _SHEET / 2
_EDGE, _PAD, _BAND, _FACTS, _FOOT = 5.0, 11.0, 21.0, 14.0, 17.0
_TOP = _EDGE + _BAND + _FACTS + 3
_INNER = _WIDTH - 2 * _PAD
_GAP = 4.0
_SIZES = {_SHORT: (10.0, 9.5, 9.0, 8.5, 8.25), _TALL: (10.0, 9.5, 9.0, 8.5, 8.25, 8.0)}
_SMALLEST_ART = 44.0
_PLACES = {
    "wall": "at a wall",
    "doorway": "at a doorway",
    "exit": "before an exit",
    "corridor": "in a corridor",
    "centre": "objective room",
}


def card_sheets(
    features: Sequence[tuple[Feature, str]], theme: Theme, converter: Converter | None, *, blank: bool = False
) -> list[Picture]:
    """Features with their rolls, in columns of cards of one height.

    Blank cards fill what is left. `blank` asks for some, even if they take another sheet.
    """
    cards = [card for feature, rolls in features for card in _cards(feature, rolls, theme, converter)]
    columns: list[list[Picture]] = []
    blanks = 0
    for height, count in ((_TALL, 2), (_SHORT, 3)):
        alike = [card for card in cards if card.height == height]
        blanks += -len(alike) % count
        alike += [_blank(height, theme)] * (-len(alike) % count)
        columns += [alike[start : start + count] for start in range(0, len(alike), count)]
    while (blank and not blanks) or len(columns) % 2:
        columns.append([_blank(_SHORT, theme)] * 3)
        blanks += 3
    sheets = []
    for pair in zip(columns[::2], columns[1::2], strict=True):
        sheets.append(sheet := Picture(2 * _WIDTH, _SHEET))
        cuts = Path().rect(0, 0, 2 * _WIDTH, _SHEET).segment(_WIDTH, 0, _WIDTH, _SHEET)
        for x, column in zip((0, _WIDTH), pair, strict=True):
            for row, card in enumerate(column):
                sheet.place(card, x, row * card.height)
                if row:
                    cuts.segment(x, row * card.height, x + _WIDTH, row * card.height)
        draw_line(sheet, cuts, "cut", theme)
    return sheets


def _cards(written: Feature, rolls: str, theme: Theme, converter: Converter | None) -> list[Picture]:
    """The smallest card that holds it all in readable type. A host's long table runs on to more."""
    feature = converter.card(written) if converter else written
    notes = _facts(feature, not converter or converter.terms.on_squares), _source(written, converter)
    for height, sizes in _SIZES.items():
        room = height - _TOP - _FOOT
        for size in sizes:
            blocks = _blocks(feature, Column(_INNER, size, theme.page, theme.page.accent, 1.3))
            if (body := stack(blocks, _GAP)).height <= room:
                return [_card(feature, feature.name, rolls, notes, body, height, theme)]
    lengths = divided(divisible(blocks, _GAP), room)
    if not lengths:
        raise DelvekitError(f"One result of the feature {feature.name!r} is longer than a whole card. Shorten it.")
    titles = (f"{feature.name} ({number} of {len(lengths)})" for number in range(1, len(lengths) + 1))
    return [
        _card(feature, title, rolls, notes, body, _TALL, theme) for title, body in zip(titles, lengths, strict=True)
    ]


def _blocks(feature: Feature, column: Column) -> list[Picture]:
    opening = [paragraph(feature.text, column.width, column.style)] if feature.text else []
    return [*opening, *(_table(table, column) for table in feature.tables)]


def _table(table: Investigation, column: Column) -> Picture:
    style = replace(column.style, font="bold", colour=column.colour)
    head = stack([paragraph(table.when, column.width - 24, style)])
    head.text(column.width, column.size * 0.92, f"D{table.die}", column.size, column.page.ink, "bold", "end")
    head.draw(Path().rect(0, head.height + 0.5, column.width, 0.6), fill=column.colour)
    head.height += 1.5
    labels = [rolls.replace("-", "\N{EN DASH}") for rolls, _, _ in table.rows]
    # A host's rows have no names, so their words are never read for markup.
    words = [lead_in(name, text) if name else text for _, name, text in table.rows]
    rows = column.table((), zip(map(bold, labels), words, strict=True), (ems_for(labels, 2.5), 0), [0])
    return divisible([rows], 0, [head])


def _facts(feature: Feature, on_squares: bool) -> str:
    across, down = feature.size
    facts = [f"{across} × {down}" if across * down > 1 else "1 square", _PLACES.get(feature.place, "")]
    facts += [("blocks" + (" once seen" if feature.hidden_on else "")) if feature.blocks else "can be crossed"]
    if not on_squares:
        facts = ["A whole tile"]
    if feature.hidden_on:
        facts += ["hidden" + {1: " on a 1", 6: ""}.get(feature.hidden_on, f" on 1–{feature.hidden_on}")]
    return " · ".join(filter(None, facts))


def _source(written: Feature, converter: Converter | None) -> str:
    if written not in shipped():
        return "House feature"
    if converter:
        return f"† Delvekit’s version, for {converter.terms.game}"
    return "† Supplied by Delvekit" if _supplied(written) else "For Warhammer Quest"


def _card(
    feature: Feature, title: str, rolls: str, notes: tuple[str, str], body: Picture, height: float, theme: Theme
) -> Picture:
    (across, down), (facts, source) = feature.size, notes
    level = f"Battle level {feature.battle_level or using().battle_level}"
    card = _frame(title, rolls, facts, (level, source), icon_of(feature), height, theme)
    spare = height - _TOP - _FOOT - body.height
    if feature.write_in:
        card.place(_lines(spare - _GAP, theme), _PAD, _TOP + body.height + _GAP)
    elif spare > _SMALLEST_ART + _GAP:
        scale = min((spare - 2 * _GAP) / down, 110 / down, _INNER / across)
        card.place(feature_art(feature, across, down, theme), _WIDTH / 2, height - _FOOT - spare / 2, scale=scale)
    card.place(body, _PAD, _TOP)
    return card


def _supplied(feature: Feature) -> bool:
    words = (text for table in feature.tables for text in (table.when, *(row[2] for row in table.rows)))
    return any("†" in text for text in (feature.text, *words))


def _blank(height: float, theme: Theme) -> Picture:
    facts = "Squares: ____ × ____  ·  Blocks: yes / no  ·  Roll when: __________________"
    card = _frame("", "", facts, ("Battle level ______", "Your own feature"), "your-own-feature", height, theme)
    card.draw(Path().rect(_PAD + 19, _EDGE + 3, _INNER - 19, _BAND - 6, 2), fill=theme.page.paper)
    card.place(_lines(height - _TOP - _FOOT, theme), _PAD, _TOP)
    return card


def _lines(height: float, theme: Theme) -> Picture:
    """Ruled lines to write on, the last of them numbered for a D6."""
    lines, count = Picture(_INNER, height), int(height / 19)
    each = 1 + (count >= 14)
    for row in range(count):
        y = (row + 1) * (height - 3) / count
        lines.draw(Path().segment(0, y, _INNER, y), stroke=theme.page.rule, width=0.5)
        face, further = divmod(row - count + 6 * each, each)
        if face >= 0 and not further:
            lines.text(2, y - 4, str(face + 1), 9, theme.page.accent, "bold")
    return lines


def _frame(
    title: str, rolls: str, facts: str, foot: tuple[str, str], symbol: str, tall: float, theme: Theme
) -> Picture:
    page, card, middle = theme.page, Picture(_WIDTH, tall), _EDGE + _BAND / 2
    card.draw(Path().rect(_EDGE, _EDGE, _WIDTH - 2 * _EDGE, _BAND, 4), fill=page.accent)
    card.place(icon(symbol, page.paper), _PAD + 7, middle, scale=15)
    room = _INNER - 24 - 5 * len(rolls)
    size = max(7.5, fitted_size(title, room, "title", 12.5))
    card.text(_PAD + 20, middle + size * 0.35, shortened(title, "title", size, room + 1), size, page.paper, "title")
    card.text(_WIDTH - _PAD, middle + 3.3, rolls, 9.5, page.paper, "bold", "end")
    card.text(_PAD, _EDGE + _BAND + 10.5, facts, 7.5, page.faint, "italic")
    card.text(_PAD, tall - 8, foot[0], 7, page.faint, "bold")
    card.text(_WIDTH - _PAD, tall - 8, foot[1], 7, page.faint, "italic", "end")
    return card
