"""Dungeon Features, rolled on to a level before its tokens are balanced."""

from random import Random

from delvekit.layouts.model import Level, Settings


def add_features(level: Level, settings: Settings, rng: Random) -> Level:
    return level
