"""The reference cards: moving between levels, each kind of room, and the magic."""

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, table
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.playing_cards import MEASURE, PlayingCard, card_sheets, text_card
from delvekit.printables.theme import Theme
from delvekit.systems.double_decker.floor import TILE
from delvekit.systems.double_decker.pages.faces import tile_face
from delvekit.systems.double_decker.rules.cards import RuleCard, reference
from delvekit.systems.double_decker.rules.tiles import Tile, kinds

_COLOURS = {"Moving": "entrance", "Rooms": "objective", "Magic": "portal"}


def card_pages(options: PrintOptions) -> list[Picture]:
    cards = [PlayingCard(_front(card, options.theme), deck=card.deck) for card in reference().cards]
    return card_sheets(cards, options, "Double-decker")


def _front(card: RuleCard, theme: Theme) -> Picture:
    colour, symbol = theme.tokens[_COLOURS[card.deck]], Picture()
    if card.tile:
        design = Tile(card.tile, next(iter(kinds()[card.tile].exits)))
        symbol.place(tile_face(design, theme, lettered=False), scale=1.15 / TILE)
    else:
        symbol.place(icon(card.icon, colour))
    parts: list[str | Picture] = [Marked(line) for line in card.lines]
    if card.rolls:
        rows = [[Marked(f"**{roll.low}–{roll.high}**"), roll.text] for roll in card.rolls]
        parts.append(table([], rows, [26, MEASURE - 26], TextStyle(9, theme.page.ink), stripe=theme.page.tint))
    return text_card(card.name, symbol, parts, colour, theme, foot=f"Double-decker · {card.deck}")
