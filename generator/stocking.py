"""Deal the tokens onto a finished floor: where each kind may go, and where it looks right."""

from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from delvekit.generator.balance import TokenTask, balance
from delvekit.generator.brief import Counts, few_portals
from delvekit.generator.names import token_names
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.vault import vault_tokens
from delvekit.layouts.fairness import KEEP_OFF, OUT_OF_SIGHT, SLACK, entrances_of
from delvekit.layouts.geometry import Sight, clear_of_wall
from delvekit.layouts.grid import neighbours
from delvekit.layouts.model import NUMBERED_KINDS, Cell, Level, Marker, MarkerKind
from delvekit.layouts.routes import Routes, blocked_cells
from delvekit.rules.rulebook import load_rulebook

DEALS = 3  # of one kind, before the floor is given up
GOOD_ENOUGH = 0.75  # of the limit; a deal that is fair but wider than this gets one more try


def stock(level: Level, counts: Counts, rng: Random, floor_type: "type[Floor] | None" = None) -> Level:
    """The level with fair tokens added. The scarcest go first, since they have the fewest fair places."""
    floor, tokens = (floor_type or Floor)(level), vault_tokens(level)
    wanted: dict[MarkerKind, int] = {
        "objective": counts.candidates,
        "portal": counts.portals - sum(token.kind == "portal" for token in tokens),
        "special": counts.specials,
        "encounter": counts.encounters,
        "chest": counts.chests,
    }
    for kind, count in wanted.items():
        cells = sorted(floor.deal(kind, count, rng), key=lambda cell: cell[::-1])
        for number, (cell, name) in enumerate(zip(cells, token_names(kind, count, rng), strict=True), 1):
            tokens.append(Marker(kind, (cell,), number if kind in NUMBERED_KINDS else None, name))
    # The vault's portal is the last on the die.
    tokens = [replace(t, number=counts.portals) if t.kind == "portal" and not t.number else t for t in tokens]
    return replace(level, markers=(*level.markers, *tokens))


def for_scenario(level: Level, scenario: str) -> Level:
    """The level without its candidates, unless the scenario uses them.

    They are always dealt, so any floor suits any.
    """
    if load_rulebook().scenarios[scenario].candidates:
        return level
    return replace(level, markers=tuple(marker for marker in level.markers if marker.kind != "objective"))


class Floor:
    """The squares where a token may stand, and what is known of each."""

    deals = DEALS
    insists = True  # on a fair deal

    def __init__(self, level: Level) -> None:
        routes = Routes(level)
        doorways = {cell for link in level.links for between in link.edges for cell in between}
        doorways.update(cell for area in level.terrain if area.kind == "bridge" for cell in area.cells)
        used = blocked_cells(level).union(doorways, *(marker.cells for marker in level.markers))
        self.cells: list[Cell] = []
        rooms, central, sizes = [], [], []
        spaces = [space for space in level.spaces if space.kind != "entry" and not space.sealed]
        for room, space in enumerate(spaces):
            clear = clear_of_wall(space, space.cells)
            cells = [cell for cell, fits in zip(space.cells, clear, strict=True) if fits and cell not in used]
            middle = sum(complex(*cell) for cell in space.cells) / len(space.cells)
            self.cells += cells
            rooms += [room] * len(cells)
            central += [abs(complex(*cell) - middle) for cell in cells]
            sizes += [len(cells)] * len(cells)
        self.room, self.from_middle, self.room_size = np.array(rooms), np.array(central), np.array(sizes)
        self.chambers = [room for room, space in enumerate(spaces) if space.kind == "chamber"]
        self.in_chamber = np.isin(self.room, self.chambers)
        self.squares = np.array([complex(*cell) for cell in self.cells])
        room_at = {cell: routes.space_at[cell] for cell in (*self.cells, *doorways)}
        self.walls = np.array([sum(room_at.get(n) is not room_at[c] for n in neighbours(c)) for c in self.cells])
        in_the_way = {other for cell in doorways for other in neighbours(cell) if room_at.get(other) is room_at[cell]}
        self.clutter = np.array([3.0 if cell in in_the_way else 0.0 for cell in self.cells])

        entrances, columns = entrances_of(level), [routes.index[cell] for cell in self.cells]
        self.inches = routes.walks([entrance.cells for entrance in entrances])[:, columns]
        self.depth = self.inches.min(axis=0)
        self.seen = np.zeros(len(self.cells), bool)
        sight = Sight(level)
        for entrance, inches in zip(entrances, self.inches, strict=True):
            # Only squares that can be walked to almost as the crow flies can be in sight.
            direct = np.flatnonzero(inches < 1.45 * np.abs(self.squares - complex(*entrance.cells[0])) + 2)
            self.seen[direct] |= sight.seen(entrance.cells, [self.cells[index] for index in direct])

    def squares_for(self, kind: MarkerKind, count: int) -> NDArray[np.bool_]:
        # One portal can serve several entrances alike only where their ways meet, and that may be in a corridor.
        anywhere = kind == "encounter" or (kind == "portal" and few_portals(count, len(self.inches)))
        allowed = np.isfinite(self.clutter) & (self.in_chamber | anywhere)
        allowed &= (self.depth >= KEEP_OFF.get(kind, 0)) & ~(self.seen & (kind in OUT_OF_SIGHT))
        return np.asarray(allowed)

    def deal(self, kind: MarkerKind, count: int, rng: Random) -> list[Cell]:
        if not count:
            return []
        allowed = self.squares_for(kind, count)
        deals: list[tuple[list[int], float]] = []
        for attempt in range(self.deals):
            deals.append(balance(self._deal(kind, count, allowed, 1 + attempt, rng), rng))
            spots, gap = min(deals, key=lambda deal: deal[1])
            if gap <= (1 + SLACK if attempt or kind == "chest" else GOOD_ENOUGH):
                break
        else:
            if self.insists:
                raise DeadEnd(f"no fair places for the {kind} tokens")
        spots = np.flatnonzero(allowed)[spots].tolist()
        for spot in spots:
            apart = np.abs(self.squares - self.squares[spot])
            crowding = 0 if kind == "encounter" else 70 / self.room_size[spot]
            self.clutter += (self.room == self.room[spot]) * (crowding + 4 * (apart < 1.5))
            self.clutter[spot] = np.inf
        return [self.cells[spot] for spot in spots]

    def _deal(self, kind: MarkerKind, count: int, allowed: NDArray[np.bool_], whim: int, rng: Random) -> TokenTask:
        moods = noise(rng, int(self.room.max()) + 1)[self.room]
        taste = self.clutter * (0.5 if kind == "chest" else 1) + noise(rng, len(self.cells)) + whim * moods
        bound: list[int | None] = [None] * count
        limit, crowding, spread = np.ones(len(self.cells), int), 0.0, 16.0
        if kind == "chest":  # along walls, best in corners, and more of them in larger rooms
            taste += 2.5 * (self.walls == 0) - 0.6 * np.minimum(self.walls, 2) - 0.03 * self.room_size
            limit, crowding, spread = np.maximum(1 + 2 * whim, self.room_size // 5), 1.3, 2.5
        elif kind == "encounter":  # one for each chamber; the rest lurk in large rooms and long corridors
            taste += 0.4 * self.from_middle * self.in_chamber + 0.4 * self.walls - 0.05 * self.room_size
            bound[: len(self.chambers)] = self.chambers
            limit, spread = limit + self.in_chamber, 4.0
        else:  # landmarks stand in the open, well in from the entrances
            taste += 0.5 * self.from_middle + 1.5 * self.walls**2 - 0.07 * self.room_size
            taste -= (0.2 if kind == "objective" else 0.1) * np.minimum(self.depth, 24)
        inches, squares, room = self.inches[:, allowed], self.squares[allowed], self.room[allowed]
        return TokenTask(kind, inches, squares, room, taste[allowed], limit[allowed], crowding, spread, bound)
