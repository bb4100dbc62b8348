"""Move some tokens of a deal that is fair on foot, until by the estimate every entrance has the same chances."""

import math
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from delvekit.generator import estimate
from delvekit.generator.goals import Spots
from delvekit.generator.token_floor import TokenFloor
from delvekit.generator.token_moves import Hand, Move, Movers
from delvekit.generator.weights import PLAY
from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import Distances
from delvekit.rules import effects as fx
from delvekit.rules.rulebook import load_rulebook

ROUNDS = 4
SITE_ROUNDS = 3  # the first so many begin by moving the candidates
SITE_TRIALS = 24
# In each round: how many tokens of a kind are picked up, and on how many squares each is tried.
TRIED: dict[MarkerKind, tuple[int, int]] = {"encounter": (12, 3), "chest": (8, 1)}
MOST_MOVES = 5  # in a round; the more there are, the less they add up as guessed
DEVIATIONS_A_SPREAD = 2.4  # between the best and the worst of four entrances, on average


def even_out(floor: TokenFloor, scenario: str, hands: Mapping[MarkerKind, Hand], rng: Random) -> float:
    """Changes the hands, and gives the spread that is left."""
    search = _Search(floor, scenario, hands, rng)
    for number in range(ROUNDS):
        if not search.is_even and "objective" in hands and number < SITE_ROUNDS:
            search.keep_the_best(search.movers.new_sites(SITE_TRIALS))
        if not search.is_even:
            search.keep_the_best(search.chains())
    return search.spread


def _cost(forecast: estimate.Forecast) -> Distances:
    """For each deal: how far the entrances are likely to stray from even, in squared points, and how deadly it is."""
    strays = 100 * (forecast.chances - forecast.chances.mean(axis=2, keepdims=True))
    # A run is a temper or a site, and counts a little by itself.
    squares = strays.mean(axis=1) ** 2 + PLAY.one_run * (strays**2).mean(axis=1) + PLAY.doubt * forecast.doubt
    return np.asarray(squares.sum(axis=(1, 2)) + PLAY.peril * forecast.peril.sum(axis=1))


def _looks(moves: Sequence[Move]) -> float:
    return sum(PLAY.looks * move.looks + PLAY.a_move for move in moves)


class _Search:
    def __init__(self, floor: TokenFloor, scenario: str, hands: Mapping[MarkerKind, Hand], rng: Random) -> None:
        self.floor, self.scenario, self.hands, self.movers = floor, scenario, hands, Movers(floor, hands, rng)
        loots = isinstance(load_rulebook().scenarios[scenario].effect, fx.MostGold | fx.KillEvil)
        self.kinds = [kind for kind in TRIED if kind in hands and (loots or kind != "chest")]
        self.now = self._forecast([[]])

    @property
    def spread(self) -> float:
        """What another floor might mend: the spread that the estimate sees, and what it misses if parties die early."""
        seen = self.now.chances[0].mean(axis=0).var(axis=0).max()
        unseen = PLAY.error_of_peril * max(0, self.now.peril.mean() - PLAY.usual_peril) / 100**2
        return DEVIATIONS_A_SPREAD * math.sqrt(seen + unseen)

    @property
    def is_even(self) -> bool:
        return bool(self.now.spreads[0] <= PLAY.aim)

    def keep_the_best(self, trials: Sequence[Sequence[Move]]) -> None:
        if trials:
            forecast = self._forecast(trials)
            costs = _cost(forecast) + list(map(_looks, trials))
            if costs[best := int(costs.argmin())] < _cost(self.now)[0]:
                self.now = estimate.Forecast(*(each[best : best + 1] for each in forecast))
                for move in trials[best]:
                    self.movers.make(move)

    def chains(self) -> list[list[Move]]:
        """Ever longer lists of moves, each the best next one if what single moves change simply added up."""
        if not (moves := [move for kind in self.kinds for move in self.movers.single_moves(kind, *TRIED[kind])]):
            return []
        alone, guess = self._forecast([[move] for move in moves]), self.now
        changes = [each - before for each, before in zip(alone, self.now, strict=True)]
        costs, chain, undoing = np.array([_looks([move]) for move in moves]), list[Move](), []
        while len(chain) < MOST_MOVES:
            after = estimate.Forecast(*(before + change for before, change in zip(guess, changes, strict=True)))
            totals = _cost(after) + costs
            if totals[best := int(totals.argmin())] >= _cost(guess)[0]:
                break
            move, costs[best] = moves[best], np.inf
            if self.movers.is_open(move):
                chain.append(move)
                undoing.append(self.movers.make(move))
                guess = estimate.Forecast(*(each[best : best + 1] for each in after))
                costs[[(other.kind, other.token) == (move.kind, move.token) for other in moves]] = np.inf
        for move in reversed(undoing):
            self.movers.make(move)
        return [chain[: length + 1] for length in range(len(chain))]

    def _forecast(self, trials: Sequence[Sequence[Move]]) -> estimate.Forecast:
        """After each list of moves."""
        deals: dict[MarkerKind, Spots] = {}
        for kind in estimate.KINDS:
            placed = self.hands[kind].placed if kind in self.hands else []
            deals[kind] = np.tile(np.array(placed, np.intp), (len(trials), 1))
        for row, moves in enumerate(trials):
            for move in moves:
                deals[move.kind][row, move.token] = self.hands[move.kind].allowed[move.to]
        columns = np.array(self.floor.columns)
        return estimate.forecast(self.floor.survey(), self.scenario, {k: columns[each] for k, each in deals.items()})
