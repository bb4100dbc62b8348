"""Who wins, and how long it takes, on default dungeons. Prints two tables of docs/figures.md.

python3 run.py benchmark evenings [SEEDS [GAMES]]
"""

import multiprocessing
import sys
from itertools import product
from statistics import fmean, median

import delvekit
from delvekit.game.bots import RandomBot
from delvekit.game.matches import bots_for, deal_tempers, new_game, play_out
from delvekit.playtesting import trial_of
from delvekit.rules.rulebook import load_rulebook

PLAYERS = range(2, 7)
DUELS = 40  # for each scenario


def dungeon(scenario: str, players: int, seed: int) -> delvekit.Dungeon:
    return delvekit.generate(delvekit.Settings(players=players, scenario=scenario, seed=seed))


def played(request: tuple[str, int, int, int]) -> delvekit.Playtest:
    return delvekit.playtest(dungeon(*request[:3]), request[3], cores=1)


def duel(request: tuple[str, int]) -> str:
    """Each duel has its own dungeon. The random bot takes the first seat in every other one."""
    scenario, seed = request
    game = new_game(trial_of(dungeon(scenario, 2, seed)).setting(), seed)
    players, fool = bots_for(deal_tempers(game, seed), seed), game.state.parties[seed % 2].entrance
    winner = play_out(game, players | {fool: RandomBot(seed)}).events[-1].winner
    return "nobody" if winner is None else "random" if winner == fool else "sensible"


def row(name: str, players: int, reports: list[delvekit.Playtest]) -> str:
    spreads = [report.spread * 100 for report in reports]
    cells = [
        f"{median(spreads):.0f} / {max(spreads):.0f}",
        f"{median(report.chance_spread for report in reports) * 100:.0f}",
        f"{fmean(report.undecided for report in reports):.0%}",
        f"{median(report.rounds.median for report in reports):.0f}",
        f"{median(report.minutes.median for report in reports):.0f}",
        f"{fmean(report.wiped_out for report in reports):.1f}",
        f"{fmean(report.rivals_fight for report in reports):.0%}",
    ]
    return f"| {name} | {players} | {' | '.join(cells)} |"


def main(seeds: int = 3, games: int = 400) -> None:
    scenarios = load_rulebook().scenarios
    with multiprocessing.Pool() as pool:
        print("| Scenario | Sensible bot wins | Random bot wins | Nobody |\n|---|---|---|---|")
        for key, scenario in scenarios.items():
            winners = pool.map(duel, product([key], range(1, DUELS + 1)), 1)
            counts = (str(winners.count(who)) for who in ("sensible", "random", "nobody"))
            print(f"| {scenario.name} | {' | '.join(counts)} |", flush=True)
        if not seeds:
            return
        print("\n| Scenario | Players | Spread, median / most | By chance | Undecided | Rounds | Minutes ", end="")
        print("| Wiped out | Rivals fight |\n|---|---|---|---|---|---|---|---|---|")
        reports = pool.imap(played, product(scenarios, PLAYERS, range(1, seeds + 1), [games]))
        for key, players in product(scenarios, PLAYERS):
            print(row(scenarios[key].name, players, [next(reports) for _ in range(seeds)]), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
