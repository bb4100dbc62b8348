"""Move tokens of one kind, one at a time, until every goal is met and they look well placed."""

from collections.abc import Sequence
from functools import partial
from random import Random

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from delvekit.generator.goals import Goal, Spots
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.swaps import best_swaps
from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import Distances

SWEEPS = 5  # in each, the goals count twice as much against looks as in the one before
HANDS = 1500  # random deals that scarce tokens start from the best of
MANY_ROOMS = 20
KEPT_HANDS = (64, 24, 8)  # in each round of mending
TOO_NEAR = 4  # the cost of a token of the same kind on the same spot, which falls to nothing at `spread`
TOUCHING = 3  # and more for one on the next square
TAKEN = 1e6


class TokenTask(Struct, frozen=True):
    """One kind of token to place. Arrays run over the squares where it may go."""

    kind: MarkerKind
    goals: Sequence[Goal]
    squares: NDArray[np.complex128]
    room: Spots
    taste: Distances  # the cost of each square, by looks
    room_limit: Spots  # tokens that the room of each square may hold
    crowding: float  # the cost of each token that is in the room already
    spread: float  # tokens of this kind dislike being closer than this
    bound_to: list[NDArray[np.bool_] | None]  # for each token that may move, the squares that it must keep to
    pinned: list[int]  # the squares of those that may not
    thorough: bool = False  # the best hands are mended, which is slower


def balance(task: TokenTask, rng: Random, start: Sequence[int] = ()) -> list[int]:
    """A square for each token that may move."""
    table = Placed(task)
    spots = list(start) or table.best_hand(rng)
    for spot in spots:
        table.put(spot)
    spots = spots or [table.put_best(table.open_to(bound), 0.0) for bound in task.bound_to]
    for sweep in range(SWEEPS):
        before = spots.copy()
        for token, bound in enumerate(task.bound_to):
            if token % 4 == 0 and (sweep or token) and table.all_met(spots):
                return spots
            table.put(spots[token], -1)
            rest, among = [*task.pinned, *spots[:token], *spots[token + 1 :]], table.open_to(bound)
            spots[token] = table.put_best(among, 2**sweep * sum(goal.cost_with(rest, among) for goal in task.goals))
        if spots == before and sweep:
            break
    return spots


class Placed:
    """The tokens placed so far, and what they add to the cost of putting the next on each square."""

    def __init__(self, task: TokenTask, spots: Sequence[int] = ()) -> None:
        self.task = task
        self.cost = task.taste.copy()
        self.places_left = task.room_limit.copy()
        self._effects: dict[int, tuple[Distances, NDArray[np.bool_]]] = {}
        for spot in (*task.pinned, *spots):
            self.put(spot)

    def put(self, spot: int, count: int = 1) -> None:
        if spot not in self._effects:  # a token that is lifted mostly goes back where it was
            task = self.task
            apart, same_room = np.abs(task.squares - task.squares[spot]), task.room == task.room[spot]
            nuisance = TOO_NEAR * np.maximum(1 - apart / task.spread, 0)
            nuisance += same_room * (task.crowding + TOUCHING * (apart < 1.5))
            nuisance[spot] = TAKEN
            self._effects[spot] = nuisance, same_room
        nuisance, same_room = self._effects[spot]
        self.cost += count * nuisance
        self.places_left -= count * same_room

    def open_to(self, bound: NDArray[np.bool_] | None) -> Spots:
        return np.flatnonzero((self.places_left > 0) & (True if bound is None else bound))

    def put_best(self, among: Spots, unevenness: Distances | float) -> int:
        cost = self.cost[among] + unevenness
        if not len(cost) or cost.min() > TAKEN / 2:
            raise DeadEnd(f"no square is left for one {self.task.kind}")
        spot = int(among[cost.argmin()])
        self.put(spot)
        return spot

    def all_met(self, spots: list[int]) -> bool:
        return all(goal.met([*self.task.pinned, *spots]) for goal in self.task.goals)

    def best_hand(self, rng: Random) -> list[int]:
        """The fairest of many random placings. Single moves seldom get there when each token needs its own room."""
        task = self.task
        choices = [self.open_to(bound) for bound in task.bound_to]
        if not (choices and all(map(len, choices))) or task.room_limit.max() > 1:
            return []
        hands = np.array([among[(noise(rng, HANDS) * len(among)).astype(np.intp)] for among in choices])
        hands = hands[:, np.diff(np.sort(task.room[hands], axis=0), axis=0).all(axis=0)]
        if not hands.size:
            return []
        if task.thorough or len(set(task.room.tolist())) > MANY_ROOMS:
            hands = self._mended(hands, choices, rng)
        return list(hands[:, np.argmin(self._hand_costs(hands))].tolist())

    def _hand_costs(self, hands: Spots) -> Distances:
        """The cost of each hand: a column of squares, with one for each token."""
        pinned = np.repeat(np.array(self.task.pinned, np.intp)[:, None], hands.shape[1], axis=1)
        whole = np.vstack([pinned, hands])
        return np.asarray(sum(goal.cost(whole) for goal in self.task.goals) + self.task.taste[hands].sum(axis=0))

    def _mended(self, hands: Spots, choices: list[Spots], rng: Random) -> Spots:
        """The best few hands, each improved a token at a time. On a wide floor no random hand is fair enough."""

        def cost(token: int, trials: Spots) -> Distances:
            rooms = self.task.room[trials]
            return np.asarray(self._hand_costs(trials) + TAKEN * ((rooms == rooms[token]).sum(axis=0) > 1))

        for kept in KEPT_HANDS:
            hands = hands[:, np.argsort(self._hand_costs(hands), kind="stable")[:kept]]
            count, swaps = hands.shape[1], 2 * HANDS // kept
            for token, among in list(enumerate(choices)) * 2:
                offers = among[(noise(rng, count, swaps - 1) * len(among)).astype(np.intp)]
                hands, costs = best_swaps(hands, token, np.column_stack([hands[token], offers]), partial(cost, token))
                if self.all_met(hands[:, costs.argmin()].tolist()):
                    return hands
        return hands
