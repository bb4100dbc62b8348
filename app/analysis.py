"""A dungeon in the terms of networkx and shapely, for programs that build on it."""

from typing import Any

import networkx as nx
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.geometry import drawn_shape
from delvekit.layouts.model import Dungeon
from delvekit.layouts.routes import space_graph
from delvekit.layouts.validation import Report


def graph(dungeon: Dungeon, level: int = 0) -> "nx.MultiGraph[str]":
    """One level's spaces as nodes, by id, and its links as edges. Both have a `kind`."""
    return space_graph(dungeon.levels[level])


def outlines(dungeon: Dungeon, level: int = 0) -> dict[str, BaseGeometry]:
    """Each space's floor as a polygon, by id, in squares with y running down."""
    return {space.id: drawn_shape(space) for space in dungeon.levels[level].spaces}


def report_record(report: Report) -> dict[str, Any]:
    """A report as plain data, for JSON."""
    fairness = report.fairness
    return {
        "sound": report.sound,
        "fair": report.fair,
        "faults": list(report.faults),
        "fairness_faults": list(fairness.faults) if fairness else [],
        "loops": fairness.loops if fairness else None,
        "measures": [
            {
                "key": reading.key,
                "label": reading.label,
                "unit": reading.unit,
                "values": [round(value, 3) for value in reading.values],
                "gap": round(reading.gap, 3),
                "limit": reading.limit,
            }
            for reading in (fairness.readings if fairness else ())
        ],
    }
