"""Move tokens of one kind, one at a time, until every entrance is served alike and they look well placed."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from delvekit.generator.randomness import DeadEnd, noise
from delvekit.layouts import fairness
from delvekit.layouts.fairness import MEASURES, Measure
from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import Distances

SWEEPS = 5
AIM = 0.5  # gaps are pressed down to this share of the narrow limit; below that, looks decide
HANDS = 1500  # random deals that scarce tokens start from the best of
MANY_ROOMS = 20
KEPT_HANDS = (64, 24, 8)  # in each round of mending
TAKEN = 1e6

Spots = NDArray[np.intp]


@dataclass(frozen=True)
class TokenTask:
    """One kind of token to place. Arrays run over the squares where it may go."""

    kind: MarkerKind
    inches: Distances  # a row for each entrance
    squares: NDArray[np.complex128]
    room: Spots
    taste: Distances  # the cost of each square, by looks
    room_limit: Spots  # tokens that the room of each square may hold
    crowding: float  # the cost of each token that is in the room already
    spread: float  # tokens of this kind dislike being closer than this
    bound_to: list[int | None]  # for each token, the room that it must stay in


def balance(deal: TokenTask, rng: Random) -> tuple[list[int], float]:
    """A square for each token, and the widest gap as a share of its limit."""
    table = _Placed(deal)
    spots = table.best_hand(rng) or [table.put_best(table.open_to(room), 0.0) for room in deal.bound_to]
    for sweep in range(SWEEPS):
        before = spots.copy()
        for token, room in enumerate(deal.bound_to):
            if token % 4 == 0 and (sweep or token) and table.even_enough(spots):
                break
            table.put(spots[token], -1)
            rest = spots[:token] + spots[token + 1 :]
            among = table.open_to(room)
            spots[token] = table.put_best(
                among, 2**sweep * sum(table.unevenness(m, rest, among) for m in table.measures)
            )
        if spots == before and sweep:
            break
    return spots, max(table.gap(measure, spots) / measure.limit(len(deal.inches)) for measure in table.measures)


class _Placed:
    """The tokens placed so far, and what they add to the cost of putting the next on each square."""

    def __init__(self, deal: TokenTask) -> None:
        self.deal = deal
        self.measures = [measure for measure in MEASURES if measure.kind == deal.kind]
        self.reach = fairness.first_reach(deal.inches)
        self.cost = deal.taste.copy()
        self.places_left = deal.room_limit.copy()
        self._effects: dict[int, tuple[Distances, NDArray[np.bool_]]] = {}

    def put(self, spot: int, count: int = 1) -> None:
        if spot not in self._effects:  # a token that is lifted mostly goes back where it was
            deal = self.deal
            apart, same_room = np.abs(deal.squares - deal.squares[spot]), deal.room == deal.room[spot]
            nuisance = np.maximum(4 - apart * (4 / deal.spread), 0) + same_room * (deal.crowding + 3 * (apart < 1.5))
            nuisance[spot] = TAKEN
            self._effects[spot] = nuisance, same_room
        nuisance, same_room = self._effects[spot]
        self.cost += count * nuisance
        self.places_left -= count * same_room

    def open_to(self, room: int | None) -> Spots:
        """The squares for a token that is bound to this room, or to none."""
        return np.flatnonzero(self.places_left > 0 if room is None else self.deal.room == room)

    def put_best(self, among: Spots, unevenness: Distances | float) -> int:
        cost = self.cost[among] + unevenness
        if not len(cost) or cost.min() > TAKEN / 2:
            raise DeadEnd(f"no square is left for one {self.deal.kind}")
        spot = int(among[cost.argmin()])
        self.put(spot)
        return spot

    def best_hand(self, rng: Random) -> list[int]:
        """Start from the fairest of many random placings.

        Single moves seldom get there when each token needs its own room.
        """
        deal = self.deal
        if not len(deal.room) or deal.room_limit.max() > 1:
            return []
        hands = (noise(rng, len(deal.bound_to), HANDS) * len(deal.room)).astype(np.intp)
        hands = hands[:, np.diff(np.sort(deal.room[hands], axis=0), axis=0).all(axis=0)]
        if not hands.size:
            return []
        if len(set(deal.room.tolist())) > MANY_ROOMS:
            hands = self._mended(hands, rng)
        spots: list[int] = hands[:, np.argmin(self._hand_costs(hands))].tolist()
        for spot in spots:
            self.put(spot)
        return spots

    def _hand_costs(self, hands: Spots) -> Distances:
        """The cost of each hand: a column of squares, with one for each token."""
        inches = self.deal.inches.take(hands, axis=1)
        cost = sum(_cost(measure, measure.rule(inches)) for measure in self.measures)
        return np.asarray(cost + self.deal.taste[hands].sum(axis=0))

    def _mended(self, hands: Spots, rng: Random) -> Spots:
        """The best few hands, each improved a token at a time. On a wide floor no random hand is fair enough."""
        room = self.deal.room
        for kept in KEPT_HANDS:
            hands = hands[:, np.argsort(self._hand_costs(hands), kind="stable")[:kept]]
            count, swaps = hands.shape[1], 2 * HANDS // kept
            for token in list(range(len(hands))) * 2:
                trials = np.repeat(hands[:, :, None], swaps, axis=2)
                trials[token, :, 1:] = (noise(rng, count, swaps - 1) * len(room)).astype(np.intp)
                shares_room = (room[trials] == room[trials[token]]).sum(axis=0) > 1
                costs = self._hand_costs(trials.reshape(len(hands), -1)).reshape(count, swaps) + TAKEN * shares_room
                hands = trials[:, range(count), costs.argmin(axis=1)]
                if self.even_enough(hands[:, costs.min(axis=1).argmin()].tolist()):
                    return hands
        return hands

    def gap(self, measure: Measure, spots: list[int]) -> float:
        values = measure.rule(self.deal.inches[:, spots]).tolist()
        return float(max(values) - min(values))

    def even_enough(self, spots: list[int]) -> bool:
        # Containers are claimed whole, so that gap cannot always be under one.
        return all(self.gap(m, spots) <= max(1, AIM * m.narrow_limit) + fairness.SLACK for m in self.measures)

    def unevenness(self, measure: Measure, rest: list[int], among: Spots) -> Distances:
        """How uneven a measure would be with one more token on each of some squares."""
        # `take` keeps each entrance's row together in memory. Indexing does not, which slows the sums that follow.
        if measure.rule is fairness.claimed:
            return _cost(measure, self.reach[:, rest].sum(axis=1, keepdims=True) + self.reach.take(among, axis=1))
        # The other rules are each the mean of some number of the nearest tokens.
        inches, tokens = self.deal.inches.take(among, axis=1), len(rest) + 1
        counted = 1 if measure.rule is fairness.nearest else tokens
        if measure.rule is fairness.share:
            counted = fairness.share_size(tokens, len(inches))
        closest = np.sort(self.deal.inches[:, rest])
        last = np.minimum(closest[:, counted - 1 : counted], inches) if counted < tokens else inches
        return _cost(measure, (closest[:, : counted - 1].sum(axis=1, keepdims=True) + last) / counted)


def _cost(measure: Measure, values: Distances) -> Distances:
    # The gap alone would not reward a move that helps one of two entrances that are equally badly off.
    strays = np.maximum(np.abs(values - values.sum(axis=0) / len(values)) - AIM * measure.narrow_limit / 3, 0).sum(
        axis=0
    )
    excess = np.maximum(values.max(axis=0) - values.min(axis=0) - AIM * measure.narrow_limit, 0)
    return np.asarray((8 * excess + 3 * strays) / measure.narrow_limit)
