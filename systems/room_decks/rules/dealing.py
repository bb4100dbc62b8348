"""Composing a Rooms Deck, and the order in which its cards come out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from delvekit.basics.errors import DelvekitError
from delvekit.systems.room_decks.rules.cards import DeckCard, DeckMonster, Decks, Kind, Objective, decks

# The sides of the table that the parties start from, by how many there are. They count clockwise from north.
SEATS = {1: (2,), 2: (2, 0), 3: (2, 3, 0), 4: (2, 3, 0, 1)}
PILES: tuple[tuple[Kind, ...], ...] = (("objective room",), ("room", "furniture", "cumulative"), ("passage",))
_COMPOSINGS = 200
_SWARM_HIT_DICE = 2  # what fifty rats or bats are reckoned to be worth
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

    @property
    def danger(self) -> int:
        """Its hit dice, with a swarm counted too. Any at all mean a fight."""
        return self.hit_dice + (_SWARM_HIT_DICE if self.card.swarm else 0)

    @property
    def traps(self) -> int:
        return sum(card.trap for card in self.cards)


def deck_counts(size: int, mode: str) -> tuple[int, int]:
    """The cards to take from the Standard Rooms Deck and from the passages."""
    return (size, size // 2) if mode == "1" else (2 * size // 3, size // 3)


def drawn(pile: Sequence[DeckCard], count: int, rng: Random, most_own: int | None = None) -> list[DeckCard]:
    """Cards from a shuffled pile. A host's own lie on top, since they were written to be met."""
    own = [card for card in pile if card.is_own]
    taken = rng.sample(own, min(len(own), count if most_own is None else most_own))
    return taken + rng.sample([card for card in pile if card not in taken], count - len(taken))


def compose(
    objective: Objective, mode: str, rng: Random, cards: Decks | None = None, named: Sequence[DeckCard] = ()
) -> list[DeckCard]:
    """The objective room, the room cards and the passages. Those `named` are in it, and must not be too many."""
    cards, deck = cards or decks(), list[DeckCard]()
    for _ in range(_COMPOSINGS):
        deck = []
        for kinds, count in zip(PILES, (1, *deck_counts(objective.size, mode)), strict=True):
            kept = [card for card in named if card.kind in kinds]
            pile, wanted = [card for card in cards.of(*kinds) if card not in kept], count - len(kept)
            deck += kept + drawn(pile, wanted, rng, (wanted + 1) // 2)
        # A deck that is nearly all furniture may have too few playable cards to make a first half.
        if not in_first_half(_most_before_goal(deck), len(deck)):
            return deck
    raise DelvekitError("This deck has too few rooms for its furniture and cumulative cards. Use fewer of those.")


def in_first_half(played: int, deck: int) -> bool:
    """Whether the card that follows so many is in the first half. The middle card of an odd deck is."""
    return 2 * played < deck


def play(deck: Sequence[DeckCard], rng: Random) -> list[DeckCard]:
    """A shuffled deck's cards in the order played. Furniture and cumulative cards that find no room are left out."""
    while True:
        played = with_rooms(_shuffled_order(deck, rng))
        if not goal_is_early(played, len(deck)):
            return played


def with_rooms(order: Sequence[DeckCard]) -> list[DeckCard]:
    used = [card for draw in draws_of(order) for card in draw.cards]
    return [card for card in order if card in used]


def goal_is_early(played: Sequence[DeckCard], deck: int) -> bool:
    return in_first_half([card.kind for card in played].index("objective room"), deck)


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
