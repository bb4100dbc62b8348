"""A dungeon's levels, one at a time."""

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import change
from delvekit.layouts.model import Dungeon


def one_level(dungeon: Dungeon, number: int) -> Dungeon:
    """The dungeon with only one level, counted from 1. Any function that draws a map will take it."""
    count = len(dungeon.levels)
    if not (isinstance(number, int) and 1 <= number <= count):
        levels = "one level" if count == 1 else f"{count} levels"
        words = f"There is no level {number!r}: this dungeon has {levels}."
        raise DelvekitError(words, setting="level", mends=[change(level=None if count == 1 else count)])
    level = dungeon.levels[number - 1]
    named = replace(level, name=level.name or f"Level {number}") if count > 1 else level
    return replace(dungeon, levels=(named,), level_links=())


def each_level(dungeon: Dungeon) -> list[Dungeon]:
    return [one_level(dungeon, number) for number in range(1, len(dungeon.levels) + 1)]
