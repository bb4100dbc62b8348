"""How long a game of DungeonCrawl is likely to take. The estimate was fitted to simulated games."""

import math
from functools import cache

from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.layouts.model import Dungeon
from delvekit.settings.dungeon import FEWEST_ENTRANCES

ROUNDED_TO = 5  # minutes
USUAL_ENCOUNTERS = 1.25  # to a chamber
SMALLEST = 0.5  # of the usual size; no smaller dungeon was played


class Pace(Struct, frozen=True, forbid_unknown_fields=True):
    """The median minutes of a game are `minutes`, times each of `size_terms` to the power of its weight."""

    minutes: float  # for four players in a dungeon of the usual size
    players: float
    size: float
    levelling: float


@cache
def _paces(players: int) -> dict[str, Pace]:
    return read_template(f"dungeoncrawl/{'solitaire-length' if players == 1 else 'length'}.toml", dict[str, Pace])


def usual_chambers(entrances: int) -> int:
    return 2 * entrances + 4


def size_terms(players: int, chambers: int, encounters: int, levelling: float) -> tuple[float, float]:
    """A larger dungeon adds less and less, since parties die or leave before they have seen it all."""
    size = math.sqrt(chambers * max(encounters, chambers) / USUAL_ENCOUNTERS) / usual_chambers(
        max(players, FEWEST_ENTRANCES)
    )
    return players / 4, math.exp((1 - max(size, SMALLEST) ** -levelling) / levelling)


def likely_minutes(scenario: str, players: int, chambers: int, encounters: int) -> float:
    pace = _paces(players)[scenario]
    crowd, size = size_terms(players, chambers, encounters, pace.levelling)
    return float(pace.minutes * crowd**pace.players * size**pace.size)


def rounded(minutes: float) -> int:
    return ROUNDED_TO * max(1, round(minutes / ROUNDED_TO))


def size_of(dungeon: Dungeon) -> tuple[int, int, int]:
    """Its players, and the chambers and encounter tokens that can be walked to."""
    level = dungeon.levels[0]
    spaces = [space for space in level.spaces if not space.sealed]
    floor = {cell for space in spaces for cell in space.cells}
    encounters = sum(marker.cells[0] in floor for marker in level.markers_of("encounter"))
    return dungeon.settings.players, max(1, sum(space.kind == "chamber" for space in spaces)), encounters


def expected_minutes(dungeon: Dungeon) -> int | None:
    """Of play, without setting up. None for a game that no bots have played."""
    if not dungeon.settings.has_scenario or dungeon.settings.scenario not in _paces(dungeon.settings.players):
        return None
    return rounded(likely_minutes(dungeon.settings.scenario, *size_of(dungeon)))
