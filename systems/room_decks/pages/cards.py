"""The cards, gathered into decks."""

from collections.abc import Iterable

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.printables.playing_cards import PlayingCard, card_back
from delvekit.printables.theme import Theme
from delvekit.systems.room_decks.deal import DeckDeal
from delvekit.systems.room_decks.pages.fronts import (
    COLOURS,
    card_front,
    monster_front,
    objective_front,
    rules_front,
)
from delvekit.systems.room_decks.rules.cards import decks

_TRAP_RULES = "X1"


def _deck(name: str, symbol: str, kind: str, fronts: Iterable[Picture], theme: Theme) -> list[PlayingCard]:
    colour = theme.tokens[COLOURS[kind]]
    back = card_back(name, icon(symbol, colour), colour, theme)
    return [PlayingCard(front, back, name.lower()) for front in fronts]


def whole_decks(theme: Theme) -> list[PlayingCard]:
    """All that may be shuffled into one Rooms Deck has one back, so that nobody sees the objective room coming."""
    cards = decks()
    sections = cards.of("objective room", "room", "passage", "furniture", "cumulative")
    piles = (
        ("Objectives", "flag", "objective", (objective_front(card, theme) for card in cards.objectives.values())),
        ("Rooms", "mdi:door", "room", (card_front(card, theme) for card in sections)),
        ("Traps", "trap", "trap", (card_front(card, theme) for card in cards.of("trap"))),
        ("Monsters", "critter", "monster", (monster_front(monster, theme) for monster in cards.monsters.values())),
        ("Rules", "rpg:book", "rules", (rules_front(card, theme) for card in cards.procedures.cards)),
    )
    return [card for pile in piles for card in _deck(*pile, theme)]


def ambience_deck(theme: Theme) -> list[PlayingCard]:
    fronts = (card_front(card, theme) for card in decks().of("ambience"))
    return _deck("Ambience", "rpg:candle", "ambience", fronts, theme)


def cards_in_play(deal: DeckDeal, theme: Theme) -> list[PlayingCard]:
    """What a dealt dungeon needs beside its key: the objective, its monsters, and the rules that come up."""
    due = {_TRAP_RULES, *(section.draw.card.rules_card for section in deal.sections)}
    rules = [card for card in decks().procedures.cards if card.code in due]
    return [
        PlayingCard(objective_front(deal.objective, theme), deck="objective"),
        *(PlayingCard(monster_front(monster, theme), deck="monsters") for monster in decks().cast(deal.objective)),
        *(PlayingCard(rules_front(card, theme), deck="rules") for card in rules),
    ]
