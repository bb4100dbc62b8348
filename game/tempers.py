"""The bots' tempers and the assumed pace of a table, as templates/dungeoncrawl/playtest.toml holds them.

The generator's estimate reads them too, and so need not load the engine.
"""

from functools import cache

from delvekit.basics.reading import read_template
from delvekit.rules.charts import Record

# What every bot adds to a walk, in inches.
DOOR = 8
ANY_ERRAND = 8  # it takes about a turn, however near it is


class Wants(Record, frozen=True):
    container: float
    token: float
    spot: float
    pile: float
    prize: float


class Temper(Record, frozen=True):
    wants: Wants
    lead: int
    spread: int
    goodies_for_evil: int
    shares_locks: bool = False
    hinders_itself: bool = False
    picks_fights: bool = False
    cleric_fights: bool = False
    rests: bool = False


class Seconds(Record, frozen=True):
    turn: float
    move: float
    roll: float
    critter: float
    goodie: float


class Assumptions(Record, frozen=True):
    seconds: Seconds
    tempers: dict[str, Temper]


@cache
def assumptions() -> Assumptions:
    return read_template("dungeoncrawl/playtest.toml", Assumptions)
