"""Features leave a way to the goal and the treasure, by the movement of the game at hand."""

from random import Random

import networkx as nx
from feature_dungeons import record
from msgspec.structs import replace
from saved import faults_of, made, space_at

from delvekit.generator.features import add_features
from delvekit.layouts.feature_tags import unrolled

SOLID_ONCE_SEEN = ("Stake Pit", "Trapdoor")


def quest():
    return made("hero-quest", 1, features=True)


def beside(x, y):
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def prizes_in_reach(level):
    """The goal and the chests that a hero can come up to from a door of their room, by straight steps."""
    spaces, prizes = (
        space_at(level),
        {tuple(m["cells"][0]) for m in level["markers"] if m["kind"] in ("objective", "chest")},
    )
    solid = [m for m in level["markers"] if m.get("blocks") or m.get("name") in SOLID_ONCE_SEEN]
    solid += [area for area in level["terrain"] if not area["passable"]]
    free = spaces.keys() - prizes - {tuple(cell) for thing in solid for cell in thing["cells"]}
    steps = nx.Graph((cell, to) for cell in free for to in beside(*cell) if to in free and spaces[to] is spaces[cell])
    doors = (tuple(cell) for link in level["links"] for edge in link["edges"] for cell in edge)
    steps.add_edges_from(("doors", cell) for cell in doors if cell in free)
    reached = nx.node_connected_component(steps, "doors")
    return {at for at in prizes if any(cell in reached and spaces[cell] is spaces[at] for cell in beside(*at))}


def test_no_roll_of_features_takes_a_prize_out_of_a_heros_reach():
    bare = replace(quest(), levels=(unrolled(quest().levels[0]),))
    before = prizes_in_reach(record(bare)["levels"][0])
    assert before
    for seed in range(40):
        level = add_features(bare.levels[0], replace(bare.settings, seed=seed), Random(seed))
        assert prizes_in_reach(record(replace(bare, levels=(level,)))["levels"][0]) == before, seed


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
