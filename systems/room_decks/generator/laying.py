"""Lay the sections in the order dealt, each behind a door, as a game master would."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from random import Random

from delvekit.generator.plan import Site
from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.grid import SIDES, bounds
from delvekit.layouts.model import Table
from delvekit.layouts.routes import DOOR_COST
from delvekit.systems.room_decks.floors import Bounds, beyond, nearest_side, on_own_side, rim
from delvekit.systems.room_decks.generator.meeting import meetings
from delvekit.systems.room_decks.generator.wings import (
    SIDE_DOOR,
    Laid,
    SectionDoor,
    Wing,
    around,
    forms,
    porch,
    side_at,
    start_wing,
)
from delvekit.systems.room_decks.rules.cards import DeckCard
from delvekit.systems.room_decks.rules.dealing import SEATS, doors_due

_MEETINGS_TRIED = 12
_KEEPING_UP = 0.4  # for each inch that a wing has come
_FACING_IN = 15.0
_INSISTENCE = 9.0  # for each door of depth: enough to outweigh chance


def lay(cards: Sequence[DeckCard], parties: int, table: Table, rng: Random, *, cunning: bool = False) -> Wing:
    """One wing with every section in it and no door left shut. Raises DeadEnd if a card finds no place.

    A `cunning` game master strings every card that leads on along one way, and puts the rest aside.
    """
    layer = _Layer(cards, table, rng, cunning)
    wings = [start_wing(n, side, competitive=parties > 1) for n, side in enumerate(SEATS[parties], 1)]
    goal = [card.kind for card in cards].index("objective room")
    for turn in range(len(cards)):
        # Rivals who met any sooner or later than at the objective room would have no race.
        wings = (layer.meet if turn == goal and parties > 1 else layer.play)(turn, wings)
    (wing,) = wings
    if wing.shut:
        raise DeadEnd("the deck ran out too soon")
    stairs = [laid.cells for laid in sorted(wing.sections, key=lambda laid: -laid.turn) if laid.is_stairs]
    if not all(on_own_side(cells, side, wing.floor) for cells, side in zip(stairs, SEATS[parties], strict=True)):
        raise DeadEnd("a start is hemmed in")
    return wing


def _progress(wing: Wing, x: int, y: int) -> int:
    """How far a point or a step is in the direction that a wing should grow: away from its stairs."""
    return -sum(x * SIDES[side][0] + y * SIDES[side][1] for side in wing.stairs)


def _reach(wing: Wing) -> float:
    """About how far it is from a wing's stairs to its furthest shut door."""
    x, y, _, _ = next(iter(wing.stairs.values()))
    return max(abs(door.site.x - x) + abs(door.site.y - y) + DOOR_COST * door.depth for door in wing.shut)


def _waste(card: DeckCard, wing: Wing, door: SectionDoor, spare: bool) -> float:
    """What a card behind this door costs a wing that has yet to meet its rivals in the middle."""
    foremost = max(wing.shut, key=lambda each: _progress(wing, *each.site.facing[:2]))
    # A wing that grows sideways crowds its neighbours' stairs off their sides.
    sideways = not _progress(wing, *door.site[2:])
    # Its last door is for the meeting, unless the card will give it another.
    last = len(wing.shut) == 1 and not (card.doors and spare)
    waste = 20.0 if last else 0.0
    if door is foremost and not card.doors:
        waste += 4
    if sideways:
        waste += 3 * door.depth + (6 if card.form == "straight" else 0)
    # Each wing comes to a wall of its own, which is likeliest if each keeps a door that faces the middle.
    facing_in = [each for each in wing.shut if _progress(wing, *each.site[2:]) > 0]
    if not facing_in and card.doors and spare and card.form != "straight":
        waste -= _FACING_IN
    if facing_in == [door] and not (card.doors and spare and card.form not in ("corner", "tee")):
        waste += _FACING_IN
    return waste


class _Layer:
    def __init__(self, cards: Sequence[DeckCard], table: Table, rng: Random, cunning: bool) -> None:
        self.cards, self.table, self.rng, self.cunning = cards, table, rng, cunning

    def play(self, turn: int, wings: list[Wing]) -> list[Wing]:
        """The wings with one more section."""
        for wing, door in self._doors(turn, wings):
            others = [other for other in wings if other is not wing]
            for laid, grown in self._places(turn, wing, door):
                if done := self._with_doors(laid, grown, others, door.depth + 1):
                    return [*others, done]
        raise DeadEnd("a card fits behind no door")

    def meet(self, turn: int, wings: list[Wing]) -> list[Wing]:
        """One wing, in which this card's room joins them all."""
        ways = product(*({side_at(door.site) for door in wing.shut} for wing in wings))
        if not any(len(set(sides)) == len(wings) for sides in ways):
            raise DeadEnd("two wings need the same wall")
        for form in forms(self.cards[turn]):
            room = Laid(turn, form, 0, 0)
            for whole in islice(meetings(room, wings, self.table), _MEETINGS_TRIED):
                if self._fits(whole.box, whole) and (done := self._with_doors(room, whole, [], 0)):
                    return [done]
        raise DeadEnd("the rivals cannot meet")

    def _doors(self, turn: int, wings: list[Wing]) -> list[tuple[Wing, SectionDoor]]:
        """The shut doors to try for a card, best first.

        Cards that lead on go deep, so that the objective lies far in.
        """
        card, shut = self.cards[turn], [(wing, door) for wing in wings for door in wing.shut]
        spare = len(shut) < len(self.cards) - turn + len(wings) - 1  # there are cards for more doors than are shut
        depth = -9.0 if card.kind == "objective room" else -0.3 if card.doors and spare else 0.6
        if self.cunning:
            depth = math.copysign(_INSISTENCE, depth)

        reaches = {id(wing): _reach(wing) for wing in wings if wing.shut and len(wings) > 1}

        def reluctance(at: tuple[Wing, SectionDoor]) -> float:
            wing, door = at
            waste = _waste(card, wing, door, spare) if len(wings) > 1 else 0
            # Rivals' wings grow in turn, and the one that has come least far gets the card that leads on.
            ahead = _KEEPING_UP * reaches.get(id(wing), 0) * (1 if depth < 0 else -0.5)
            return 2 * len(wing.sections) + ahead + depth * door.depth + waste + 2.5 * self.rng.random()

        return sorted(shut, key=reluctance)

    def _places(self, turn: int, wing: Wing, door: SectionDoor) -> Iterator[tuple[Laid, Wing]]:
        """Each way to lay the section behind a door, the snuggest first."""
        way_in, spots = door.site.facing, []
        for form in forms(self.cards[turn]):
            for site, cost in form.sites.items():
                if site[2:] == way_in[2:] and cost < SIDE_DOOR:
                    laid = Laid(turn, form, way_in.x - site.x, way_in.y - site.y)
                    box = around(wing.box, (laid.x, laid.y, laid.x + form.shape.width, laid.y + form.shape.height))
                    if self._fits(box, wing) and wing.floor.keys().isdisjoint(laid.cells):
                        spread = box[2] - box[0] + box[3] - box[1]
                        spots.append((0.5 * cost + 0.25 * spread + 1.5 * self.rng.random(), laid, box))
        for _, laid, box in sorted(spots, key=lambda spot: spot[0]):
            # Another shut door may happen to open on to it too, which makes a loop.
            opened_from = [other for other in wing.shut if other.site.facing in laid.sites]
            shut = tuple(other for other in wing.shut if other not in opened_from)
            one_a_wall = len({side_at(other.site) for other in opened_from}) == len(opened_from)
            apart = len({other.owner for other in opened_from}) == len(opened_from)
            if one_a_wall and apart and all(porch(other.site).isdisjoint(laid.cells) for other in shut):
                floor = wing.floor | dict.fromkeys(laid.cells, turn)
                yield laid, Wing((*wing.sections, laid), floor, box, wing.stairs, shut, (*wing.opened, *opened_from))

    def _fits(self, box: Bounds, wing: Wing) -> bool:
        """Whether a floor within this box is small enough, and leaves every flight of stairs on its own side."""
        if box[2] - box[0] > self.table.width or box[3] - box[1] > self.table.height:
            return False
        if len(wing.stairs) > 2:
            return all(nearest_side(stairs, side, box) for side, stairs in wing.stairs.items())
        return all(rim(box, side) == rim(stairs, side) for side, stairs in wing.stairs.items())

    def _is_clear(self, site: Site, wing: Wing) -> bool:
        return wing.floor.keys().isdisjoint(porch(site)) and self._holds(wing, bounds(porch(site)))

    def _holds(self, wing: Wing, box: Bounds) -> bool:
        return self._fits(around(wing.box, box), wing)

    def _with_doors(self, laid: Laid, wing: Wing, others: list[Wing], depth: int) -> Wing | None:
        """The wing with the doors that the new section's card gives, if its walls can take them."""
        card, used = self.cards[laid.turn], wing.walls_with_doors(laid.turn)
        to_come = len(self.cards) - laid.turn - 1 + len(others)
        spare = to_come - sum(len(each.shut) for each in (wing, *others))
        due = doors_due(card, len(used), spare, stuck=to_come > 0 and not wing.shut)
        if not due:
            return wing
        ranks = {side: self._rank(laid, wing, side, bool(others)) for side in range(4) if side not in used}
        for side in sorted(ranks, key=ranks.__getitem__):
            sites = [site for site in laid.sites if side_at(site) == side]
            sites.sort(key=lambda site: laid.sites[site] + self.rng.random())
            taken = frozenset().union(*(porch(door.site) for door in wing.shut))
            if site := next((s for s in sites if self._is_clear(s, wing) and taken.isdisjoint(porch(s))), None):
                wing = replace(wing, shut=(*wing.shut, SectionDoor(site, laid.turn, depth)))
            elif site := next((s for s in sites if self._leads_back(s, laid, wing)), None):
                wing = replace(wing, opened=(*wing.opened, SectionDoor(site, laid.turn, depth)))
            elif sites and not ranks[side][0]:
                return None  # no lesser wall may have this one's door
            due -= bool(site)
            if not due:
                return wing if wing.shut or not to_come else None
        return None

    def _rank(self, laid: Laid, wing: Wing, side: int, apart: bool) -> tuple[bool, float]:
        """Which walls get doors first: a room's unexplored sides, or a passage's ends. Rivals make for the middle."""
        if self.cards[laid.turn].is_room:
            strip = beyond(bounds(laid.cells), side)
            first = wing.floor.keys().isdisjoint(strip) and self._holds(wing, bounds(strip))
        else:
            first = any(side_at(site) == side and cost < SIDE_DOOR for site, cost in laid.sites.items())
        return not first, self.rng.random() - _progress(wing, *SIDES[side]) * (1.0 if apart else 0.2)

    def _leads_back(self, site: Site, laid: Laid, wing: Wing) -> bool:
        """Whether a door here would open on to a doorless wall of an earlier section, not already its neighbour."""
        back = site.facing
        other = next((each for each in wing.sections if each.turn == wing.floor.get((back.x, back.y))), None)
        if not other or back not in other.sites or side_at(back) in wing.walls_with_doors(other.turn):
            return False
        pairs = ({door.owner, wing.floor[door.site.facing[:2]]} for door in wing.opened)
        return {laid.turn, other.turn} not in pairs
