"""Finding squares for a feature that has been rolled."""

import math
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import islice
from random import Random

import networkx as nx

from delvekit.generator.features.rolling import Rolled
from delvekit.generator.features.room import FeatureRoom, joined_round
from delvekit.layouts.feature_tags import feature_tags
from delvekit.layouts.features import Opening, at_wall, shapes_of, stands_before
from delvekit.layouts.grid import block, bounds, neighbours
from delvekit.layouts.model import Cell, Level, Marker
from delvekit.layouts.routes import Routes, wet_cells
from delvekit.rules.features.model import Feature

_GAPS = ("exit", "corridor")  # what lies there has to be jumped
_MOST_SPOTS = 60  # tried in one room


class Care(IntEnum):
    """How choosy to be. Every room is tried with more care before any is tried with less."""

    ANYWHERE = 0  # that the rules allow
    SEEMLY = 1  # on dry floor; a pit at a way on, a portcullis at the way in, and neither at a party's own stairs
    FAIR = 2  # and there is a way round whatever must be jumped, so that it shuts no party in


class Placer:
    def __init__(self, level: Level, spare: int, rng: Random) -> None:
        self.level, self.spare, self.rng = level, spare, rng
        self.routes = routes = Routes(level)
        self.walks = routes.walks([marker.cells for marker in level.markers_of("entrance")] or [()])
        self.depth = dict(zip(routes.cells, self.walks.min(axis=0).tolist(), strict=True))
        self.entries = {cell for space in level.spaces if space.kind == "entry" for cell in space.cells}
        self.wet = wet_cells(level)

    def lopsidedness(self, room: FeatureRoom) -> float:
        """Low for a large room that lies deep in, and about as far from every entrance."""
        inches = self.walks[:, [self.routes.index[cell] for cell in room.free]].min(axis=1, initial=math.inf)
        nearest, furthest = float(inches.min()), float(inches.max())
        return furthest - 1.5 * nearest - 0.1 * len(room.free) if furthest < math.inf else math.inf

    def place(self, rolled: Rolled, room: FeatureRoom, care: Care) -> FeatureRoom | None:
        """The room with all the feature's counters in it, if they fit."""
        feature = rolled.feature
        blocks = feature.blocks and not rolled.hidden
        for further in range(rolled.counters):
            spots: Iterator[list[Cell]] = islice(self._spots(feature, room, care), _MOST_SPOTS)
            spots = filter(room.leaves_prizes, spots) if feature.blocks else spots
            cells = next((cells for cells in spots if not blocks or room.can_block(cells)), None)
            if cells is None:
                return None
            marker = Marker(
                "feature",
                tuple(cells),
                name=feature.name,
                blocks=blocks,
                hidden=rolled.hidden,
                tags=feature_tags(feature, rolled.roll, further=further > 0),
            )
            room = room.with_marker(marker, gap=feature.place in _GAPS, pitfall=feature.blocks and rolled.hidden)
        return room if len(room.bare - room.doorways) >= self.spare or feature.place == "corridor" else None

    def _spots(self, feature: Feature, room: FeatureRoom, care: Care) -> Iterator[list[Cell]]:
        on_doorways = feature.place in ("doorway", "exit") or (feature.place == "corridor" and not care)
        bare = room.bare if on_doorways else room.bare - room.doorways
        bare = bare - self.wet if care else bare
        shapes = [shape for shape in shapes_of(feature) if not care or sorted(shape) == sorted(feature.size)]
        spots = [cells for cell in sorted(bare) for shape in shapes if bare.issuperset(cells := block(*cell, *shape))]
        self.rng.shuffle(spots)
        match feature.place:
            case "wall":
                yield from (cells for cells in spots if at_wall(cells, room.floor, room.doorways))
            case "centre":
                yield from sorted(spots, key=lambda cells: math.dist(_middle(cells), _middle(list(room.floor))))
            case "corridor":
                across = (cells for cells in spots if not care or not joined_round(cells, room.free.difference(cells)))
                yield from (cells for cells in islice(across, 3) if care < Care.FAIR or self._way_round(cells))
            case "doorway" | "exit":
                for opening in self._openings(feature, room, care):
                    others = room.doorways - opening.cells
                    for cells in (cells for cells in spots if stands_before(cells, opening, feature)):
                        shuts_in = care == Care.FAIR and feature.place == "exit" and not self._way_round(cells)
                        if not shuts_in and (not care or others.isdisjoint(cells)):
                            yield cells
            case _:
                yield from spots

    def _openings(self, feature: Feature, room: FeatureRoom, care: Care) -> list[Opening]:
        """The doorways that suit, the best first. The way in is the one nearest to an entrance."""
        doorways = [opening for opening in room.openings if opening.link.kind != "secret"]
        doorways.sort(key=lambda opening: min(self.depth.get(cell, math.inf) for cell in opening.cells))
        if care:
            doorways = doorways[1:] if feature.place == "exit" else doorways[:1]
            doorways = [
                way
                for way in doorways
                if len(way.cells) <= feature.size[0] and self.entries.isdisjoint(way.link.edges[0])
            ]
        return doorways[::-1] if feature.place == "exit" else doorways

    def _way_round(self, cells: list[Cell]) -> bool:
        """Whether the squares beside these could still reach one another without crossing them."""
        banks = set(nx.node_boundary(self._steps, cells))
        rest = nx.restricted_view(self._steps, cells, [])
        return bool(banks) and banks <= nx.node_connected_component(rest, min(banks))

    @cached_property
    def _steps(self) -> "nx.Graph[Cell]":
        space_at = self.routes.space_at
        steps = nx.Graph((c, to) for c in self.depth for to in neighbours(c) if space_at.get(to) is space_at[c])
        steps.add_edges_from(between for link in self.level.links if link.kind != "secret" for between in link.edges)
        steps.add_nodes_from(self.depth)
        steps.remove_nodes_from(steps.nodes - self.depth.keys())
        return steps


def _middle(cells: list[Cell]) -> tuple[float, float]:
    left, top, right, bottom = bounds(cells)
    return (left + right) / 2, (top + bottom) / 2
