"""When no fair plan can be made: the smallest change that works, found by trying it."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from msgspec.structs import replace

from delvekit.generator.brief import NARROWEST, Brief, make_brief, token_counts
from delvekit.generator.recipe import ATTEMPTS, first_fair
from delvekit.generator.shortage import lacking_basics, shortage
from delvekit.layouts.model import Settings, Table
from delvekit.layouts.request import LONGEST_SIDE
from delvekit.rules.errors import DelvekitError

QUICK_TRY = 6  # attempts; a full run begins with the same ones, so what passes here passes there

Change = tuple[str, Settings, Table]


def refusal(settings: Settings, brief: Brief) -> DelvekitError:
    table = f"a {brief.table.width}x{brief.table.height} in table"
    if brief.fits and brief.box and not _fills_usual_table(settings, brief) and (wanting := shortage(settings, brief)):
        return wanting
    if brief.fits:
        cause = f"No fair plan for {brief.players} players was found on {table} with these settings."
        kinds = [_plainer_counts(settings, brief), _larger_tables(settings, brief, 2)]
        mends = islice(filter(None, (_first_that_works(changes, brief, QUICK_TRY) for changes in kinds)), 1)
    else:
        cause = f"{brief.players} players and {brief.chambers} chambers do not fit on {table}."
        kinds = [_larger_tables(settings, brief, 1), _fewer_players(settings, brief)]
        mends = islice(filter(None, (_first_that_works(changes, brief, ATTEMPTS) for changes in kinds)), 2)
    found = ", or ".join(mends)
    return DelvekitError(
        f"{cause} The smallest change that works: {found}." if found else f"{cause} Use the default counts and table."
    )


def _fills_usual_table(settings: Settings, brief: Brief) -> bool:
    """If so, the table is at fault and not the box."""
    usual = make_brief(settings, None, brief.box)
    return usual.table != brief.table and not lacking_basics(usual) and bool(first_fair(settings, usual, QUICK_TRY))


def _first_that_works(changes: Iterator[Change], asked: Brief, attempts: int) -> str | None:
    for flags, settings, table in changes:
        try:
            brief = make_brief(settings, table, asked.box)
        except DelvekitError:
            continue
        if first_fair(settings, brief, attempts):
            return flags
    return None


def _larger_tables(settings: Settings, brief: Brief, step: int) -> Iterator[Change]:
    """The next few tables that are large enough, growing the shorter side."""
    sides, tried = [max(brief.table.width, NARROWEST), max(brief.table.height, NARROWEST)], 0
    while tried < 5 and max(sides) <= LONGEST_SIDE:
        if sides[0] * sides[1] >= brief.least_area and Table(*sides) != brief.table:
            yield f"--table {sides[0]}x{sides[1]}in", settings, Table(*sides)
            step, tried = step + tried, tried + 1
        sides[sides.index(min(sides))] += step


def _fewer_players(settings: Settings, brief: Brief) -> Iterator[Change]:
    for players in range(brief.players - 1, 1, -1):
        yield f"--players {players}", replace(settings, players=players), brief.table


def _plainer_counts(settings: Settings, brief: Brief) -> Iterator[Change]:
    """Each count that the host set, moved towards its default; then all of them at their defaults."""
    plain = Settings(
        players=settings.players, scenario=settings.scenario, entrances=settings.entrances, vault=settings.vault
    )
    defaults = {**asdict(token_counts(plain, brief.chambers)), "chambers": 2 * brief.entrances + 4}
    odd: dict[str, Any] = {name: n for name, n in defaults.items() if getattr(settings, name) not in (None, n)}
    for name, default in odd.items():
        asked = getattr(settings, name)
        for count in dict.fromkeys([asked + (1 if default > asked else -1), (asked + default) // 2, default]):
            if count != asked:
                change: dict[str, Any] = {name: count}
                yield f"--{name} {count}", replace(settings, **change), brief.table
    if len(odd) > 1:
        yield " ".join(f"--{name} {count}" for name, count in odd.items()), replace(settings, **odd), brief.table
