"""The squares where a token may stand, what is known of each, and how well each kind would look there."""

from collections.abc import Collection, Iterable
from copy import copy
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from delvekit.generator.dens import dens_of
from delvekit.generator.estimate.survey import LARGEST_FLOOR, Survey
from delvekit.generator.randomness import noise
from delvekit.generator.weights import TOKENS
from delvekit.layouts.fairness import KEEP_OFF, OUT_OF_SIGHT, entrances_of
from delvekit.layouts.geometry import Sight, clear_of_wall
from delvekit.layouts.grid import neighbours
from delvekit.layouts.measures import RIVAL
from delvekit.layouts.model import Cell, Level, Marker, MarkerKind
from delvekit.layouts.openings import CANDIDATE_DEPTH
from delvekit.layouts.routes import Distances, Routes, blocked_cells, doorway_cells

DEEP_ENOUGH = 24  # inches, past which a landmark gains nothing by depth
STRAIGHT_WALK = 1.8  # times the crow's flight, with water and furniture: a square that is further cannot be in sight

Squares = NDArray[np.bool_]


class TokenFloor:
    """Arrays run over `cells`."""

    def __init__(self, level: Level, pinned: Collection[Cell] = ()) -> None:
        """The level has its entrances, but no other token. `pinned` are squares that will hold one, however poor."""
        self.level, self.routes = level, Routes(level)
        routes = self.routes
        doorways = doorway_cells(level.links)
        doorways.update(cell for area in level.terrain if area.kind == "bridge" for cell in area.cells)
        used = blocked_cells(level).union(doorways, *(marker.cells for marker in level.markers))
        self.cells: list[Cell] = []
        rooms, central, sizes = [], [], []
        spaces = [space for space in level.spaces if space.kind != "entry" and not space.sealed]
        for room, space in enumerate(spaces):
            clear = zip(space.cells, clear_of_wall(space, space.cells), strict=True)
            cells = [cell for cell, fits in clear if (fits and cell not in used) or cell in pinned]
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
        self.clutter = np.array([TOKENS.in_the_way if cell in in_the_way else 0 for cell in self.cells], float)

        self.entrances, self.columns = entrances_of(level), [routes.index[cell] for cell in self.cells]
        self.walks = routes.walks([entrance.cells for entrance in self.entrances])
        stairs = [cell for space in level.spaces if space.kind == "entry" for cell in space.cells]
        self.inches = self.walks[:, self.columns]
        self.depth = Routes(level, door_cost=0).walks([stairs])[0, self.columns]
        self.spot_at = {cell: spot for spot, cell in enumerate(self.cells)}
        self.seen = self._seen_from_the_stairs(Sight(level))
        self.survey = cache(lambda: Survey(level))  # made when first asked for, and shared with every copy

    def _seen_from_the_stairs(self, sight: Sight) -> Squares:
        seen = np.zeros(len(self.cells), bool)
        for entrance, inches in zip(self.entrances, self.inches, strict=True):
            direct = np.flatnonzero(inches < STRAIGHT_WALK * np.abs(self.squares - complex(*entrance.cells[0])) + 2)
            seen[direct] |= sight.seen(entrance.cells, [self.cells[index] for index in direct])
        return seen

    @property
    def in_den(self) -> Squares:
        dens = dens_of(self.level)
        return np.array([self.routes.space_at[cell].id in dens for cell in self.cells])

    @property
    def can_be_estimated(self) -> bool:
        return len(self.entrances) > 1 and len(self.routes.cells) <= LARGEST_FLOOR

    @property
    def rival_gap(self) -> float:
        """In the walk to the nearest rival, which no token can mend."""
        tops = ([self.routes.index[cell] for cell in entrance.cells] for entrance in self.entrances)
        apart = np.transpose([self.walks[:, top].min(axis=1) for top in tops])
        return float(np.ptp(RIVAL.rule.values(apart))) if len(apart) > 1 else 0.0

    def spots_of(self, markers: Iterable[Marker], kind: MarkerKind) -> list[int]:
        return [self.spot_at[m.cells[0]] for m in markers if m.kind == kind and m.cells[0] in self.spot_at]

    def bare(self, level: Level) -> "TokenFloor":
        """A copy to deal on, since `take` changes it. The level may have gained litter."""
        floor = copy(self)
        littered = {cell for marker in level.markers for cell in marker.cells}
        floor.clutter = np.where([cell in littered for cell in self.cells], np.inf, self.clutter)
        return floor

    def squares_for(self, kind: MarkerKind, count: int) -> Squares:
        # One portal can serve several entrances alike only where their ways meet, and that may be in a corridor.
        anywhere = kind in ("encounter", "objective") or (kind == "portal" and count < len(self.inches))
        allowed = np.isfinite(self.clutter) & (self.in_chamber | anywhere)
        allowed &= (self.inches.min(axis=0) >= KEEP_OFF.get(kind, 0)) & ~(self.seen & (kind in OUT_OF_SIGHT))
        return np.asarray(allowed & (self.depth >= CANDIDATE_DEPTH) if kind == "objective" else allowed)

    def taste(self, kind: MarkerKind, whim: int, rng: Random) -> Distances:
        """The cost of each square, by looks. With more `whim`, a deal strays further from the obvious."""
        taste = noise(rng, len(self.cells)) + whim * noise(rng, int(self.room.max()) + 1)[self.room]
        if kind == "chest":  # along walls, best in corners, and more of them in larger rooms
            taste += TOKENS.chest_off_wall * (self.walls == 0) + TOKENS.chest_in_corner * np.minimum(self.walls, 2)
            return np.asarray(taste + self.clutter / 2 + TOKENS.chest_room_size * self.room_size)
        taste += self.clutter
        if kind == "encounter":  # those beyond one to a chamber lurk in large rooms and long corridors
            taste += TOKENS.encounter_off_centre * self.from_middle * self.in_chamber
            if self.can_be_estimated:
                taste += TOKENS.encounter_exposed * self.survey().exposure[self.columns]
                taste += TOKENS.encounter_seen_early * self.survey().seen_early[self.columns]
            return np.asarray(
                taste + TOKENS.encounter_at_wall * self.walls + TOKENS.encounter_room_size * self.room_size
            )
        # Landmarks stand in the open, well in from the entrances.
        taste += TOKENS.landmark_off_centre * self.from_middle + TOKENS.landmark_at_wall * self.walls**2
        taste += TOKENS.landmark_room_size * self.room_size + TOKENS.landmark_depth * np.minimum(
            self.depth, DEEP_ENOUGH
        )
        if kind in ("objective", "portal"):
            taste[~self.in_chamber] += TOKENS.landmark_in_corridor
        return np.asarray(taste)

    def take(self, kind: MarkerKind, spots: Collection[int]) -> None:
        for spot in spots:
            crowding = 0 if kind == "encounter" else TOKENS.crowded_room / self.room_size[spot]
            beside = np.abs(self.squares - self.squares[spot]) < 1.5
            self.clutter += (self.room == self.room[spot]) * (crowding + TOKENS.beside_another * beside)
            self.clutter[spot] = np.inf
