"""Make the sketch's edges real: a doorway where chambers share a wall, and else a two-wide corridor."""

import math
from heapq import heappop, heappush
from itertools import count, product
from random import Random

import networkx as nx
import numpy as np

from delvekit.generator.plan import Plan, Room, Site, wall_sites
from delvekit.generator.plans.sketch import Sketch
from delvekit.generator.randomness import DeadEnd
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Cell

# Costs, in squares of corridor.
BEND = 2.5  # each bend is one more piece to cut out
HUG = 0.6  # for each square of a chamber's wall that the corridor runs along
JUNCTION = -2.5
DEAREST = 30
MANY_CHAMBERS = 20
ROUTES_TRIED = 3  # when the best route needs a piece that the box lacks
DETOUR = 4  # how far a corridor may swing wide of the chambers that it joins

# The top left corner of a 2x2 block, and the way that it is heading.
State = tuple[int, int, int, int]


def join_chambers(plan: Plan, sketch: Sketch, loops: int, supplies: PrintedTiles, rng: Random) -> None:
    """Dig the sketch's corridors, and then spare ones until all chambers are joined, with enough loops."""
    dug: nx.Graph[int] = nx.empty_graph([number for number, room in enumerate(plan.rooms) if not room.sealed])
    dug.add_edges_from((plan.rooms.index(a), plan.rooms.index(b)) for a, b in (way.rooms for way in plan.doorways))
    for a, b in sorted(sketch.graph.edges, key=lambda way: math.dist(*(plan.rooms[end].centre for end in way))):
        if join_rooms(plan, plan.rooms[a], plan.rooms[b], supplies, rng):
            dug.add_edge(a, b)
    for a, b in sketch.spares:
        wanted = dug.number_of_edges() - len(dug) + 1 < loops or not nx.has_path(dug, a, b)
        if wanted and join_rooms(plan, plan.rooms[a], plan.rooms[b], supplies, rng):
            dug.add_edge(a, b)
    if len(dug) > MANY_CHAMBERS or any(room.kept for room in plan.rooms):
        _join_strays(plan, dug, supplies, rng)
    if not nx.is_connected(dug) or dug.number_of_edges() - len(dug) + 1 < loops:
        raise DeadEnd("too few corridors fit")


def _join_strays(plan: Plan, dug: "nx.Graph[int]", supplies: PrintedTiles, rng: Random) -> None:
    """Dig long corridors to the chambers that are still cut off, which is cheaper than a new attempt."""
    centres = [room.centre for room in plan.rooms]
    for strays in sorted(nx.connected_components(dug), key=len)[:-1]:
        pairs = product(sorted(strays), sorted(dug.nodes - nx.node_connected_component(dug, min(strays))))
        for a, b in sorted(pairs, key=lambda pair: math.dist(*(centres[end] for end in pair)))[:8]:
            if join_rooms(plan, plan.rooms[a], plan.rooms[b], supplies, rng, 2 * DEAREST):
                dug.add_edge(a, b)
                break


def join_rooms(plan: Plan, a: Room, b: Room, supplies: PrintedTiles, rng: Random, dearest: float = DEAREST) -> bool:
    a, b = (b, a) if a.kind == "corridor" else (a, b)  # a corridor may end at a gallery, but cannot start there
    halls_a, halls_b = ([room for room in plan.beside(end) if room.is_dug] for end in (a, b))
    if b in plan.beside(a) or any(hall in halls_a for hall in halls_b):
        return False  # a doorway or a junction has joined them already
    starts, goals = ({site: cost + rng.random() for site, cost in plan.unused_sites(end).items()} for end in (a, b))
    if shared := [site for site in starts if site.facing in goals]:
        plan.open_doorway(min(shared, key=lambda site: starts[site] + goals[site.facing]))
        return True
    if len(halls_a) > len(halls_b) and b.kind != "corridor":
        starts, goals, halls_b = goals, starts, halls_a
    for hall in halls_b:
        if len(plan.beside(hall)) < 4:
            goals.update({site: JUNCTION + rng.random() for site in plan.unused_sites(hall)})
    survey = Survey(plan, a, b)
    for _ in range(ROUTES_TRIED):
        if not (route := survey.cheapest(starts, goals, dearest)):
            break
        start, cells, goal = route
        reached = plan.room_at[goal.x, goal.y]
        corridor, ends = (reached, [start]) if reached.kind == "corridor" else (Room("corridor", set()), [start, goal])
        if supplies.can_dig(corridor.cells.union(cells), plan.doorways_of(corridor) + ends):
            plan.dig(corridor, cells)
            corridor.sites = wall_sites(corridor.cells, corridor.cells)
            for site in ends:
                plan.open_doorway(site)
            return True
        del goals[goal]
    return False


class Survey:
    """The rock round two chambers, and the cheapest way for a 2x2 block to slide through it."""

    def __init__(self, plan: Plan, a: Room, b: Room) -> None:
        left, top, right, bottom = bounds(a.cells | b.cells)
        left, top = max(0, left - DETOUR), max(0, top - DETOUR)
        width, height = min(plan.width, right + DETOUR) - left, min(plan.height, bottom + DETOUR) - top
        floor = np.zeros((2, width + 2, height + 2), int)
        for x, y in product(range(left - 1, left + width + 1), range(top - 1, top + height + 1)):
            if room := plan.room_at.get((x, y)):
                floor[int(room.kind == "corridor"), x - left + 1, y - top + 1] = 1
        pairs_across, pairs_down = floor[:, 1:-2] + floor[:, 2:-1], floor[:, :, 1:-2] + floor[:, :, 2:-1]
        inside = (pairs_across[:, :, 1:-2] + pairs_across[:, :, 2:-1]).sum(axis=0)
        above_below = pairs_across[:, :, :-3] + pairs_across[:, :, 3:]
        left_right = pairs_down[:, :-3] + pairs_down[:, 3:]
        clear = inside == 0
        places = map(tuple, (np.argwhere(clear) + np.array((left, top))).tolist())
        beside = np.stack([left_right[0], above_below[0], left_right[1] + above_below[1]], axis=-1)[clear]
        # For each block of solid rock: chamber squares beside it going down and going across, and corridor squares.
        self.rock: dict[tuple[int, ...], list[int]] = dict(zip(places, beside.tolist(), strict=True))
        for x, y in plan.barred:
            for corner in block(x - 1, y - 1, 2, 2):
                self.rock.pop(corner, None)
        self.plan = plan

    def cheapest(
        self, starts: dict[Site, float], goals: dict[Site, float], dearest: float
    ) -> tuple[Site, list[Cell], Site] | None:
        """A* search. Only a corridor's last block may touch another corridor, and only to join it."""
        ends: dict[Cell, list[Site]] = {}
        for goal in goals:
            joins = self.plan.room_at[goal.x, goal.y].kind == "corridor"
            if goal.porch in self.rock and self.rock[goal.porch][2] == (2 if joins else 0):
                ends.setdefault(goal.porch, []).append(goal)
        if not ends:
            return None
        left, top, right, bottom = bounds(ends)
        order = count()
        queue: list[tuple[float, int, float, State, Site, tuple[Cell, ...], Site | None]] = []

        def reach(cost: float, state: State, start: Site, trail: tuple[Cell, ...]) -> None:
            x, y, dx, dy = state
            if state not in seen and (beside := self.rock.get((x, y))):
                cost += 1 + HUG * beside[abs(dx)]
                trail = (*trail, (x, y))
                for goal in ends.get((x, y), ()):
                    total = cost + goals[goal] + (BEND if (dx, dy) != (-goal.dx, -goal.dy) else 0.0)
                    heappush(queue, (total - JUNCTION, next(order), total, state, start, trail, goal))
                if not beside[2]:
                    to_go = max(left - x, 0, x - right + 1) + max(top - y, 0, y - bottom + 1)
                    heappush(queue, (cost + to_go, next(order), cost, state, start, trail, None))

        seen: set[State] = set()
        for site, cost in starts.items():
            reach(cost, (*site.porch, site.dx, site.dy), site, ())
        while queue and queue[0][0] < dearest:
            _, _, cost, state, start, trail, end = heappop(queue)
            if end:
                return start, [cell for x, y in trail for cell in block(x, y, 2, 2)], end
            if state not in seen:
                seen.add(state)
                x, y, dx, dy = state
                reach(cost, (x + dx, y + dy, dx, dy), start, trail)
                for u, v in () if x % self.plan.step or y % self.plan.step else ((dy, dx), (-dy, -dx)):
                    # A turn takes two steps at once, or the corridor would jog sideways by a single square.
                    if (beside := self.rock.get((x + u, y + v))) and not beside[2]:
                        turned = cost + BEND + 1 + HUG * beside[abs(u)]
                        reach(turned, (x + 2 * u, y + 2 * v, u, v), start, (*trail, (x + u, y + v)))
        return None
