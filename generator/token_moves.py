"""The moves that leave a finished deal as fair on foot as it was, and looking nearly as well."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from delvekit.generator.balance import Placed, TokenTask
from delvekit.generator.goals import EvenWalks, Spots
from delvekit.generator.randomness import noise
from delvekit.generator.token_floor import TokenFloor
from delvekit.generator.weights import PLAY
from delvekit.layouts.measures import SLACK
from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import Distances

FAR_IN = 20  # inches from the stairs, at which a token is a third as likely to be picked up
SITE_HANDS = 6000  # random ones, of which about one in a hundred is fair on foot
SITES_MOVED = 2.4  # in each of those, on average


class Hand(Struct):
    """The tokens of one kind, as they were dealt."""

    task: TokenTask
    allowed: Spots  # the task's squares, as the floor numbers them
    spots: list[int]  # among those, of the tokens that may move

    @property
    def moving(self) -> list[int]:
        return list(self.allowed[self.spots].tolist())

    @property
    def placed(self) -> list[int]:
        return list(self.allowed[[*self.spots, *self.task.pinned]].tolist())

    @property
    def limits(self) -> list[tuple[EvenWalks, float]]:
        """The widest that each gap on foot may become."""
        walks, now = (goal for goal in self.task.goals if isinstance(goal, EvenWalks)), [*self.spots, *self.task.pinned]
        return [(goal, max(goal.gap(now), goal.measure.narrow_limit) + SLACK / 100) for goal in walks]


class Move(NamedTuple):
    kind: MarkerKind
    token: int
    to: int
    looks: float  # how much worse


class Movers:
    def __init__(self, floor: TokenFloor, hands: Mapping[MarkerKind, Hand], rng: Random) -> None:
        self.floor, self.hands, self.rng = floor, hands, rng
        self.tables = {kind: Placed(hand.task, hand.spots) for kind, hand in hands.items()}
        self.limits = {kind: hand.limits for kind, hand in hands.items()}

    def make(self, move: Move) -> Move:
        """Gives the move that undoes it."""
        spots, table = self.hands[move.kind].spots, self.tables[move.kind]
        undoing = move._replace(to=spots[move.token])
        table.put(undoing.to, -1)
        table.put(move.to)
        spots[move.token] = move.to
        return undoing

    def is_open(self, move: Move) -> bool:
        return move.to in self._open_to(move.kind, move.token, self._nuisance(move.kind))[0]

    def single_moves(self, kind: MarkerKind, tokens: int, squares: int) -> Iterator[Move]:
        """So many tokens, each to so many squares."""
        hand, nuisance = self.hands[kind], self._nuisance(kind)
        luck = noise(self.rng, len(hand.spots)) * np.exp(self.floor.inches[:, hand.moving].min(axis=0) / FAR_IN)
        for token in np.argsort(luck, kind="stable")[:tokens].tolist():
            among, looks = self._open_to(kind, token, nuisance)
            luck = looks + PLAY.worst_looks * 2 * noise(self.rng, len(among))
            for index in np.argsort(luck, kind="stable")[:squares].tolist():
                yield Move(kind, token, int(among[index]), float(looks[index]))

    def new_sites(self, count: int) -> list[list[Move]]:
        """Candidates move together, since one alone can seldom leave its room and keep the walks even."""
        hand = self.hands["objective"]
        task, now, cost = hand.task, np.array(hand.spots, np.intp), hand.task.taste + self._nuisance("objective")
        hands = np.repeat(np.array([*now, *task.pinned], np.intp)[:, None], SITE_HANDS, axis=1)
        for token, bound in enumerate(task.bound_to):
            among = np.flatnonzero(np.isfinite(cost) & (True if bound is None else bound))
            if len(among):
                stays, where = noise(self.rng, SITE_HANDS) * len(now) / SITES_MOVED, noise(self.rng, SITE_HANDS)
                hands[token, stays < 1] = among[(where[stays < 1] * len(among)).astype(np.intp)]
        for goal, limit in self.limits["objective"]:
            hands = hands[:, goal.gaps(hands) <= limit]
        hands = np.unique(hands[:, np.diff(np.sort(task.room[hands], axis=0), axis=0).all(axis=0)], axis=1)[: len(now)]
        moved = hands != now[:, None]
        worse = np.where(moved, cost[hands] - task.taste[now, None], 0)
        # The more that move, the more there is to gain.
        luck = worse.sum(axis=0) + PLAY.worst_looks * (3 * noise(self.rng, hands.shape[1]) - moved.sum(axis=0))
        return [
            [
                Move("objective", n, int(hands[n, at]), float(worse[n, at]))
                for n in np.flatnonzero(moved[:, at]).tolist()
            ]
            for at in np.argsort(luck, kind="stable")[:count]
        ]

    def _nuisance(self, kind: MarkerKind) -> Distances:
        """What the other kinds of token add to the cost of each square."""
        others = self.floor.squares[[spot for k, each in self.hands.items() if k != kind for spot in each.placed]]
        apart = np.abs(self.hands[kind].task.squares[:, None] - others).min(axis=1, initial=np.inf)
        return np.where(apart > 0, PLAY.beside_another * (apart < 1.5), np.inf)

    def _open_to(self, kind: MarkerKind, token: int, nuisance: Distances) -> tuple[Spots, Distances]:
        """Where a token could go, and how much worse it would look there."""
        hand, table = self.hands[kind], self.tables[kind]
        home, rest = hand.spots[token], [*hand.task.pinned, *hand.spots[:token], *hand.spots[token + 1 :]]
        table.put(home, -1)
        among, cost = table.open_to(hand.task.bound_to[token]), table.cost + nuisance
        table.put(home)
        among = among[(cost[among] <= cost[home] + PLAY.worst_looks) & (among != home)]
        for goal, limit in self.limits[kind]:
            among = among[goal.gaps_with(rest, among) <= limit]
        return among, cost[among] - cost[home]
