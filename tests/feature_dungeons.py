"""Dungeons with features, and ways to read them, for the tests of Dungeon Features."""

import json
from functools import cache
from pathlib import Path
from random import Random

from msgspec.structs import replace

import delvekit
from delvekit import Settings
from delvekit.generator.features import add_features
from delvekit.layouts.file import encode

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "features.toml"

# The rules' table, typed out again so that the product's own copy is under test.
D66 = {
    **{11: "Dwarven Skeleton", 12: "Rocks", 13: "Weapon Rack", 14: "Bone Pile", 15: "Trapdoor", 16: "Trapdoor"},
    **{21: "Barrel", 22: "Treasure Chest", 23: "Closed Chest", 24: "Closed Chest", 25: "Gas Chest", 26: "Items"},
    **{31: "Stake Pit", 32: "Stake Pit", 33: "Iron Grate", 34: "Slime Pit", 35: "Shaft Hole", 36: "Portcullis"},
    **{41: "Skull", 42: "Skull", 43: "Trip Wire", 44: "Dead Orc", 45: "Pentagram", 46: "Items 2"},
    **{51: "Medallion", 52: "Brazier", 53: "Pit", 54: "Prisoners", 55: "Stairs", 56: "Liquid"},
    **{61: "Lava Flow", 62: "War Helm", 63: "Air Grates", 64: "Cracked Stones", 65: "Table", 66: "Items 3"},
}
SQUARES = {"Pit": 4, "Prisoners": 4, "Lava Flow": 4, "Stairs": 2, "Liquid": 2, "Table": 2, "Portcullis": 2}
ROOMY_FLOORS = (3, 5, 7)  # seeds whose floors have room for every feature, even among their tokens
POWER = {1: 0, 2: 1, 3: 1, 4: 1, 5: 2, 6: 2}


@cache
def made(**settings):
    return delvekit.generate(Settings(**settings))


@cache
def rolled(seed, **settings):
    """Features rolled straight on to one of three stocked floors, which is far quicker than a new dungeon."""
    dungeon = made(seed=ROOMY_FLOORS[seed % 3], players=2, plan="hub")
    settings = replace(dungeon.settings, seed=seed, features=True, **settings)
    return replace(dungeon, settings=settings, levels=(add_features(dungeon.levels[0], settings, Random(seed)),))


def record(dungeon):
    return json.loads(encode(dungeon))


def features(dungeon):
    return [marker for level in dungeon.levels for marker in level.markers if "dungeon-feature" in marker.tags]


def holding(*names, hidden=None):
    """The first rolled dungeon that has all these features."""
    for seed in range(500):
        if {m.name for m in features(rolled(seed)) if hidden in (None, m.hidden)}.issuperset(names):
            return rolled(seed)
    raise AssertionError(f"{names} never came up")


def with_markers(dungeon, markers):
    return replace(dungeon, levels=(replace(dungeon.levels[0], markers=tuple(markers)),))
