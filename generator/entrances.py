"""Give each gate its stairs. Their place, length and door are the trim that evens out the arms."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np

from delvekit.generator.chance import DeadEnd, noise
from delvekit.generator.graph import HUB
from delvekit.generator.plan import Plan, Room, Site
from delvekit.layouts.fairness import KEEP_OFF, RIVAL, RIVALS_APART
from delvekit.layouts.model import Marker
from delvekit.layouts.routes import DOOR_COST, Distances, Routes

LENGTHS = (3, 4, 5)
SITES_TRIED = 4  # at each gate; each costs a walk of the whole floor
SEARCHES = 12


@dataclass(frozen=True)
class _Stairs:
    site: Site
    length: int
    door: bool


def add_entrances(plan: Plan, gates: int, rng: Random) -> None:
    routes = Routes(plan.level())
    options: list[_Stairs] = []
    by_gate, rows = [], []
    for gate in plan.rooms[1 : gates + 1]:
        first = len(options)
        for site, longest in _outer_sites(plan, gate, plan.rooms[: gates + 1], rng):
            walk = routes.walk(site.row(0))
            for length in LENGTHS[: longest - LENGTHS[0] + 1]:
                for door in (True, False) if _can_hide(plan, site, length) else (True,):
                    options.append(_Stairs(site, length, door))
                    rows.append(walk + length + DOOR_COST * door)
        if len(options) == first:
            raise DeadEnd("a gate has no room for stairs")
        by_gate.append(np.arange(first, len(options)))
    chosen = [options[index] for index in _evenest(plan, routes, options, np.array(rows), by_gate, rng)]
    # Numbers run clockwise from the top.
    chosen.sort(key=lambda s: math.atan2(s.site.x - plan.width / 2, plan.height / 2 - s.site.y) % math.tau)
    for number, stairs in enumerate(chosen, 1):
        if _room_outside(plan, stairs.site) < stairs.length:
            raise DeadEnd("two flights of stairs meet")
        plan.dig(Room("entry", set()), [cell for out in range(stairs.length) for cell in stairs.site.row(out + 1)])
        plan.open_doorway(stairs.site, "door" if stairs.door else "open")
        plan.markers.append(Marker("entrance", tuple(stairs.site.row(stairs.length)), number))


def _room_outside(plan: Plan, site: Site) -> int:
    """How long stairs could be here: 0 unless there is only rock between them and the table's edge."""
    to_edge = {(1, 0): plan.width - 1 - site.x, (-1, 0): site.x, (0, 1): plan.height - 1 - site.y, (0, -1): site.y}
    length = to_edge[site.dx, site.dy]
    path = (cell for out in range(1, length + 1) for cell in site.row(out, 2 <= out <= LENGTHS[-1]))
    return 0 if any(cell in plan.room_at for cell in path) else length


def _outer_sites(plan: Plan, gate: Room, landmarks: list[Room], rng: Random) -> list[tuple[Site, int]]:
    """A few well spread sites that face the table's edge, on a gate or the rooms next to it."""
    found, middle = {}, gate.centre
    for room in dict.fromkeys([gate, *(room for room in plan.beside(gate) if room not in landmarks)]):
        for site, cost in plan.unused_sites(room).items():
            if (length := _room_outside(plan, site)) >= LENGTHS[0]:
                found[site] = length, cost + rng.random() + 0.35 * length + 0.1 * math.dist(site[:2], middle)
    picked: list[Site] = []
    for site in sorted(found, key=lambda site: found[site][1]):
        if all(site[2:] != other[2:] or math.dist(site[:2], other[:2]) > 2 for other in picked):
            picked.append(site)
    return [(site, found[site][0]) for site in picked[:SITES_TRIED]]


def _can_hide(plan: Plan, site: Site, length: int) -> bool:
    """Whether, with no door, the room would still have a square for an encounter that the stairs do not see."""
    room = plan.room_at[site.x, site.y]
    if room.shape is None:
        return True
    for x, y in room.at(room.shape.free) if room.shape.outline is None else ():
        ahead = (site.x - x) * site.dx + (site.y - y) * site.dy + 0.5
        aside = abs((x - site.x - 0.5) * site.dy + (y - site.y - 0.5) * site.dx)
        if aside > 1 + 1.5 * ahead / (length - 0.5) and length + aside - 0.5 >= KEEP_OFF["encounter"]:
            return True
    return False


def _evenest(
    plan: Plan, routes: Routes, options: list[_Stairs], inches: Distances, by_gate: list[np.ndarray], rng: Random
) -> list[int]:
    """One option for each gate, found by improving one gate at a time from several starts."""
    gates = len(by_gate)
    chambers = [room for room in plan.rooms if room.kind == "chamber"]
    spots = [[routes.index[cell] for cell in room.cells if cell in routes.index] for room in chambers]
    to_chamber = np.array([inches[:, sorted(cells)].mean(axis=1) for cells in spots]).T
    to_middle = (to_chamber[:, HUB] + to_chamber[:, gates + 1 :].mean(axis=1) * 2) / 3
    to_home = np.sort(to_chamber)[:, : len(chambers) // gates].mean(axis=1)
    climb = np.array([stairs.length + DOOR_COST * stairs.door for stairs in options])
    feet = np.array([[routes.index[cell] for cell in stairs.site.row(0)] for stairs in options])
    apart = inches[:, feet].min(axis=2) + climb
    np.fill_diagonal(apart, np.inf)
    taste = np.array([0.25 * stairs.length + 0.15 * stairs.door for stairs in options]) + 0.2 * noise(rng, len(options))

    def cost(picks: np.ndarray) -> Distances:
        rivals = apart[picks[..., None], picks[..., None, :]].min(axis=-1)
        total = 3 * np.maximum(np.ptp(rivals, axis=-1) - 2, 0) + 10 * np.maximum(RIVALS_APART - rivals.min(axis=-1), 0)
        total += 3 * to_middle[picks].std(axis=-1) + 2 * to_home[picks].std(axis=-1) + taste[picks].sum(axis=-1)
        return np.asarray(total)

    picks = np.array([[rng.choice(own.tolist()) for own in by_gate] for _ in range(SEARCHES)])
    for gate in [*range(gates)] * 2:
        trials = np.repeat(picks[:, None], len(by_gate[gate]), axis=1)
        trials[:, :, gate] = by_gate[gate]
        picks[:, gate] = by_gate[gate][cost(trials).argmin(axis=1)]
    best = picks[cost(picks).argmin()]
    rivals = apart[best[:, None], best].min(axis=1)
    if np.ptp(rivals) > RIVAL.limit(gates) or rivals.min() < RIVALS_APART:
        raise DeadEnd("rivals start unevenly")
    return list(best.tolist())
