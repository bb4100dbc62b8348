"""Choose which doorways have doors. A door adds to a walk, so doors go where they make the entrances' walks alike."""

import math
from collections.abc import Collection, Sequence
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from delvekit.generator import prospects
from delvekit.generator.dens import dens_of
from delvekit.generator.prospects import Needs
from delvekit.generator.purposes import places
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.weights import DOORS, TOKENS
from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.measures import RIVAL
from delvekit.layouts.model import Level, Link, Space
from delvekit.layouts.openings import CANDIDATE_DEPTH, depths
from delvekit.layouts.routes import DOOR_COST, Distances, Routes

SHORT_CORRIDOR = 12  # squares; with two doors it would be a cupboard
TRIES, KEPT, ROUNDS = 40, 6, 5  # sets of doors in each round, and those that the next round varies
SITE_SQUARES, SITE_HANDS = 48, 80
PORTAL_SQUARES = 150
ROUGH = 0.5  # inches: walks here run from doorway to doorway, and may be out by so much

Hung = NDArray[np.bool_]  # a row for each link, and a column for each trial


class DoorChoices:
    """The links that may have a door, and how much each wants one."""

    def __init__(self, level: Level, held: Collection[Link] = ()) -> None:
        space_at = {cell: space for space in level.spaces for cell in space.cells}
        ends = [[space_at[cell] for cell in link.edges[0]] for link in level.links]
        # The stairs stay open, and so does a passage at their foot.
        stairs = {b.id for pair in ends for a, b in (pair, pair[::-1]) if a.kind == "entry" and b.kind != "chamber"}
        self.free = [
            number
            for number, (link, pair) in enumerate(zip(level.links, ends, strict=True))
            if link not in held and not any(space.kind == "entry" or space.id in stairs for space in pair)
        ]
        self.held = [number for number, link in enumerate(level.links) if link in held and link.kind != "open"]
        self.need = np.array([_need(*pair) for pair in ends])
        self.cupboards = [
            [space.id for space in pair if space.kind == "corridor" and len(space.cells) <= SHORT_CORRIDOR]
            for pair in ends
        ]

    def some(self, wanted: int, rng: Random, start: Sequence[int] = (), but: int | None = None) -> list[int]:
        """Those of `start`, and more at random up to the number wanted."""
        hung = [*self.held, *(number for number in start if number not in self.held)]
        shut = {name for number in hung for name in self.cupboards[number]}
        keenness = self.need[self.free] + noise(rng, len(self.free))
        for index in np.argsort(-keenness, kind="stable").tolist():
            if len(hung) >= wanted:
                break
            if (number := self.free[index]) not in hung and number != but and shut.isdisjoint(self.cupboards[number]):
                hung.append(number)
                shut.update(self.cupboards[number])
        return hung


def _need(a: Space, b: Space) -> float:
    if a.kind == b.kind == "corridor":
        return DOORS.gallery
    need = DOORS.shared_wall if a.kind == b.kind else 0.0
    return need + DOORS.cave_mouth if _is_cave(a) or _is_cave(b) else need


def _is_cave(space: Space) -> bool:
    purpose = places().purposes.get(space.purpose)
    return bool(purpose and purpose.forms == ["cave"])


def hang_doors(level: Level, needs: Needs, wanted: int, rng: Random, held: Collection[Link] = ()) -> Level:
    """The level with about so many doors, and at least one to two chambers. Links in `held` stay as they are."""
    if needs.dens:
        level, shut = _with_dens_shut(level)
        held = [*held, *shut]
    choices, walks = DoorChoices(level, held), _Walks(level, needs, rng)
    least = math.ceil(sum(space.kind == "chamber" for space in level.spaces) / 2)

    def varied(hung: list[int]) -> list[int]:
        """With one door moved."""
        gone = rng.choice(hung)
        return choices.some(wanted, rng, [number for number in hung if number != gone], but=gone)

    wanted = max(wanted, least)
    tries = [choices.some(wanted, rng) for _ in range(TRIES)]
    for round_ in range(ROUNDS + 1):
        if not (tries := [hung for hung in tries if len(hung) >= least]):
            raise DeadEnd("too few doors")
        table = np.zeros((len(level.links), len(tries)), bool)
        for column, hung in enumerate(tries):
            table[hung, column] = True
        costs, faults = walks.judge(table)
        order = np.argsort(costs - choices.need @ table, kind="stable").tolist()
        tries = [tries[index] for index in order[:KEPT]]
        if round_ < ROUNDS:
            tries += [varied(tries[index % len(tries)]) for index in range(TRIES - len(tries))]
    if faults[order[0]]:
        raise DeadEnd("no doors even out the rivals")
    links = (
        link if link in held else replace(link, kind="door" if number in tries[0] else "open")
        for number, link in enumerate(level.links)
    )
    return replace(level, links=tuple(links))


def _with_dens_shut(level: Level) -> tuple[Level, list[Link]]:
    """The level with a door to each den, and those doors."""
    dens = dens_of(level)
    cells = {cell for space in level.spaces if space.id in dens for cell in space.cells}
    shut = {link: replace(link, kind="door") for link in level.links if cells.intersection(link.edges[0])}
    return replace(level, links=tuple(shut.get(link, link) for link in level.links)), list(shut.values())


class _Walks:
    """Walks from doorway to doorway, for many sets of doors at once."""

    def __init__(self, level: Level, needs: Needs, rng: Random) -> None:
        routes, tops = Routes(replace(level, links=())), [marker.cells for marker in entrances_of(level)]
        sides = [[cell for between in link.edges for cell in between] for link in level.links]
        within = routes.walks(sides)  # from each doorway, over the two spaces that it joins

        def squares(cells: Collection[tuple[int, int]]) -> list[int]:
            return [routes.index[cell] for cell in cells if cell in routes.index]

        chambers = [space for space in level.spaces if space.kind == "chamber" and not space.sealed]
        self.doorways = _Legs(np.array([within[:, squares(cells)].min(axis=1) for cells in sides]))
        self.chambers = _Legs(np.array([within[:, squares(space.cells)].mean(axis=1) for space in chambers]))
        climbs = np.array([within[:, squares(cells)].min(axis=1) for cells in tops])
        self.tops, self.first_legs = _Legs(climbs), climbs.T[:, :, None]

        # Tokens keep out of doorways, and off the stairs.
        depth, usable = depths(level), within.min(axis=0) > 0
        usable &= np.isfinite(depth) & (depth > 0)
        self.needs = needs
        self.doorless = self.chambers.after(self._to_doorways(np.zeros((len(sides), 1), bool)))
        self.sites = self.portals = None
        if needs.candidates:
            suits = usable & (depth >= CANDIDATE_DEPTH)
            if needs.dens:
                suits &= np.isin([routes.space_at[cell].id for cell in routes.cells], list(dens_of(level)))
            deep = _sample(np.flatnonzero(suits), SITE_SQUARES, rng)
            spaces = [routes.space_at[routes.cells[square]] for square in deep]
            self.site_hands = _hands([space.id for space in spaces], needs.candidates, rng)
            in_corridor = np.array([space.kind == "corridor" for space in spaces])[self.site_hands].sum(axis=0)
            self.sites, self.hand_taste = _Legs(within[:, deep].T), TOKENS.landmark_in_corridor * in_corridor[:, None]
        if needs.shared_portals:
            anywhere = _sample(np.flatnonzero(usable), PORTAL_SQUARES, rng)
            self.portal_hands = prospects.portal_hands(len(anywhere), needs.shared_portals, rng)
            self.portals = _Legs(within[:, anywhere].T)

    def judge(self, hung: Hung) -> tuple[Distances, Distances]:
        """The cost of each set of doors, and the inches by which its rivals would be unfair."""
        inches = self._to_doorways(hung)
        apart, to_chamber = self.tops.after(inches), self.chambers.after(inches)
        apart[np.diag_indices(len(apart))] = np.inf
        cost = prospects.floor_cost(apart, to_chamber, prospects.home_walk(to_chamber, len(apart)), self.needs)
        cost += prospects.doors_cost(to_chamber, self.doorless)
        if self.sites:
            by_hand = prospects.sites_cost(self.sites.after(inches)[self.site_hands].swapaxes(1, 2))
            cost += (by_hand + self.hand_taste).min(axis=0)
        if self.portals:
            cost += prospects.portals_cost(self.portals.after(inches)[self.portal_hands].min(axis=0))
        return cost, prospects.rivals_fault(apart, RIVAL.limit(len(apart)) + ROUGH)

    def _to_doorways(self, hung: Hung) -> Distances:
        crossing = (1 + DOOR_COST * hung)[:, None]
        inches, before = self.first_legs + crossing, None
        while before is None or not np.array_equal(before, inches):
            before, inches = inches, np.minimum(inches, self.doorways.after(inches) + crossing)
        return np.asarray(inches)


class _Legs:
    """The last leg of a walk to each of some places: from any doorway of the space that it is in."""

    def __init__(self, inches: Distances) -> None:
        most = np.isfinite(inches).sum(axis=1).max()
        self.doorways = np.argsort(inches, axis=1, kind="stable")[:, :most].T
        self.inches = np.take_along_axis(inches.T, self.doorways, axis=0)[:, :, None, None]

    def after(self, to_doorway: Distances) -> Distances:
        return np.asarray((to_doorway[self.doorways] + self.inches).min(axis=0))


def _sample(squares: NDArray[np.intp], most: int, rng: Random) -> NDArray[np.intp]:
    return squares[np.argsort(noise(rng, len(squares)), kind="stable")[:most]]


def _hands(spaces: list[str], count: int, rng: Random) -> NDArray[np.intp]:
    """Columns of so many squares, each in a space of its own."""
    names = np.unique(spaces, return_inverse=True)[1]
    if len(set(spaces)) < count:
        raise DeadEnd("too few spaces are deep enough for the candidates")
    # The first square of each space, in a random order.
    luck = noise(rng, len(spaces), SITE_HANDS) + np.arange(len(spaces))[:, None] / 1e9
    best = np.full((names.max() + 1, SITE_HANDS), np.inf)
    np.minimum.at(best, names, luck)
    return np.argsort(np.where(luck == best[names], luck, np.inf), axis=0, kind="stable")[:count]
