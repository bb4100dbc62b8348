"""A dungeon in the terms of networkx and shapely, for programs that build on it."""

from typing import Any

import networkx as nx
from shapely.geometry.base import BaseGeometry

from delvekit.basics.problems import Problem
from delvekit.basics.voice import Voice
from delvekit.layouts.geometry import drawn_shape
from delvekit.layouts.model import Dungeon
from delvekit.layouts.routes import route_graph
from delvekit.layouts.validation import Report
from delvekit.units import flag_of


def graph(dungeon: Dungeon) -> "nx.MultiDiGraph[str]":
    """Spaces as nodes, by id, and an edge for each way between two. Both have a `kind`; nodes have a `level`."""
    return route_graph(dungeon)


def outlines(dungeon: Dungeon) -> dict[str, BaseGeometry]:
    """Each space's floor as a polygon, by id, in squares with y running down."""
    return {space.id: drawn_shape(space) for level in dungeon.levels for space in level.spaces}


def problem_record(problem: Problem, voice: Voice) -> dict[str, Any]:
    return {
        "cause": problem.cause,
        "words": voice.cause(problem),
        "setting": problem.setting and flag_of(problem.setting),
        "place": problem.place and problem.place._asdict(),
        "advice": voice.advice(problem),
    }


def report_record(report: Report, voice: Voice) -> dict[str, Any]:
    """A report as plain data, for JSON."""
    fairness = report.fairness
    problems = fairness.problems if fairness else report.problems
    return {
        "sound": report.sound,
        "fair": report.fair,
        "faults": list(report.faults),
        "fairness_faults": list(fairness.faults) if fairness else [],
        "problems": [problem_record(problem, voice) for problem in problems],
        "remarks": list(fairness.remarks) if fairness else [],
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
