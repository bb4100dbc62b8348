"""Solid rock as a pen draws it: small clusters of parallel strokes, each at an angle to its neighbours."""

import math
import random
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from delvekit.printables.drawing.path import Path

_CLUSTERS = 12  # along each side of the patch that repeats
_PITCH = 0.235  # between strokes, where clusters are 1 apart
_PERIOD = np.array([_CLUSTERS, _CLUSTERS * math.sqrt(3) / 2])


@cache
def _patch() -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.intp]]:
    """Clusters that tile the plane: their centres, their strokes' ends, and the cluster of each stroke."""
    dice = random.Random(1)
    spots, turns = [], []
    for row in range(_CLUSTERS):
        for column in range(_CLUSTERS):
            spots.append((column + row % 2 / 2 + dice.uniform(-0.3, 0.3), (row + dice.uniform(-0.3, 0.3)) * 0.866))
            # Three angles are enough for no two neighbours in a honeycomb to share one.
            turns.append(math.radians((column + row % 2 * 2) % 3 * 60 + dice.uniform(-8, 38)))
    centres, angles = np.array(spots), np.array(turns)
    around = np.concatenate([centres + _PERIOD * (x, y) for x in (0, -1, 1) for y in (0, -1, 1)])
    around = around[np.all((around > -2) & (around < _PERIOD + 2), axis=1)]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(around), ordered=True))
    owners, steps = np.divmod(np.arange(len(centres) * 5), 5)
    along = np.stack([np.cos(angles), np.sin(angles)], axis=1)[owners]
    middles = centres[owners] + along[:, ::-1] * (-1, 1) * (steps[:, None] - 2) * _PITCH
    along += np.array([dice.uniform(-0.04, 0.04) for _ in range(along.size)]).reshape(-1, 2)
    strokes = shapely.intersection(shapely.linestrings(np.stack([middles - along, middles + along], 1)), cells[owners])
    kept = shapely.length(strokes) > 0.25
    return centres, shapely.get_coordinates(strokes[kept]).reshape(-1, 2, 2), owners[kept]


def hatching(area: BaseGeometry, grain: float) -> Path:
    """The strokes of every cluster whose centre is in an area. Clusters lie `grain` apart, fixed to the table."""
    path = Path()
    if area.is_empty:
        return path
    centres, strokes, owners = _patch()
    low, high = np.floor(np.reshape(area.bounds, (2, 2)) / grain / _PERIOD + [[-0.1], [0.1]]).astype(int)
    shifts = _PERIOD * [(x, y) for x in range(low[0], high[0] + 1) for y in range(low[1], high[1] + 1)]
    spots = (shifts[:, None] + centres) * grain
    shapely.prepare(area)
    patch, stroke = np.nonzero(shapely.contains_xy(area, spots[..., 0], spots[..., 1])[:, owners])
    return path.segments(((strokes[stroke] + shifts[patch, None]) * grain).round(2).ravel().tolist())
