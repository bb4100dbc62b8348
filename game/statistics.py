"""From a tally of games to the report."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
from msgspec.structs import asdict

from delvekit.game.setting import Setting
from delvekit.game.tally import Result, Tally
from delvekit.game.tempers import assumptions
from delvekit.game.unplayed import not_played
from delvekit.layouts.playtest import EVEN_SPREAD, Candidate, Heat, Playtest, Range, RoomVisits, Share, Verdict

_Z = 1.96  # for 95%
_TRIALS = 20_000


def margin(wins: int, games: int) -> float:
    """Half of Wilson's interval, which stays honest at shares near 0 and with few games."""
    share = wins / games
    return _Z * math.sqrt(share * (1 - share) / games + _Z**2 / (4 * games**2)) / (1 + _Z**2 / games)


def judge(wins: Sequence[int], games: int) -> tuple[Verdict, float, float]:
    """The verdict, the spread, and the spread that equal entrances would pass once in twenty times.

    The best and the worst of several differ by more than any one margin suggests, so the spread itself is tested.
    """
    equal = np.random.RandomState(0).multinomial(sum(wins), [1 / len(wins)] * len(wins), _TRIALS)
    by_chance = float(np.quantile(np.ptp(equal, axis=1), 0.95, method="higher")) / games
    spread = (max(wins) - min(wins)) / games
    if spread > by_chance:
        return "uneven" if spread > EVEN_SPREAD else "slightly-uneven", spread, by_chance
    enough = sum(wins) >= games / 2 and 0 < by_chance <= EVEN_SPREAD
    return "even" if enough else "unclear", spread, by_chance


def _shares(numbers: Iterable[int], wins: Counter[int | None], games: int) -> tuple[Share, ...]:
    return tuple(Share(number, wins[number] / games, round(margin(wins[number], games), 4)) for number in numbers)


def _range(values: Sequence[float]) -> Range:
    return Range(*(round(value) for value in np.percentile(values, (10, 50, 90)).tolist()))


def _candidate(number: int, results: Sequence[Result], entrances: Sequence[int]) -> Candidate:
    firsts = Counter(result.first_at[number] for result in results if number in result.first_at)
    wins = Counter(result.winner for result in results if result.prize_at == number)
    return Candidate(
        number,
        firsts.total(),
        {entrance: firsts[entrance] / max(1, firsts.total()) for entrance in entrances},
        wins.total(),
        {entrance: wins[entrance] / max(1, wins.total()) for entrance in entrances},
    )


def report(setting: Setting, tally: Tally, seed: int | str) -> Playtest:
    results, entrances = tally.results, list(setting.board.entrances)
    games, wins = len(results), Counter(result.winner for result in results)
    by_seat = Counter(result.seats.index(result.winner) + 1 if result.winner else None for result in results)
    played = Counter(temper for result in results for temper in result.tempers.values())
    won = Counter(result.tempers[result.winner] for result in results if result.winner)
    verdict, spread, by_chance = judge([wins[number] for number in entrances], games)
    sites = setting.board.numbered("objective") if setting.scenario.candidates else {}
    rooms = (space for space in setting.board.level.spaces if space.kind == "chamber")
    return Playtest(
        games=games,
        seed=seed,
        scenario=setting.dungeon.settings.scenario,
        exit=setting.exit_option if setting.scenario.exit_options else None,
        undecided=wins[None] / games,
        decisions=sum(result.decisions for result in results),
        verdict=verdict,
        spread=spread,
        chance_spread=by_chance,
        entrances=_shares(entrances, wins, games),
        seats=_shares(range(1, setting.players + 1), by_seat, games),
        tempers={temper: won[temper] / count for temper, count in sorted(played.items())},
        rounds=_range([result.rounds for result in results]),
        minutes=_range([result.seconds / 60 for result in results]),
        endings={ending: count / games for ending, count in Counter(r.ending for r in results).most_common()},
        fights=fmean(result.fights for result in results),
        deaths=fmean(result.deaths for result in results),
        wiped_out=fmean(result.wiped_out for result in results),
        rivals_meet=fmean(result.rivals_met for result in results),
        rivals_fight=fmean(result.rivals_fought for result in results),
        candidates=tuple(_candidate(number, results, entrances) for number in sites),
        rooms=tuple(RoomVisits(room.id, room.name, tally.visits[room.id] / games) for room in rooms),
        seconds_assumed=asdict(assumptions().seconds),
        not_played=tuple(not_played(setting.dungeon, setting.rulebook)),
        heat=Heat(*(tuple(sorted(counts.items())) for counts in (tally.walks, tally.fights, tally.deaths))),
    )
