"""The cards, gathered into decks."""

from collections.abc import Iterable

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, change
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.playing_cards import PlayingCard, card_back
from delvekit.printables.theme import Theme
from delvekit.systems.room_decks.deal import DeckDeal
from delvekit.systems.room_decks.pages.fronts import (
    COLOURS,
    card_front,
    matrix_fronts,
    monster_front,
    objective_front,
    rules_front,
)
from delvekit.systems.room_decks.rules.cards import Decks, decks

_TRAP_RULES = "X1"


def require_printable(backs: str, options: PrintOptions) -> None:
    if backs == "duplex" and options.large:
        words = f" takes only A4 or Letter, since {options.large.name} has two pages side by side."
        raise DelvekitError(Setting("backs"), words, cause="conflict", mends=[change(backs=None)])


def _deck(name: str, symbol: str, kind: str, fronts: Iterable[Picture], theme: Theme) -> list[PlayingCard]:
    colour = theme.tokens[COLOURS[kind]]
    back = card_back(name, icon(symbol, colour), colour, theme)
    return [PlayingCard(front, back, name.lower()) for front in fronts]


def whole_decks(cards: Decks, theme: Theme) -> list[PlayingCard]:
    """All that may be shuffled into one Rooms Deck has one back, so that nobody sees the objective room coming."""
    kins = {objective.kin: objective for objective in cards.objectives.values()}.values()
    sections = cards.of("objective room", "room", "passage", "furniture", "cumulative")
    piles = (
        ("Objectives", "flag", "objective", (objective_front(card, theme) for card in cards.objectives.values())),
        ("Rooms", "mdi:door", "room", (card_front(card, theme) for card in sections)),
        ("Traps", "trap", "trap", (card_front(card, theme) for card in cards.of("trap"))),
        ("Monsters", "critter", "monster", (monster_front(monster, theme) for monster in cards.monsters.values())),
        ("Matrix", "rpg:footprint", "monster", (front for kin in kins for front in matrix_fronts(kin, theme))),
        ("Treasure", "chest", "treasure", (card_front(card, theme) for card in cards.of("treasure"))),
        ("Dungeon", "rpg:hood", "dungeon", (card_front(card, theme) for card in cards.of("dungeon"))),
        ("Rules", "rpg:book", "rules", (rules_front(card, theme) for card in cards.procedures.cards)),
    )
    return [card for pile in piles for card in _deck(*pile, theme)]


def ambience_deck(cards: Decks, theme: Theme) -> list[PlayingCard]:
    fronts = (card_front(card, theme) for card in cards.of("ambience"))
    return _deck("Ambience", "rpg:candle", "ambience", fronts, theme)


def cards_in_play(deal: DeckDeal, theme: Theme) -> list[PlayingCard]:
    """What a dealt dungeon needs beside its key. Rivals cut these out, so theirs tell nothing of the deal."""
    rivals = len(deal.starts) > 1
    rooms = decks().of("room") if rivals else [section.draw.card for section in deal.sections]
    due = {_TRAP_RULES, *(card.rules_card for card in rooms)}
    rules = [card for card in decks().procedures.cards if card.code in due]
    return [
        PlayingCard(objective_front(deal.objective, theme), deck="objective"),
        *(PlayingCard(monster_front(monster, theme), deck="monsters") for monster in decks().cast(deal.objective)),
        *(PlayingCard(front, deck="monsters") for front in matrix_fronts(deal.objective, theme)),
        *(PlayingCard(rules_front(card, theme), deck="rules") for card in rules),
        *(PlayingCard(card_front(card, theme), deck="dungeon cards") for card in decks().of("dungeon") if rivals),
    ]
