"""The chambers and encounter tokens that make a game as long as the host asked."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Mend, change
from delvekit.layouts.length import ROUNDED_TO, USUAL_ENCOUNTERS, likely_minutes, rounded
from delvekit.layouts.model import Settings, Table
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.dungeon import SCENARIOS

CLOSE_ENOUGH = 0.12  # of the minutes asked for; the estimate's own error takes the rest of a quarter
MOST_TIMES_USUAL = 3  # chambers; more would add much to print, and little to the game
LEAST_ROOM = 75  # squares of table for each chamber
MOST_ENCOUNTERS = 1.6  # to a chamber
ODD_SIZE = 0.1  # a floor grows or shrinks only where that gains more than this much of the minutes
ODD_ENCOUNTERS = 0.15  # the cost of one more or fewer to a chamber than usual, as a share of the minutes


def sized(settings: Settings, table: Table | None, usual: int, least: int) -> Settings:
    """The settings with both counts filled in. Any that the host gave stay. `usual` and `least` are chambers."""
    if (asked := settings.minutes) is None:
        return settings
    minutes = _lengths(settings, table, usual, least)

    def cost(size: tuple[int, int]) -> float:
        chambers, encounters = size
        odd = ODD_ENCOUNTERS * abs(encounters / chambers - USUAL_ENCOUNTERS)
        return abs(math.log(minutes[size] / max(asked, 1))) + odd + ODD_SIZE * abs(math.log(chambers / usual))

    if not minutes:  # the host's own counts are at fault, and are refused in their turn
        return settings
    if close := _close_to(asked, minutes):
        chambers, encounters = min(close, key=cost)
        return replace(settings, chambers=chambers, encounters=encounters)
    nearest = rounded(min(minutes.values(), key=lambda each: abs(each - asked)))
    mends: list[Mend] = [change(minutes=nearest)]
    if table and _close_to(asked, _lengths(settings, None, usual, least)):
        mends.append(change(table=None))
    name = load_rulebook().scenarios[settings.scenario].name
    here = ""
    if len(mends) > 1:
        here = " on this table"
    elif settings.chambers or settings.encounters:
        here = " with these counts"
    if not table and (other := _scenario_for(asked, settings, usual)):
        mends.append(change(scenario=other))
    bound = "at most" if nearest < asked else "at least"
    players = counted(settings.players, "player")
    words = f"{name} for {players} takes {bound} about {nearest} minutes{here}, by our estimate."
    raise DelvekitError(words, cause="conflict", setting="minutes", mends=mends)


def _scenario_for(asked: int, settings: Settings, usual: int) -> str | None:
    """One that takes so long on an ordinary floor, which has room for the candidates of any."""
    if settings.solitaire or settings.chambers or settings.encounters:
        return None
    for name in SCENARIOS:
        if _close_to(asked, _lengths(replace(settings, scenario=name), None, usual, usual)):
            return name
    return None


def _close_to(asked: int, minutes: dict[tuple[int, int], float]) -> list[tuple[int, int]]:
    allowed = max(CLOSE_ENOUGH * asked, ROUNDED_TO / 2)
    return [size for size, each in minutes.items() if abs(each - asked) <= allowed]


def _lengths(settings: Settings, table: Table | None, usual: int, least: int) -> dict[tuple[int, int], float]:
    """The minutes for each number of chambers and of encounters that is on offer."""
    most = usual if settings.tiles else MOST_TIMES_USUAL * usual  # a box holds the pieces for a usual floor
    if table:
        most = max(least, min(most, table.width * table.height // LEAST_ROOM))
    return {size: likely_minutes(settings.scenario, settings.players, *size) for size in _sizes(settings, least, most)}


def _sizes(settings: Settings, least: int, most: int) -> Iterator[tuple[int, int]]:
    for chambers in [settings.chambers] if settings.chambers else range(least, most + 1):
        if settings.encounters is None:
            yield from ((chambers, count) for count in range(chambers, int(MOST_ENCOUNTERS * chambers) + 1))
        elif chambers <= settings.encounters <= 2 * chambers:
            yield chambers, settings.encounters
