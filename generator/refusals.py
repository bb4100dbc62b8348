"""When no fair plan can be made: the smallest change that works, found by trying it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Change, Mend, Step, TableSize, change
from delvekit.generator.box import box_of
from delvekit.generator.brief import NARROWEST, Brief, Counts, make_brief, token_counts
from delvekit.generator.recipe import ATTEMPTS, can_be_made
from delvekit.generator.shortage import lacking_basics, listed, pieces_to_add
from delvekit.layouts.length import usual_chambers
from delvekit.layouts.model import Settings, Table
from delvekit.layouts.tile_sets import load_tile_set
from delvekit.settings.checks import LONGEST_SIDE

QUICK_TRY = 6  # attempts; a full run begins with the same ones, so what passes here passes there
BOX_TRY = 20


class Request(Struct, frozen=True):
    """Just as the host gave it, so that a change is tried as they would take it."""

    settings: Settings
    table: Table | None

    def works(self, mend: Change, attempts: int) -> bool:
        values = dict(mend.values)
        table = values.pop("table", self.table)
        usual = Settings()
        settings = replace(
            self.settings, **{name: getattr(usual, name) if value is None else value for name, value in values.items()}
        )
        try:
            sets = [load_tile_set(name) for name in settings.tiles]
            brief = make_brief(settings, table, box_of(sets))
        except DelvekitError:
            return False
        return not lacking_basics(brief) and can_be_made(settings, brief, attempts)

    def working(self, kinds: Iterable[Iterable[Change]], attempts: int, most: int) -> list[Change]:
        """The first change of each kind that works, until there are enough."""
        firsts = (next((mend for mend in kind if self.works(mend, attempts)), None) for kind in kinds)
        return list(islice(filter(None, firsts), most))


def refusal(request: Request, brief: Brief) -> DelvekitError:
    table, settings = TableSize(brief.table.width, brief.table.height), request.settings
    if not brief.fits:
        kinds = [_larger_tables(brief, 1), _fewer_players(brief)]
        mends = request.working(kinds, ATTEMPTS, 2) or _last_resort(request)
        words = f"{counted(brief.players, 'player')} and {brief.chambers} chambers do not fit on ", table, "."
        return DelvekitError(*words, cause="no-room", setting="table", mends=mends)
    if brief.box and not _fills_usual_table(request) and (wanting := _box_refusal(request, brief)):
        return wanting
    kinds = [
        iter([change(plan=None)] if settings.plan else []),
        _plainer_counts(settings, brief),
        _larger_tables(brief, 2),
    ]
    mends = request.working(kinds, QUICK_TRY, 1) or _last_resort(request)
    words = f"No fair plan for {counted(brief.players, 'player')} was found on ", table, " with these settings."
    suspect = next((name for mend in mends for name in mend.values), None)
    return DelvekitError(*words, cause="no-fair-plan", setting=suspect, mends=mends)


def clash_refusal(request: Request, error: DelvekitError) -> DelvekitError:
    """Sets that cannot share a box may each serve alone."""
    names = request.settings.tiles
    without = (change(tiles=names[:index] + names[index + 1 :]) for index in reversed(range(len(names))))
    mends = request.working([without, [change(tiles=None)]], BOX_TRY, 1)
    return DelvekitError(*error.problem.words, cause="conflict", setting="tiles", mends=[*mends, *error.problem.mends])


def _fills_usual_table(request: Request) -> bool:
    """If so, the table is at fault and not the box."""
    return request.table is not None and request.works(change(table=None), QUICK_TRY)


def _box_refusal(request: Request, brief: Brief) -> DelvekitError | None:
    """None if more pieces would not help."""
    names, words = (
        request.settings.tiles,
        f"The box is too small for {counted(brief.players, 'player')} and {brief.chambers} chambers.",
    )
    if lacking := lacking_basics(brief):
        words += f" It lacks at least {listed(lacking)}."
    owned = [load_tile_set(name).name for name in names]
    mends: list[Mend] = []
    for has, more in (("standard", "expansion"), ("expansion", "standard")):
        if has in owned and more not in owned and request.works(both := change(tiles=(*names, more)), BOX_TRY):
            mends = [both, Step("print-set", more)]
    if not mends:
        enough = pieces_to_add(request.settings, brief, BOX_TRY)
        if not (enough or lacking):
            return None
        mends = [Step("add-pieces", listed(enough))] if enough else []
        fewer_chambers = [change(chambers=None)] if request.settings.chambers else []
        mends += request.working([fewer_chambers, _fewer_players(brief), [change(tiles=None)]], BOX_TRY, 1)
    return DelvekitError(words, cause="box-too-small", setting="tiles", mends=mends)


def _last_resort(request: Request) -> list[Change]:
    """Leave out all that makes the request hard, and then the box too."""
    names = [*(field.name for field in fields(Counts)), "chambers", "entrances", "plan", "minutes"]
    plain: dict[str, Any] = {name: None for name in names if getattr(request.settings, name) is not None}
    tables: list[dict[str, Any]] = [{"table": None}] if request.table else []
    boxes: list[dict[str, Any]] = [{"tiles": None}] if request.settings.tiles else []
    changes = [*tables, plain, *(plain | table for table in tables)]
    changes += [changes[-1] | box for box in boxes]
    seeds = (change(seed=seed) for seed in (1, 2, 3))
    return request.working([chain(map(Change, filter(None, changes)), seeds)], ATTEMPTS, 1)


def _larger_tables(brief: Brief, step: int) -> Iterator[Change]:
    """The next few tables that are large enough, growing the shorter side."""
    sides, tried = [max(brief.table.width, NARROWEST), max(brief.table.height, NARROWEST)], 0
    while tried < 5 and max(sides) <= LONGEST_SIDE:
        if sides[0] * sides[1] >= brief.least_area and Table(*sides) != brief.table:
            yield change(table=Table(*sides))
            step, tried = step + tried, tried + 1
        sides[sides.index(min(sides))] += step


def _fewer_players(brief: Brief) -> Iterator[Change]:
    return (change(players=players) for players in range(brief.players - 1, 1, -1))


def _plainer_counts(settings: Settings, brief: Brief) -> Iterator[Change]:
    """Each count that the host set, moved towards its default; then all of them at their defaults."""
    plain = Settings(
        players=settings.players, scenario=settings.scenario, entrances=settings.entrances, vault=settings.vault
    )
    defaults = {**asdict(token_counts(plain, brief.chambers)), "chambers": usual_chambers(brief.entrances)}
    odd = {name: n for name, n in defaults.items() if getattr(settings, name) not in (None, n)}
    for name, default in odd.items():
        asked = getattr(settings, name)
        for count in dict.fromkeys([asked + (1 if default > asked else -1), (asked + default) // 2, default]):
            if count != asked:
                yield Change({name: count})
    if len(odd) > 1:
        yield Change(odd)
