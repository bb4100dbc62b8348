"""Deal the tokens onto a finished floor, so that it is fair on foot and, by the estimate, in play."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import numpy as np
from msgspec.structs import replace

from delvekit.generator.balance import TokenTask, balance
from delvekit.generator.brief import Counts
from delvekit.generator.estimate import Estimate
from delvekit.generator.goals import EvenWalks, Goal
from delvekit.generator.names import token_names
from delvekit.generator.randomness import DeadEnd
from delvekit.generator.token_floor import Squares, TokenFloor
from delvekit.generator.vault import vault_tokens
from delvekit.generator.weights import TOKENS
from delvekit.layouts.measures import MEASURES, SLACK
from delvekit.layouts.model import NUMBERED_KINDS, Level, Marker, MarkerKind
from delvekit.rules.rulebook import load_rulebook

DEALS = 3  # of one kind, before the floor is given up
LAST_TASTE = 0.15  # how much a landmark’s looks still count in the last of them
SPREAD: dict[MarkerKind, float] = {"chest": 2.5, "encounter": 4.0}  # inches that tokens of a kind like between them
LANDMARK_SPREAD = 16.0
SQUARES_A_CHEST = 5
FEW_HIDING_PLACES = 3


@dataclass(frozen=True)
class Order:
    """What is to be dealt."""

    counts: Counts
    scenario: str
    pinned: Sequence[Marker] = ()  # tokens that stay as they are, and count towards `counts`
    last_time: Sequence[Marker] = ()  # of an earlier night: its pieces are used again, in other places
    new_site: bool = True  # one candidate at least goes to a room that had none last time


class Dealer:
    deals = DEALS
    insists = True  # on a fair deal

    def __init__(self, level: Level, order: Order, rng: Random, floor: TokenFloor | None = None) -> None:
        """A `floor` from an earlier deal on these walls saves working it out again."""
        self.level, self.order, self.rng = level, order, rng
        self.floor = (floor or TokenFloor(level, {marker.cells[0] for marker in order.pinned})).bare(level)
        self.estimate = Estimate(self.floor, order.scenario)
        self.dealt: dict[MarkerKind, list[int]] = {}
        self.placed: dict[MarkerKind, list[int]] = {}  # with those that are pinned
        self.widest = 0.0  # gap on foot, as a part of its narrow limit
        for marker in order.pinned:
            self.floor.take(marker.kind, self.floor.spots_of([marker], marker.kind))

    @property
    def unfairness(self) -> float:
        """Of the finished deal: its estimated spread, and more if it needs the wide limits of a crowd."""
        spread = self.estimate.spread(self.placed)
        return spread + TOKENS.play_wide_limits if self.widest > 1 + SLACK else spread

    def stocked(self) -> Level:
        """The level with its tokens. The scarcest go first, since they have the fewest fair places."""
        counts, in_vault = self.order.counts, vault_tokens(self.level)
        wanted: dict[MarkerKind, int] = {
            "objective": counts.candidates if load_rulebook().scenarios[self.order.scenario].candidates else 0,
            "portal": counts.portals - sum(token.kind == "portal" for token in in_vault),
            "special": counts.specials,
            "encounter": counts.encounters,
            "chest": counts.chests,
        }
        for kind, count in wanted.items():
            self.dealt[kind] = self._deal(kind, count)
            self.placed[kind] = [*self.floor.spots_of(self.order.pinned, kind), *self.dealt[kind]]
            self.floor.take(kind, self.dealt[kind])
        # The vault's portal is the last on the die.
        tokens = [replace(token, number=counts.portals) if token.kind == "portal" else token for token in in_vault]
        tokens += [token for kind in wanted for token in self._markers(kind)]
        return replace(self.level, markers=(*self.level.markers, *tokens))

    def _markers(self, kind: MarkerKind) -> list[Marker]:
        pinned = [m for m in self.order.pinned if m.kind == kind and m.cells[0] in self.floor.spot_at]
        cells = sorted((self.floor.cells[spot] for spot in self.dealt[kind]), key=lambda cell: cell[::-1])
        numbers = sorted(set(range(1, len(cells) + len(pinned) + 1)) - {marker.number for marker in pinned})
        owned = [m.name for m in self.order.last_time if m.kind == kind and m.cells[0] in self.floor.spot_at]
        names = self.rng.sample(owned, len(owned))[: len(cells)]
        names += token_names(kind, len(cells) - len(names), self.rng)
        return pinned + [
            Marker(kind, (cell,), number if kind in NUMBERED_KINDS else None, name)
            for cell, number, name in zip(cells, numbers, names, strict=False)
        ]

    def _deal(self, kind: MarkerKind, count: int) -> list[int]:
        pinned = self.floor.spots_of(self.order.pinned, kind)
        if count <= len(pinned):
            return []
        allowed = self.squares_for(kind, count)
        allowed[pinned] = True
        deals = []
        for whim in range(1, self.deals + 1):
            task = self.task(kind, count, allowed, whim)
            spots = balance(task, self.rng)
            walks = [goal for goal in task.goals if isinstance(goal, EvenWalks)]
            gaps = [(goal.gap([*task.pinned, *spots]), goal.measure) for goal in walks]
            widest = max(gap / measure.narrow_limit for gap, measure in gaps)
            fair = all(gap <= measure.limit(len(self.floor.inches)) + SLACK for gap, measure in gaps)
            deals.append((not fair, widest, spots))
            if widest <= 1 + SLACK:
                break
        unfair, widest, spots = min(deals)
        self.widest = max(self.widest, widest)
        if unfair and self.insists:
            raise DeadEnd(f"no fair places for the {kind} tokens")
        return list(np.flatnonzero(allowed)[spots].tolist())

    def squares_for(self, kind: MarkerKind, count: int) -> Squares:
        floor = self.floor
        if kind == "encounter" or "encounter" in self.dealt:
            return floor.squares_for(kind, count)
        # By the stairs, a chamber may have few squares where its encounter can hide. They are saved for it.
        hiding = floor.squares_for("encounter", count)
        scarce = np.bincount(floor.room, hiding)[floor.room] <= FEW_HIDING_PLACES
        return np.asarray(floor.squares_for(kind, count) & ~(hiding & scarce & floor.in_chamber))

    def task(self, kind: MarkerKind, count: int, allowed: Squares, whim: int) -> TokenTask:
        floor, pinned = self.floor, self.floor.spots_of(self.order.pinned, kind)
        taste, room = floor.taste(kind, whim, self.rng), floor.room[allowed]
        before = self.floor.spots_of(self.order.last_time, kind)
        near = np.abs(floor.squares - floor.squares[before, None]) <= TOKENS.as_last_time_inches
        taste += TOKENS.as_last_time * (near.any(axis=0) + np.isin(range(len(taste)), before).astype(float))
        limit, bound = np.ones(len(floor.cells), int), list[Squares | None]()
        if kind == "chest":
            usual = max(1, count // max(1, len(floor.chambers)))
            limit = np.maximum(usual + 2 * whim, floor.room_size // SQUARES_A_CHEST)
        elif kind == "encounter":  # one for each chamber, and a second for some
            limit += floor.in_chamber
            bound += [room == chamber for chamber in floor.chambers if chamber not in floor.room[pinned]]
        elif kind == "objective" and before and self.order.new_site:
            bound.append(~np.isin(room, floor.room[before]))
        bound += [None] * (count - len(pinned) - len(bound))
        goals: list[Goal] = [EvenWalks(each, floor.inches[:, allowed]) for each in MEASURES if each.kind == kind]
        if last := whim == self.deals:  # it is for the limits on foot, and little else
            taste *= LAST_TASTE if kind not in SPREAD else 1
        else:
            goals += self.estimate.goals(kind, self.placed, allowed)
        return TokenTask(
            kind,
            goals,
            floor.squares[allowed],
            room,
            np.nan_to_num(taste[allowed], posinf=0),
            limit[allowed],
            TOKENS.chest_shares_room if kind == "chest" else 0.0,
            SPREAD.get(kind, LANDMARK_SPREAD),
            bound,
            np.searchsorted(np.flatnonzero(allowed), pinned).tolist(),
            thorough=last,
        )


def best_deal(level: Level, order: Order, floor: TokenFloor, rngs: Iterable[Random]) -> tuple[float, Level] | None:
    """The most even of several deals, with its `unfairness`. None if none is fair on foot."""
    deals = []
    for rng in rngs:
        with suppress(DeadEnd):
            stocked = (dealer := Dealer(level, order, rng, floor)).stocked()
            deals.append((dealer.unfairness, stocked))
            if dealer.unfairness <= TOKENS.play_enough:
                break
    return min(deals, key=lambda deal: deal[0], default=None)
