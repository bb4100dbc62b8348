"""Evening out the dangers on rivals' routes, by changing cards for others that leave the floor as it is laid."""

from collections.abc import Iterator, Sequence
from random import Random

from delvekit.systems.room_decks.checks.race import dangers_on
from delvekit.systems.room_decks.rules.cards import DeckCard, Decks
from delvekit.systems.room_decks.rules.dealing import Draw, draws_of, goal_is_early

Routes = Sequence[Sequence[int]]  # for each party, the turns of the sections on its way

_MOST_CHANGES = 8
_UNOPPOSED = 1.5  # a party that meets no monsters is worse than a gap of one fight


def unevenness(draws: Sequence[Draw], routes: Routes) -> float:
    """0 if every party has a fight, and all have as many fights and traps, and nearly the same hit dice."""
    fights, hit_dice, traps = zip(*(dangers_on([draws[turn] for turn in route]) for route in routes), strict=True)
    # Summed over the parties, so that mending one of two bad routes shows as a gain.
    return (
        _UNOPPOSED * fights.count(0)
        + sum(count - min(fights) for count in fights) / 2
        + sum(max(0, each - min(hit_dice) - 1) for each in hit_dice) / 2
        + sum(count - min(traps) for count in traps)
    )


def evened(
    deck: list[DeckCard], played: list[DeckCard], routes: Routes, cards: Decks, rng: Random
) -> tuple[list[DeckCard], list[DeckCard]]:
    """Another deck of the same size, and its order. It is one that a shuffle could have given."""
    draws, unplayed = draws_of(played), [card for card in deck if card not in played]
    on_routes = sorted({turn for route in routes for turn in route})
    for _ in range(_MOST_CHANGES):
        if not (now := unevenness(draws, routes)):
            break
        changes = [change for turn in on_routes for change in _changes(draws, turn, unplayed, cards)]
        scored = sorted(((unevenness(change, routes), rng.random(), n) for n, change in enumerate(changes)))
        better = (changes[n] for score, _, n in scored if score < now)
        if not (best := next((each for each in better if not goal_is_early(_order(each), len(deck))), None)):
            break
        draws = best
    return [*_order(draws), *unplayed], _order(draws)


def _order(draws: Sequence[Draw]) -> list[DeckCard]:
    return [card for draw in draws for card in (*draw.extras, draw.card)]


def _floor(card: DeckCard) -> object:
    return card.kind, card.size, card.form, card.doors


def _changes(draws: list[Draw], turn: int, unplayed: list[DeckCard], cards: Decks) -> Iterator[list[Draw]]:
    """The deal with one change to this section. A host's own cards never leave the deck."""
    here, dealt = draws[turn], {*_order(draws), *unplayed}

    def changed(*new: tuple[int, Draw]) -> list[Draw]:
        return [dict(new).get(n, draw) for n, draw in enumerate(draws)]

    def takes(draw: Draw, extra: DeckCard) -> bool:
        return draw.card.is_room and all(card.kind != extra.kind for card in draw.extras)

    def without(draw: Draw, extra: DeckCard) -> Draw:
        return Draw(draw.card, tuple(card for card in draw.extras if card != extra))

    def given(draw: Draw, extra: DeckCard) -> Draw:
        return Draw(draw.card, (*draw.extras, extra))

    for card in cards.of(here.card.kind):
        if card not in dealt and _floor(card) == _floor(here.card) and not here.card.is_own:
            yield changed((turn, Draw(card, here.extras)))
    fresh = [card for card in cards.of("furniture", "cumulative") if card not in dealt]
    for other, there in enumerate(draws):
        if other != turn and _floor(there.card) == _floor(here.card):
            yield changed((turn, Draw(there.card, here.extras)), (other, Draw(here.card, there.extras)))
        for extra in here.extras:
            if takes(there, extra):
                yield changed((turn, without(here, extra)), (other, given(there, extra)))
        for extra in there.extras:
            emptied = without(there, extra)
            room = emptied if other == turn else here
            for card in [extra] if extra.is_own else [extra, *fresh]:
                if takes(room, card) and (other == turn or card.hit_dice or card.trap):
                    yield changed((other, emptied), (turn, given(room, card)))
