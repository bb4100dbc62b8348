"""goodies.pdf: a card for every goodie, to hand out and to loot."""

from delvekit.printables.cards.column import flagged, wording
from delvekit.printables.cards.goodies import goodie_icon, users_of
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import TextStyle, paragraph
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.playing_cards import MEASURE, PlayingCard, card_sheets, per_sheet, text_card
from delvekit.printables.theme import Theme
from delvekit.printables.tokens.standees import wound_boxes
from delvekit.rules.heroes import Goodie
from delvekit.rules.rulebook import Rulebook

_COLOURS = {"offensive": "objective", "defensive": "special", "miscellaneous": "portal"}
_BOXES_A_ROW = 10
_SHORT_TEXT = 60  # letters, which are set large


def goodie_pages(options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """Potions are the commonest finds, so more of them fill the last sheet."""
    rows = [(table, goodie) for table, chart in rulebook.goodies.items() for goodie in chart.rows]
    potions = [row for row in rows if row[1].name == "Potion of Healing"][:1]
    rows += potions * (-len(rows) % per_sheet(options))
    cards = [PlayingCard(_card(table, goodie, options.theme), deck=table) for table, goodie in rows]
    return card_sheets(cards, options, "Goodies", note=rulebook.credit)


def _card(table: str, goodie: Goodie, theme: Theme) -> Picture:
    colour = theme.tokens[_COLOURS[table]]
    style = TextStyle(13 if len(goodie.text) < _SHORT_TEXT else 9, theme.page.ink, align="middle")
    parts: list[str | Picture] = [paragraph(wording(goodie, goodie.text), MEASURE, style)]
    if charges := goodie.charges:
        parts.append("One use." if charges == 1 else f"{charges} charges:")
    for start in range(0, charges if charges and charges > 1 else 0, _BOXES_A_ROW):
        parts.append(row := Picture(MEASURE, 10))
        row.place(wound_boxes(min(_BOXES_A_ROW, (charges or 0) - start), colour), MEASURE / 2, 5)
    foot = f"{table.capitalize()} {goodie.label} · {users_of(goodie)}"
    return text_card(flagged(goodie, goodie.name), icon(goodie_icon(goodie), colour), parts, colour, theme, foot=foot)
