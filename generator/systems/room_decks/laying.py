"""Lay the sections in the order dealt, each behind a door, as a game master would."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from delvekit.generator.chance import DeadEnd
from delvekit.generator.plan import Site
from delvekit.generator.systems.room_decks.wings import (
    SIDE_DOOR,
    Door,
    Laid,
    Wing,
    around,
    fits,
    forms,
    porch,
    side_at,
    start_wing,
)
from delvekit.layouts.grid import SIDES, bounds
from delvekit.layouts.model import Table
from delvekit.layouts.systems.room_decks.floors import Box, beyond
from delvekit.rules.room_decks.cards import Card
from delvekit.rules.room_decks.dealing import SEATS, doors_due


def lay(cards: Sequence[Card], parties: int, table: Table, rng: Random) -> Wing:
    """One wing with every section in it and no door left shut. Raises DeadEnd if a card finds no place."""
    layer = _Layer(cards, table, rng)
    wings = [start_wing(n, side, competitive=parties > 1) for n, side in enumerate(SEATS[parties], 1)]
    goal = [card.kind for card in cards].index("objective room")
    # Rivals meet at the objective room, or shortly before it.
    meetings = [goal - rng.choice((0, 0, 0, 1, 2, 3)) for _ in wings[1:]]
    for turn in range(len(cards)):
        wings = layer.play(turn, wings, sum(when <= turn for when in meetings) - (parties - len(wings)))
    if len(wings) > 1 or wings[0].shut:
        raise DeadEnd("the deck ran out too soon")
    return wings[0]


class _Layer:
    def __init__(self, cards: Sequence[Card], table: Table, rng: Random) -> None:
        self.cards, self.table, self.rng = cards, table, rng

    def play(self, turn: int, wings: list[Wing], meetings: int) -> list[Wing]:
        """The wings with one more section, which joins up to `meetings` other wings to its own."""
        best: list[Wing] | None = None
        for wing, door in self._doors(turn, wings):
            for laid, grown in self._places(turn, wing, door):
                others = [other for other in wings if other is not wing]
                for _ in range(meetings):
                    grown, others = self._met(laid, grown, others)
                if best and len(others) + 1 >= len(best):
                    continue
                if done := self._with_doors(laid, grown, others, door.depth + 1):
                    best = [*others, done]
                    if len(wings) - len(best) >= meetings:
                        return best
        if not best:
            raise DeadEnd("a card fits behind no door")
        return best

    def _doors(self, turn: int, wings: list[Wing]) -> list[tuple[Wing, Door]]:
        """Parties take turns. Cards that lead on go deep, and dead ends shallow, so that the objective lies far in."""
        card, shut = self.cards[turn], [(wing, door) for wing in wings for door in wing.shut]
        leads_on = card.doors and len(shut) < len(self.cards) - turn + len(wings) - 1
        lean = -9.0 if card.kind == "objective room" else -0.3 if leads_on else 0.6
        return sorted(shut, key=lambda at: 2 * len(at[0].sections) + lean * at[1].depth + 2.5 * self.rng.random())

    def _places(self, turn: int, wing: Wing, door: Door) -> Iterator[tuple[Laid, Wing]]:
        """Each way to lay the section behind a door, the snuggest first."""
        way_in, spots = door.site.facing, []
        for form in forms(self.cards[turn]):
            for site, cost in form.sites.items():
                if site[2:] == way_in[2:] and cost < SIDE_DOOR:
                    laid = Laid(turn, form, way_in.x - site.x, way_in.y - site.y)
                    box = around(wing.box, (laid.x, laid.y, laid.x + form.shape.width, laid.y + form.shape.height))
                    if fits(box, wing.edges, self.table) and wing.floor.keys().isdisjoint(laid.cells):
                        spread = box[2] - box[0] + box[3] - box[1]
                        spots.append((0.5 * cost + 0.25 * spread + 1.5 * self.rng.random(), laid, box))
        for _, laid, box in sorted(spots, key=lambda spot: spot[0]):
            # Another shut door may happen to open on to it too, which makes a loop.
            ways_in = [other for other in wing.shut if other.site.facing in laid.sites]
            shut = tuple(other for other in wing.shut if other not in ways_in)
            one_a_wall = len({side_at(other.site) for other in ways_in}) == len(ways_in)
            apart = len({other.owner for other in ways_in}) == len(ways_in)
            if one_a_wall and apart and all(porch(other.site).isdisjoint(laid.cells) for other in shut):
                floor = wing.floor | dict.fromkeys(laid.cells, turn)
                yield laid, Wing((*wing.sections, laid), floor, box, wing.edges, shut, (*wing.opened, *ways_in))

    def _met(self, laid: Laid, wing: Wing, others: list[Wing]) -> tuple[Wing, list[Wing]]:
        """The wing with one of the others slid up to a free wall of the new section, if any will go."""
        used = wing.walls_with_doors(laid.turn)
        sites = sorted((site for site in laid.sites if side_at(site) not in used), key=laid.sites.__getitem__)
        doors = sorted(((other, door) for other in others for door in other.shut), key=lambda at: -at[1].depth)
        for (other, door), site in product(doors, sites):
            if (way_in := door.site.facing)[2:] != site[2:]:
                continue
            x, y = site.x - way_in.x, site.y - way_in.y
            box = around(wing.box, (other.box[0] + x, other.box[1] + y, other.box[2] + x, other.box[3] + y))
            edges = wing.edges | other.moved_edges(x, y)
            if not fits(box, edges, self.table) or any((u + x, v + y) in wing.floor for u, v in other.floor):
                continue
            near = other.moved(x, y)
            joint = near.shut[other.shut.index(door)]
            shut = (*wing.shut, *(each for each in near.shut if each is not joint))
            opened = (*wing.opened, *near.opened, joint)
            both = Wing((*wing.sections, *near.sections), wing.floor | near.floor, box, edges, shut, opened)
            if all(self._is_clear(each.site, both) for each in shut):
                return both, [each for each in others if each is not other]
        return wing, others

    def _is_clear(self, site: Site, wing: Wing) -> bool:
        return wing.floor.keys().isdisjoint(porch(site)) and self._holds(wing, bounds(porch(site)))

    def _holds(self, wing: Wing, box: Box) -> bool:
        return fits(around(wing.box, box), wing.edges, self.table)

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
                wing = replace(wing, shut=(*wing.shut, Door(site, laid.turn, depth)))
            elif site := next((s for s in sites if self._leads_back(s, laid, wing)), None):
                wing = replace(wing, opened=(*wing.opened, Door(site, laid.turn, depth)))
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
        outward = sum(SIDES[side][axis] * SIDES[edge][axis] for edge in wing.edges for axis in (0, 1))
        return not first, self.rng.random() + outward * (0.8 if apart else 0.2)

    def _leads_back(self, site: Site, laid: Laid, wing: Wing) -> bool:
        """Whether a door here would open on to a doorless wall of an earlier section, not already its neighbour."""
        back = site.facing
        other = next((each for each in wing.sections if each.turn == wing.floor.get((back.x, back.y))), None)
        if not other or back not in other.sites or side_at(back) in wing.walls_with_doors(other.turn):
            return False
        pairs = ({door.owner, wing.floor[door.site.facing[:2]]} for door in wing.opened)
        return {laid.turn, other.turn} not in pairs
