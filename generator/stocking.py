"""Deal the tokens onto a finished floor, so that it is fair on foot and, by the estimate, in play."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from delvekit.generator.balance import TokenTask, balance
from delvekit.generator.brief import Counts
from delvekit.generator.comparing import Unfairness
from delvekit.generator.even_chances import even_out
from delvekit.generator.goals import EvenRace, EvenWalks, Goal
from delvekit.generator.names import token_names
from delvekit.generator.randomness import DeadEnd
from delvekit.generator.token_floor import Squares, TokenFloor
from delvekit.generator.token_moves import Hand
from delvekit.generator.vault import vault_tokens
from delvekit.generator.weights import TOKENS
from delvekit.layouts.measures import MEASURES, RIVAL, SLACK
from delvekit.layouts.model import NUMBERED_KINDS, Level, Marker, MarkerKind
from delvekit.rules.rulebook import load_rulebook

DEALS = 3  # of one kind, before the floor is given up
LAST_TASTE = 0.15  # how much a landmark’s looks still count in the last of them
SPREAD: dict[MarkerKind, float] = {"chest": 2.5, "encounter": 4.0}  # inches that tokens of a kind like between them
LANDMARK_SPREAD = 16.0
SQUARES_A_CHEST = 5
FEW_HIDING_PLACES = 3


class Order(Struct, frozen=True):
    """What is to be dealt."""

    counts: Counts
    scenario: str
    pinned: Sequence[Marker] = ()  # tokens that stay as they are, and count towards `counts`
    last_time: Sequence[Marker] = ()  # of an earlier night: its pieces are used again, in other places
    new_site: bool = True  # one candidate at least goes to a room that had none last time
    in_dens: bool = False  # the candidates keep to those


class Dealer:
    deals = DEALS
    insists = True  # on a fair deal
    narrow_only = False  # and on the narrow limits, even for a crowd
    proving = False  # the candidates only show that the floor could hold them, and will be taken up again

    def __init__(self, level: Level, order: Order, rng: Random, floor: TokenFloor | None = None) -> None:
        """A `floor` from an earlier deal on these walls saves working it out again."""
        self.level, self.order, self.rng = level, order, rng
        self.floor = (floor or TokenFloor(level, {marker.cells[0] for marker in order.pinned})).bare(level)
        self.hands: dict[MarkerKind, Hand] = {}
        self.widest = self.floor.rival_gap / RIVAL.narrow_limit  # gap on foot, as a part of its narrow limit
        self.spread = 0.0  # in play, once that has been estimated
        for marker in order.pinned:
            self.floor.take(marker.kind, self.floor.spots_of([marker], marker.kind))

    @property
    def is_wide(self) -> bool:
        """Whether it needs the wide limits of a crowd."""
        return self.widest > 1 + SLACK

    @property
    def unfairness(self) -> Unfairness:
        return Unfairness(self.spread, self.is_wide)

    def stocked(self, start: Mapping[MarkerKind, Hand] | None = None) -> Level:
        """The level with its tokens. With a `start`, they are that deal's, and are only evened out."""
        self.deal_on_foot(start or {})
        if self.floor.can_be_estimated and "encounter" in self.hands:
            self.spread = even_out(self.floor, self.order.scenario, self.hands, self.rng)
        return self.with_tokens()

    def deal_on_foot(self, start: Mapping[MarkerKind, Hand]) -> None:
        """The scarcest go first, since they have the fewest fair places."""
        counts = self.order.counts
        wanted: dict[MarkerKind, int] = {
            "objective": counts.candidates if load_rulebook().scenarios[self.order.scenario].candidates else 0,
            "portal": counts.portals - sum(token.kind == "portal" for token in vault_tokens(self.level)),
            "special": counts.specials,
            "encounter": counts.encounters,
            "chest": counts.chests,
        }
        for kind, count in wanted.items():
            if self.narrow_only and self.is_wide:
                raise DeadEnd("it needs the wide limits")
            if count or self.floor.spots_of(self.order.pinned, kind):
                self.hands[kind] = self._deal(kind, count, start[kind].moving if kind in start else None)
                self.floor.take(kind, self.hands[kind].moving)

    def with_tokens(self) -> Level:
        # The vault's portal is the last on the die.
        last = self.order.counts.portals
        tokens = [replace(each, number=last) if each.kind == "portal" else each for each in vault_tokens(self.level)]
        tokens += [token for kind in self.hands for token in self._markers(kind)]
        return replace(self.level, markers=(*self.level.markers, *tokens))

    def _markers(self, kind: MarkerKind) -> list[Marker]:
        pinned = [m for m in self.order.pinned if m.kind == kind and m.cells[0] in self.floor.spot_at]
        cells = sorted((self.floor.cells[spot] for spot in self.hands[kind].moving), key=lambda cell: cell[::-1])
        numbers = sorted(set(range(1, len(cells) + len(pinned) + 1)) - {marker.number for marker in pinned})
        owned = [m.name for m in self.order.last_time if m.kind == kind and m.cells[0] in self.floor.spot_at]
        names = self.rng.sample(owned, len(owned))[: len(cells)]
        names += token_names(kind, len(cells) - len(names), self.rng)
        return pinned + [
            Marker(kind, (cell,), number if kind in NUMBERED_KINDS else None, name)
            for cell, number, name in zip(cells, numbers, names, strict=False)
        ]

    def _deal(self, kind: MarkerKind, count: int, start: list[int] | None) -> Hand:
        pinned = self.floor.spots_of(self.order.pinned, kind)
        moves = count > len(pinned)
        allowed = self.squares_for(kind, count) if moves else np.zeros(len(self.floor.cells), bool)
        allowed[[*pinned, *(start or ())]] = True
        squares, deals = np.flatnonzero(allowed), []
        for whim in range(1, self.deals + 1):
            task = self.task(kind, count, allowed, whim)
            if not moves:
                return Hand(task, squares, [])
            spots = np.searchsorted(squares, start).tolist() if start else balance(task, self.rng)
            walks = [goal for goal in task.goals if isinstance(goal, EvenWalks)]
            gaps = [(goal.gap([*task.pinned, *spots]), goal.measure) for goal in walks]
            widest = max(gap / measure.narrow_limit for gap, measure in gaps)
            fair = all(gap <= measure.limit(len(self.floor.inches)) + SLACK for gap, measure in gaps)
            if fair and kind == "objective" and self.proving:
                widest = 0  # they leave no gap behind
            deals.append((not fair, widest, Hand(task, squares, spots)))
            if start or widest <= 1 + SLACK:
                break
        unfair, widest, hand = min(deals, key=lambda deal: deal[:2])
        self.widest = max(self.widest, widest)
        if unfair and self.insists:
            raise DeadEnd(f"no fair places for the {kind} tokens")
        return hand

    def squares_for(self, kind: MarkerKind, count: int) -> Squares:
        floor = self.floor
        if kind == "objective" and self.order.in_dens:
            return floor.squares_for(kind, count) & floor.in_den
        if kind == "encounter" or "encounter" in self.hands:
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
        elif kind == "objective" and not self.order.in_dens:
            goals.append(EvenRace(floor.inches[:, allowed]))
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
