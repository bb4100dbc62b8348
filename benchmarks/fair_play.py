"""How even default dungeons are in simulated games, and how well the estimates foretell it. For docs/figures.md.

python3 run.py benchmark fair_play [GAMES [SEEDS [SCENARIO:PLAYERS ...]]] [--fairest | --restock | --reroll]
"""

import multiprocessing
import sys
from collections.abc import Callable
from functools import partial
from statistics import fmean, median

import numpy as np
from msgspec.structs import replace

import delvekit
from delvekit.fairest import fairest
from delvekit.game.tally import Result
from delvekit.generator.estimate import forecast_of
from delvekit.generator.rerolling import reroll
from delvekit.layouts.length import expected_minutes
from delvekit.playtesting import results_of, trial_of
from delvekit.settings.dungeon import SCENARIOS

FLAG = "capture-the-flag"
ROWS = [f"{name}:4" for name in SCENARIOS] + [f"{name}:{n}" for name in ("basic", FLAG) for n in (2, 3, 6)]
BOXED_EVERY = 4  # seeds
WIDEST = 9  # points of spread, by the target
EARLY = 5  # the round before which a game is over too soon

Played = tuple[delvekit.Dungeon, list[Result]]


WAYS: dict[str, Callable[[delvekit.Settings], delvekit.Dungeon]] = {
    "": delvekit.generate,
    "--fairest": lambda settings: fairest(settings, None, lambda _: None).dungeon,
    "--restock": lambda settings: delvekit.restock(delvekit.generate(settings), seed=1),
    "--reroll": lambda settings: reroll(delvekit.generate(replace(settings, tiles=())), ["B", "G"], seed=settings.seed),
}


def play(scenario: str, players: int, games: int, way: str, seed: int) -> Played:
    tiles = ("standard", "expansion")[: 1 + (players > 4)] if seed % BOXED_EVERY == 0 else ()
    dungeon = WAYS[way](delvekit.Settings(scenario=scenario, players=players, seed=seed, tiles=tiles))
    return dungeon, list(results_of(trial_of(dungeon), games))


def shares(winners: list[int | None], entrances: int) -> np.ndarray:
    return np.array([winners.count(number + 1) for number in range(entrances)]) / max(1, len(winners))


def spreads(all_winners: list[list[int | None]], entrances: int) -> str:
    """The median and the most, the median that equal entrances would show in as many games, and how many miss."""
    found = [100 * np.ptp(shares(winners, entrances)) for winners in all_winners]
    games, decided = (round(fmean(map(count, all_winners))) for count in (len, lambda w: len(w) - w.count(None)))
    equal = np.random.RandomState(0).multinomial(decided, [1 / entrances] * entrances, 10_000)
    by_chance, over = 100 * np.median(np.ptp(equal, axis=1)) / games, sum(round(each, 6) > WIDEST for each in found)
    return f"{median(found):.2f} / {max(found):.1f} ({by_chance:.1f})" + (f", {over} over {WIDEST}" if over else "")


def estimated(dungeon: delvekit.Dungeon) -> np.ndarray:
    return forecast_of(dungeon).chances[0, :, :, 0].mean(axis=0)


def row(name: str, players: int, played: list[Played]) -> str:
    wins = [[result.winner for result in results] for _, results in played]
    firsts = [[result.first_at.get(result.prize_at or 0) for result in results] for _, results in played]
    tempers = sorted({temper for result in played[0][1] for temper in result.tempers.values()})
    by_temper = [
        np.ptp(np.array([temper_wins(results, temper, n + 1) for n in range(players)])) * 100
        for _, results in played
        for temper in tempers
    ]
    errors = [
        (seen - seen.mean()) - (guess - guess.mean())
        for (dungeon, _), winners in zip(played, wins, strict=True)
        for seen, guess in [(shares(winners, players), estimated(dungeon))]
    ]
    lengths = [median(r.seconds / 60 for r in results) / (expected_minutes(d) or 1) for d, results in played]
    cells = [
        spreads(wins, players),
        spreads(firsts, players) if any(firsts[0]) else "",
        f"{median(by_temper):.0f}",
        f"{100 * np.std(errors):.1f}",
        f"{fmean(w.count(None) / len(w) for w in wins):.0%}",
        f"{median(r.seconds / 60 for _, results in played for r in results):.0f}",
        f"{min(lengths):.2f} to {max(lengths):.2f}",
    ]
    return f"| {name} | {players} | {' | '.join(cells)} |"


def temper_wins(results: list[Result], temper: str, entrance: int) -> float:
    return fmean([result.winner == entrance for result in results if result.tempers[entrance] == temper] or [0])


def contest(played: list[Played]) -> str:
    best = max(
        shares([result.winner for result in results if result.prize_at == site.number], 4).max()
        for dungeon, results in played
        for site in dungeon.levels[0].markers_of("objective")
    )
    games = [result for _, results in played for result in results]
    fights, early = fmean(r.rivals_fought for r in games), fmean(r.rounds < EARLY for r in games)
    return f"Four-player flag: the best entrance at any site wins {best:.0%}; fights {fights:.0%}; early {early:.1%}"


def main(games: str = "2000", seeds: str = "12", *rows: str, way: str = "") -> None:
    print("| Scenario | Players | Wins | First there | One temper | Error | Undecided | Minutes | To the estimate |")
    print("|---" * 9 + "|")
    with multiprocessing.Pool() as pool:
        for name, count in (each.split(":") for each in rows or ROWS):
            players, numbers = int(count), range(1, 1 + int(seeds) // (1 if count == "4" else 2))
            played = pool.map(partial(play, name, players, int(games), way), numbers, 1)
            print(row(name, players, played), flush=True)
            if (name, players) == (FLAG, 4):
                print(contest(played), file=sys.stderr, flush=True)


if __name__ == "__main__":
    main(*(word for word in sys.argv[1:] if word not in WAYS), way=next((w for w in sys.argv if w in WAYS), ""))
