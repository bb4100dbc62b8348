"""A dungeon in the terms of networkx and shapely, for programs that build on it."""

from typing import Any

import networkx as nx
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.geometry import drawn_shape
from delvekit.layouts.model import Dungeon
from delvekit.layouts.routes import route_graph
from delvekit.layouts.validation import Report


def graph(dungeon: Dungeon) -> "nx.MultiDiGraph[str]":
    """Spaces as nodes, by id, and an edge for each way between two. Both have a `kind`; nodes have a `level`."""
    return route_graph(dungeon)


def outlines(dungeon: Dungeon) -> dict[str, BaseGeometry]:
    """Each space's floor as a polygon, by id, in squares with y running down."""
    return {space.id: drawn_shape(space) for level in dungeon.levels for space in level.spaces}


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
