"""The ways from one level to others, for formats that keep each level in a file of its own."""

from delvekit.layouts.model import Dungeon, Level, LevelLink


def exits_from(dungeon: Dungeon, level: Level) -> list[tuple[LevelLink, int]]:
    """Each way out, with the number that the files of the level beyond it have in their names."""
    return [(link, link.to_level + 1) for link in dungeon.level_links if dungeon.levels[link.from_level] is level]
