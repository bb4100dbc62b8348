"""Choose a seed by whole games, for a host who would sooner wait than trust the generator's estimate."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.batch import seeds_from
from delvekit.game.statistics import judge
from delvekit.game.tally import Result
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.playtesting import results_of, trial_of
from delvekit.rule_sets import generate

MOST_DUNGEONS = 16
GAMES = 2000  # that a dungeon must come through
GAMES_A_LOOK = 200
WIDEST = 0.04  # a spread that passes. It is under the 5 points that are wanted, since a dungeon may pass by luck
DICE = "fairest"  # not those of `playtest`, which can then give a second opinion


class Tried(NamedTuple):
    dungeon: Dungeon
    games: int
    spread: float  # of the wins, or of who is first at the flag or lair, if that is wider
    even: bool

    @property
    def gap_words(self) -> str:
        return f"the entrances differ by {counted(round(self.spread * 100), 'point')} in {self.games:,} simulated games"


def fairest(
    settings: Settings,
    table: Table | None,
    tell: Callable[[Tried], object],
    games: int | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> Tried:
    """The first dungeon that its games do not show to be uneven, or else the least uneven.

    `tell` hears of each dungeon when its games are over, and `progress` of their count as it grows.
    """
    dropped = []
    for dungeon in _dungeons(settings, table):
        tell(tried := _tried(dungeon, games or GAMES, progress))
        if tried.even:
            return tried
        dropped.append(tried)
    return min(dropped, key=lambda each: each.spread)


def _dungeons(settings: Settings, table: Table | None) -> Iterator[Dungeon]:
    yield (first := generate(settings, table))
    # As words, or seeds 7 and 8 would often end on the same dungeon.
    for seed in seeds_from(str(first.settings.seed), MOST_DUNGEONS)[1:]:
        with suppress(DelvekitError):  # a tight table may suit only some seeds
            yield generate(replace(settings, seed=seed), table)


def _tried(dungeon: Dungeon, games: int, progress: Callable[[int], object]) -> Tried:
    """Play stops as soon as the dungeon is shown to be uneven."""
    results = list[Result]()
    with closing(results_of(trial_of(dungeon, seed=DICE), games)) as played:
        for result in played:
            results.append(result)
            progress(len(results))
            if len(results) % GAMES_A_LOOK == 0 and not _so_far(dungeon, results).even:
                break
    return _so_far(dungeon, results)


def _so_far(dungeon: Dungeon, results: Sequence[Result]) -> Tried:
    entrances = [marker.number for marker in dungeon.levels[0].markers_of("entrance")]
    contests = ([each.winner for each in results], [each.first_at.get(each.prize_at or 0) for each in results])
    spreads = [judge([winners.count(number) for number in entrances], len(results))[1:] for winners in contests]
    even = all(spread <= max(WIDEST, by_chance) for spread, by_chance in spreads)
    return Tried(dungeon, len(results), max(spread for spread, _ in spreads), even)
