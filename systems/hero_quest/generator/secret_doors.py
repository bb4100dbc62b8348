"""Secret doors, each of which is worth finding: it opens on a hidden room, or on a shorter way to the lair.

They are dug after the open floor is finished, and only through straight wall, so they leave no trace on it.
"""

import math
from copy import deepcopy
from itertools import combinations
from random import Random

import shapely

from delvekit.generator.corridors import join_rooms
from delvekit.generator.plan import Plan, Room, Site, shape_sites
from delvekit.generator.randomness import DeadEnd
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import bounds
from delvekit.layouts.shapes import plain
from delvekit.systems.hero_quest.generator.floor import FIRST, depths

SAVING = 10  # the least that a short cut takes off the walk to the lair
LONGEST_PASSAGE = 20  # squares
PAIRS_TRIED = 5
VAULT_SIZES = ((4, 4), (4, 5), (5, 4))


def add_secrets(plan: Plan, lair: Room, rng: Random, *, behind_lair: bool) -> Room:
    """A short cut and one or two hidden rooms, of which the first is returned."""
    chambers = [room for room in plan.rooms if room.shape]
    for room in plan.rooms:
        room.sites = {site: cost for site, cost in room.sites.items() if room.shape and _flat(room, site)}
    _add_short_cut(plan, chambers, lair, rng)
    others = [room for room in chambers if room not in (lair, plan.rooms[FIRST])]
    if not (vault := _add_vault(plan, [lair] if behind_lair else others, rng)):
        raise DeadEnd("there is no rock to hide a room in")
    if behind_lair or rng.random() < 0.5:
        _add_vault(plan, [room for room in others if room not in plan.beside(vault)], rng)
    return vault


def _flat(room: Room, site: Site) -> bool:
    """Whether the wall is straight here. A curved one is opened out to meet a doorway, which would show."""
    if not (room.shape and room.shape.outline):
        return True
    (left, top, right, bottom), (x, y) = bounds(site.row(0)), room.origin
    return bool(room.shape.outline.covers(shapely.box(left - x, top - y, right - x, bottom - y)))


def _add_short_cut(plan: Plan, chambers: list[Room], lair: Room, rng: Random) -> None:
    """Add a secret door that saves a good walk to the lair, and yet leaves two fifths of the way to go."""
    depth, seed = depths(plan), rng.random()

    def promise(pair: tuple[Room, Room]) -> float:
        return abs(depth[pair[0]] - depth[pair[1]]) - 2.5 * math.dist(pair[0].centre, pair[1].centre)

    pairs = [
        (a, b)
        for a, b in combinations(chambers, 2)
        if a.sites and b.sites and b not in plan.beside(a) and {a, b} != {lair, plan.rooms[FIRST]}
    ]
    for pair in sorted(pairs, key=promise, reverse=True)[:PAIRS_TRIED]:
        # Shapes never change, so the trial may share them.
        trial, ends, goal = deepcopy((plan, pair, lair), {id(room.shape): room.shape for room in chambers})
        if _dig_secretly(trial, *ends, Random(seed)):
            walk = depths(trial, secrets=True)[goal]
            if 0.4 * depth[lair] <= walk <= depth[lair] - SAVING:
                _dig_secretly(plan, *pair, Random(seed))
                return
    raise DeadEnd("no short cut is worth hiding")


def _dig_secretly(plan: Plan, a: Room, b: Room, rng: Random) -> bool:
    rooms, doorways = len(plan.rooms), len(plan.doorways)
    if not join_rooms(plan, a, b, PrintedTiles(), rng):
        return False
    for way in plan.doorways[doorways:]:
        way.kind = "secret"
    for passage in plan.rooms[rooms:]:
        passage.sealed = True
    return all(len(passage.cells) <= LONGEST_PASSAGE for passage in plan.rooms[rooms:])


def _add_vault(plan: Plan, hosts: list[Room], rng: Random) -> Room | None:
    """A small room that shares a wall with one of the hosts, tucked in among the rest if it can be."""
    left, top, right, bottom = bounds(plan.room_at)
    stairs = plan.doorways_of(next(room for room in plan.rooms if room.kind == "entry"))[0]
    taken = {*plan.room_at, *(cell for out in range(1, 8) for cell in stairs.row(out, 1))}
    shape, spots = plain(rng, *rng.choice(VAULT_SIZES)), []
    inner = shape_sites(shape)
    for site, cost in (each for host in hosts for each in plan.unused_sites(host).items()):
        for own in (own for own in inner if own[2:] == site.facing[2:]):
            x, y = site.facing.x - own.x, site.facing.y - own.y
            on_table = 0 <= x <= plan.width - shape.width and 0 <= y <= plan.height - shape.height
            if on_table and taken.isdisjoint((x + u, y + v) for u, v in shape.cells):
                juts = max(0, left - x, x + shape.width - right) + max(0, top - y, y + shape.height - bottom)
                spots.append((juts + cost + inner[own] + 2 * rng.random(), x, y, site))
    if not spots:
        return None
    _, x, y, site = min(spots)
    plan.add_chamber(shape, {}, x, y, sealed=True)
    plan.open_doorway(site, "secret")
    return plan.rooms[-1]
