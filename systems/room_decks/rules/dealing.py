"""Composing a Rooms Deck, and the order in which its cards come out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from delvekit.systems.room_decks.rules.cards import DeckCard, DeckMonster, Objective, decks

# The sides of the table that the parties start from, by how many there are. They count clockwise from north.
SEATS = {1: (2,), 2: (2, 0), 3: (2, 3, 0), 4: (2, 3, 0, 1)}
MODES = ("1", "2")
USUAL_HEROES = 4  # whom the cards' hit dice are meant for


@dataclass(frozen=True)
class Draw:
    """A section's card, with the furniture and cumulative cards that were waiting for it."""

    card: DeckCard
    extras: tuple[DeckCard, ...] = ()

    @property
    def cards(self) -> tuple[DeckCard, ...]:
        return (self.card, *self.extras)

    @property
    def hit_dice(self) -> int:
        return sum(card.hit_dice for card in self.cards)


def deck_counts(size: int, mode: str) -> tuple[int, int]:
    """The cards to take from the Standard Rooms Deck and from the passages."""
    return (size, size // 2) if mode == "1" else (2 * size // 3, size // 3)


def compose(objective: Objective, mode: str, rng: Random) -> list[DeckCard]:
    rooms, passages = deck_counts(objective.size, mode)
    while True:
        deck = [
            rng.choice(decks().of("objective room")),
            *rng.sample(decks().of("room", "furniture", "cumulative"), rooms),
            *rng.sample(decks().of("passage"), passages),
        ]
        # A deck that is nearly all furniture may have too few playable cards to make a first half.
        if not in_first_half(_most_before_goal(deck), len(deck)):
            return deck


def in_first_half(played: int, deck: int) -> bool:
    """Whether the card that follows so many is in the first half. The middle card of an odd deck is."""
    return 2 * played < deck


def play(deck: Sequence[DeckCard], mode: str, rng: Random) -> list[DeckCard]:
    """The cards in the order played. Furniture and cumulative cards that find no room are left out."""
    while True:
        played = (_shuffled_order if mode == "1" else _chosen_order)(deck, rng)
        used = [card for draw in draws_of(played) for card in draw.cards]
        played = [card for card in played if card in used]
        if not in_first_half([card.kind for card in played].index("objective room"), len(deck)):
            return played


def _most_before_goal(deck: Sequence[DeckCard]) -> int:
    kinds = Counter(card.kind for card in deck)
    extras = sum(min(kinds[kind], kinds["room"] + 1) for kind in ("furniture", "cumulative"))
    return kinds["room"] + kinds["passage"] + extras


def _shuffled_order(deck: Sequence[DeckCard], rng: Random) -> list[DeckCard]:
    """Mode 1: the cards as they are played. To shuffle one back and draw again is to pick among the others."""
    left = list(deck)
    played: list[DeckCard] = []
    waiting: list[str] = []
    while any(card.is_section for card in left):
        early = ["objective room"] if in_first_half(len(played), len(deck)) else []
        # If only cards that must go back are left, the objective room comes after all. Such a deal is thrown in.
        playable = [card for card in left if card.kind not in waiting + early]
        card = rng.choice(playable or [card for card in left if card.is_section])
        left.remove(card)
        played.append(card)
        waiting = [] if card.is_room else waiting if card.is_section else [*waiting, card.kind]
    return played


def _chosen_order(deck: Sequence[DeckCard], rng: Random) -> list[DeckCard]:
    """Mode 2: the order of a game master who keeps the objective room for late on, and wastes no card."""
    goal, *others = (card for card in deck if card.is_section)
    # A passage that comes last can lead nowhere, so passages tend to go first.
    others.sort(key=lambda card: rng.random() * (1 if card.is_room else 0.6))
    others.insert(rng.randint(len(others) * 2 // 3, len(others)), goal)
    hands = [[card] for card in others]
    rooms = [hand for hand in hands if hand[0].is_room]
    for kind in ("furniture", "cumulative"):
        extras = [card for card in deck if card.kind == kind]
        for extra, hand in zip(extras, rng.sample(rooms, len(rooms)), strict=False):
            hand.insert(0, extra)
    return [card for hand in hands for card in hand]


def draws_of(played: Iterable[DeckCard]) -> list[Draw]:
    """A draw for each section. Furniture and cumulative cards wait past any passage for the next room."""
    draws: list[Draw] = []
    waiting: list[DeckCard] = []
    for card in played:
        if card.is_room:
            draws.append(Draw(card, tuple(waiting)))
            waiting = []
        elif card.is_section:
            draws.append(Draw(card))
        else:
            waiting.append(card)
    return draws


def doors_due(card: DeckCard, opened_from: int, spare_cards: int, *, stuck: bool) -> int:
    """The ways on from a new section.

    `spare_cards` are the sections to come that no door is waiting for yet: with none, the deck is as good as out.
    A party is `stuck` if it has further to go and no other door to open.
    """
    return max(int(stuck), min(card.doors, card.walls - opened_from, spare_cards))


def hit_dice_for(printed: int, heroes: int) -> float:
    """A card's hit dice for a party of any size, rounded up to a half."""
    return -(-2 * printed * heroes // USUAL_HEROES) / 2


def monsters_for(hit_dice: float, kin: Sequence[DeckMonster], most: int, rng: Random) -> list[DeckMonster]:
    """Monsters whose hit dice make the total exactly, the strongest first: no more than `most`, if that can be."""
    group: list[DeckMonster] = []
    while left := hit_dice - sum(monster.hit_dice for monster in group):
        afforded = [monster for monster in kin if monster.hit_dice <= left]
        enough = [monster for monster in afforded if len(group) + 1 + _fewest(left - monster.hit_dice, kin) <= most]
        # A pack looks better than one of each.
        choice = enough or [max(afforded, key=lambda monster: monster.hit_dice)]
        group += rng.choices(choice, [1 + (2 if monster in group else 0) for monster in choice])
    return sorted(group, key=lambda monster: -monster.hit_dice)


def _fewest(hit_dice: float, kin: Sequence[DeckMonster]) -> float:
    count = 0.0
    for each in sorted((monster.hit_dice for monster in kin), reverse=True):
        more, hit_dice = divmod(hit_dice, each)
        count += more
    return count


def rival_of(party: int, parties: int) -> int:
    """The party, from 1, whose game master this party's player is."""
    return party % parties + 1
