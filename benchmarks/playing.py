"""Time the engine beside catanatron, a game simulator in pure Python, on one core. Prints a table of docs/figures.md.

    python3 run.py benchmark playing [GAMES]

The two take turns, so that a busy moment slows both. Our time is all of `playtest`: set-up, bots and statistics.
"""

import random
import resource
import sys
import time

from catanatron import Color, Game, RandomPlayer

import delvekit

DUNGEONS = 4
MEMORY_GAMES = 1000


def peer(games: int) -> tuple[float, int]:
    """Seconds, and actions taken."""
    start, actions = time.process_time(), 0
    for _ in range(games):
        game = Game([RandomPlayer(colour) for colour in Color], seed=random.randrange(1, 2**31))
        game.play()
        actions += len(game.state.actions)
    return time.process_time() - start, actions


def ours(dungeon: delvekit.Dungeon, games: int) -> tuple[float, int]:
    """Seconds, and decisions made."""
    start = time.process_time()
    report = delvekit.playtest(dungeon, games, cores=1)
    return time.process_time() - start, report.decisions


def row(measure: str, figure: float, base: float) -> None:
    verdict = "met" if figure >= base / 2 else "**missed**"
    print(f"| {measure} | {figure:,.1f} | {figure / base:.2f} × {base:,.1f} | 0.5 × | {verdict} |")


def main(games: int) -> None:
    random.seed(1)
    dungeons = [delvekit.generate(delvekit.Settings(players=4, scenario="basic", seed=n + 1)) for n in range(DUNGEONS)]
    timings = [(*ours(dungeon, games), *peer(games // 2)) for dungeon in dungeons]
    seconds, decisions, peer_seconds, actions = map(sum, zip(*timings, strict=True))
    print("| Measure | Delvekit | Ratio | Target | |\n|---|---|---|---|---|")
    row("Decisions a second", decisions / seconds, actions / peer_seconds)
    row("Four-player Basic games a second", DUNGEONS * games / seconds, DUNGEONS * (games // 2) / peer_seconds)
    if games >= MEMORY_GAMES / DUNGEONS:
        ours(dungeons[0], MEMORY_GAMES)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        verdict = "met" if peak < 300 else "**missed**"
        print(f"| Peak memory, after a thousand games | {peak:.0f} MB | | 300 MB | {verdict} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 250)
