"""Dungeons that many tests share. Digging one is slow, so a run digs each request only once, on either core."""

import hashlib
import os
import pickle
import tempfile
from functools import cache, wraps
from pathlib import Path

import delvekit

SCENARIOS = ("basic", "capture-the-flag", "death-match", "crusade", "snatch-and-grab")
PLANS = ("hub", "chasm", "warren", "keep", "catacombs")
FOLDER_VARIABLE = "DELVEKIT_TEST_DUNGEONS"  # tells other processes where the stock is


@cache
def stock(players, seed):
    """Five seeds in a row give every scenario and every kind of plan."""
    plan = PLANS[(seed + players) % 5]
    return delvekit.generate(delvekit.Settings(players=players, seed=seed, scenario=SCENARIOS[seed % 5], plan=plan))


def remembered(generate, folder):
    """`generate`, with its dungeons kept in a folder. A refusal, and a request that names a file, are not kept."""

    @wraps(generate)
    def remembering(settings, table):
        if any(Path(name).suffix for name in settings.tiles):
            return generate(settings, table)
        file = folder / hashlib.sha256(repr((settings, table)).encode()).hexdigest()
        if not file.exists():
            dungeon = generate(settings, table)
            handle, draft = tempfile.mkstemp(dir=folder)
            with os.fdopen(handle, "wb") as out:
                pickle.dump(dungeon, out)
            Path(draft).replace(file)
        return pickle.loads(file.read_bytes())

    return remembering
