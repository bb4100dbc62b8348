"""Features leave a way to the goal and the treasure, by the movement of the game at hand."""

from random import Random

from feature_dungeons import D66, record
from saved import faults_of, made, space_at

from delvekit.generator.features import add_features
from delvekit.layouts.grid import block
from delvekit.layouts.model import Level, Link, Marker, Settings, Space
from delvekit.rules.features.model import Feature


def quest():
    return made("hero-quest", 1, features=True)


def beside(x, y):
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def test_no_feature_closes_the_one_straight_way_to_a_goal():
    """The goal is in a corner with a chest to its east, which leaves only the square to its south."""
    spaces = (Space("A", "chamber", tuple(block(0, 0, 4, 4))), Space("E", "entry", tuple(block(4, 2, 2, 2))))
    door = Link("door", (((3, 2), (4, 2)), ((3, 3), (4, 3))))
    markers = (Marker("objective", ((0, 0),), 1), Marker("chest", ((1, 0),)), Marker("entrance", ((5, 2),), 1))
    own = (Feature("Boulder", tuple(D66)), Feature("Plinth", place="centre"))

    def closed(system):
        rolls = (Settings(system=system, seed=seed, features=True, own_features=own) for seed in range(30))
        levels = (add_features(Level(spaces, (door,), (), markers), each, Random(each.seed)) for each in rolls)
        return {cell for level in levels for marker in level.markers if marker.blocks for cell in marker.cells}

    assert (0, 1) in closed("room-decks")  # where a diagonal still reaches it
    assert (0, 1) not in closed("hero-quest") != set()


def test_check_finds_a_goal_that_only_a_diagonal_would_reach():
    saved = record(quest())
    (level,) = saved["levels"]
    (goal,) = (tuple(m["cells"][0]) for m in level["markers"] if m["kind"] == "objective")
    room = space_at(level)[goal]
    tags = ["dungeon-feature", "roll:12", "unseen"]
    level["markers"] += [
        {"kind": "feature", "name": "Rocks", "cells": [cell], "blocks": True, "tags": tags}
        for cell in beside(*goal)
        if list(cell) in room["cells"]
    ]
    assert "box in the goal" in faults_of(saved)
