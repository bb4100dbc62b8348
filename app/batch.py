"""Many dungeons at once, on every core."""

import multiprocessing
import os
import signal
from collections.abc import Generator
from functools import partial

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.rule_sets import generate

Seed = int | str


def seeds_from(first: Seed, count: int) -> list[Seed]:
    """A word cannot be counted on from, so it gains a number."""
    if isinstance(first, int):
        return list(range(first, first + count))
    return [first, *(f"{first}-{number}" for number in range(2, count + 1))]


def dungeons(settings: Settings, table: Table | None, seeds: list[Seed]) -> Generator[Dungeon, None, None]:
    """The dungeon for each seed, in order. Closing the iterator stops the workers."""
    # Ctrl-C reaches every process. Only this one should act on it.
    workers = max(1, min(len(seeds), os.cpu_count() or 1))
    with multiprocessing.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(partial(_dungeon, settings, table), seeds)


def _dungeon(settings: Settings, table: Table | None, seed: Seed) -> Dungeon:
    return generate(replace(settings, seed=seed), table)
