"""A few seeds, as plans that a person can read, so that a change to what a seed gives shows in a diff.

After a change that is meant, raise `GENERATOR_REVISION`, and write them afresh:

    python3 run.py script tests/test_catalogue.py
"""

import tempfile
from pathlib import Path

import pytest

from delvekit import Settings, check, export, generate

FOLDER = Path(__file__).parent / "catalogue"
CATALOGUE = {
    "two-players": Settings(players=2, seed=1),
    "four-players-flag": Settings(seed=7, scenario="capture-the-flag"),
    "six-players-vault": Settings(players=6, seed="moss", scenario="crusade", vault=True),
    "standard-box": Settings(players=3, seed=1, tiles=("standard",)),
    "features": Settings(players=2, seed=2, features=True),
    "double-decker": Settings(system="double-decker", seed=1, board="8x7"),
    "room-decks": Settings(system="room-decks", seed=1),
    "room-decks-rivals": Settings(system="room-decks", seed=1, players=2, competitive=True),
    "hero-quest": Settings(system="hero-quest", seed=1),
}


def entry(settings):
    dungeon = generate(settings)
    with tempfile.TemporaryDirectory() as folder:
        plans = [file.read_text(encoding="utf-8") for file in export(dungeon, "text", folder) if file.suffix == ".txt"]
    gaps = [f"{reading.label}: gap {reading.gap:.1f}" for reading in check(dungeon).fairness.readings]
    return "\n".join([dungeon.name, dungeon.story, *gaps, "", *(plan.split("\nName:")[0] for plan in plans)])


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_seed_gives_the_dungeon_in_the_catalogue(name):
    assert entry(CATALOGUE[name]) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name, settings in CATALOGUE.items():
        (FOLDER / f"{name}.txt").write_text(entry(settings), encoding="utf-8")
