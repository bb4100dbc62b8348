"""A cheap estimate of how often each entrance wins, and the goal of evening that out. docs/fairness.md explains it.

An entrance's score is the weighted sum of its omens, and its chance goes by e to that power. With candidates there is
a score for each, and the chances are averaged.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.generator import omens
from delvekit.generator.goals import Spots
from delvekit.generator.token_floor import Squares, TokenFloor
from delvekit.generator.weights import TOKENS
from delvekit.layouts.model import Level, MarkerKind
from delvekit.layouts.routes import Distances

Dealt = Mapping[MarkerKind, Sequence[int]]  # the squares of each kind of token


class Contest(Struct, frozen=True, forbid_unknown_fields=True):
    """Winning the game, or being first at the flag or lair."""

    decided: float  # the share of games in which somebody does
    weights: dict[str, float]


@cache
def contests() -> dict[str, dict[str, Contest]]:
    """By scenario, and then as `wins` or `first`."""
    return read_template("dungeoncrawl/estimate.toml", dict[str, dict[str, Contest]])


def tokens_on(level: Level) -> tuple[TokenFloor, Dealt]:
    """A finished level, as the estimate reads it."""
    kinds: tuple[MarkerKind, ...] = ("objective", "encounter", "chest")
    markers = {kind: sorted(level.markers_of(kind), key=lambda marker: marker.number or 0) for kind in kinds}
    floor = TokenFloor(level, {marker.cells[0] for each in markers.values() for marker in each})
    return floor, {kind: floor.spots_of(each, kind) for kind, each in markers.items()}


class Estimate:
    """Arrays run over contests, sites (one, if there are none), entrances, and then squares or trials."""

    def __init__(self, floor: TokenFloor, scenario: str) -> None:
        self.floor, self.contests = floor, list(contests()[scenario].values())
        self._decided = np.array([contest.decided for contest in self.contests])
        self._of_the_floor = self._weighed(omens.OF_THE_FLOOR)[..., None]
        self._of_a_site = self._weighed(omens.OF_A_SITE)
        self._of_a_token = {kind: self._weighed(each) for kind, each in omens.OF_A_TOKEN.items()}
        met = [contest.weights.get("encounter_on_the_way", 0) for contest in self.contests]
        self._met = np.reshape(met, (-1, 1, 1, 1))

    def _weighed(self, named: Mapping[str, omens.Omen]) -> Distances:
        weights = [[contest.weights.get(name, 0) for name in named] for contest in self.contests]
        weighed: Distances = np.tensordot(weights, np.array([omen(self.floor) for omen in named.values()]), 1)
        return np.expand_dims(weighed, 1)

    def _effects(self, kind: MarkerKind, sites: Sequence[int]) -> Distances:
        """What one token adds to the scores, on each square."""
        if kind != "encounter" or not sites:
            return self._of_a_token[kind]
        return np.asarray(self._of_a_token[kind] + self._met * omens.on_the_way(self.floor, sites))

    def _scores(self, dealt: Dealt) -> Distances:
        sites = list(dealt.get("objective", ()))
        scores = self._of_the_floor + (self._of_a_site[..., sites].swapaxes(1, 3) if sites else 0)
        for kind in omens.OF_A_TOKEN:
            if spots := list(dealt.get(kind, ())):
                scores = scores + self._effects(kind, sites)[..., spots].sum(axis=-1, keepdims=True)
        return np.asarray(scores)

    def shares(self, dealt: Dealt) -> Distances:
        """A row for each contest, with each entrance's share of all games."""
        return np.asarray(_chances(self._scores(dealt)).mean(axis=1)[..., 0] * self._decided[:, None])

    def spread(self, dealt: Dealt) -> float:
        return float(np.ptp(self.shares(dealt), axis=1).max())

    def goals(self, kind: MarkerKind, dealt: Dealt, allowed: Squares) -> list["EvenSites | EvenChances"]:
        """For the next kind of token, which may go on the allowed squares."""
        if kind == "objective":
            # The other tokens are yet to come, and will even out what the floor itself is worth.
            chances = _chances(self._of_a_site[..., allowed] + self._met * self._chambers(allowed))
            return [EvenSites(self._decided, chances[:, 0])]
        if kind not in omens.OF_A_TOKEN:
            return []
        effects = self._effects(kind, list(dealt.get("objective", ())))
        # Containers are many and count for little, so they help where they can, and are not moved for that alone.
        aim = TOKENS.play_aim if kind == "encounter" else 1
        return [EvenChances(self._decided, self._scores(dealt), effects[..., allowed], aim)]

    def _chambers(self, allowed: Squares) -> Distances:
        """About how many encounters lie on the way to each square."""
        return np.asarray(self.floor.doorless[:, allowed] / omens.INCHES_AN_ENCOUNTER)


def _chances(scores: Distances) -> Distances:
    pull = np.exp(scores - scores.max(axis=-2, keepdims=True))
    return np.asarray(pull / pull.sum(axis=-2, keepdims=True))


def _cost(shares: Distances, decided: Distances) -> Distances:
    """From each contest's shares. Every entrance's straying counts, so that one of two equal laggards is helped."""
    strays = np.abs(shares - 1 / shares.shape[1]).mean(axis=1) + np.ptp(shares, axis=1) / 2
    return np.asarray(TOKENS.play_spread * (decided @ strays))


def _is_even(shares: Distances, decided: Distances, aim: float) -> bool:
    return bool((decided * np.ptp(shares, axis=1)[:, 0]).max() <= aim)


@dataclass(frozen=True)
class EvenChances:
    """The goal for a kind of token whose omens add up."""

    decided: Distances
    scores: Distances  # without any token of this kind
    effects: Distances
    aim: float

    def _shares(self, added: Distances) -> Distances:
        return np.asarray(_chances(self.scores + added).mean(axis=1))

    def cost(self, hands: Spots) -> Distances:
        return _cost(self._shares(self.effects[..., hands].sum(axis=-2)), self.decided)

    def cost_with(self, rest: list[int], among: Spots) -> Distances:
        added = self.effects[..., rest].sum(axis=-1, keepdims=True) + self.effects.take(among, axis=-1)
        return _cost(self._shares(added), self.decided)

    def met(self, spots: list[int]) -> bool:
        return _is_even(self._shares(self.effects[..., spots].sum(axis=-1, keepdims=True)), self.decided, self.aim)


@dataclass(frozen=True)
class EvenSites:
    """The goal for the candidates: over all of them, each entrance is as likely to be first, and to win."""

    decided: Distances
    chances: Distances  # by contest, entrance and square, with the prize there

    def cost(self, hands: Spots) -> Distances:
        return _cost(self.chances.take(hands, axis=-1).mean(axis=-2), self.decided)

    def cost_with(self, rest: list[int], among: Spots) -> Distances:
        total = self.chances[..., rest].sum(axis=-1, keepdims=True) + self.chances.take(among, axis=-1)
        return _cost(total / (len(rest) + 1), self.decided)

    def met(self, spots: list[int]) -> bool:
        return _is_even(self.chances[..., spots].mean(axis=-1, keepdims=True), self.decided, TOKENS.play_aim)
