"""Sensible bots against random ones, on default dungeons. Prints a table of docs/figures.md.

python3 run.py benchmark evenings
"""

import multiprocessing
from itertools import product

import delvekit
from delvekit.game.bots import RandomBot
from delvekit.game.matches import bots_for, deal_tempers, new_game, play_out
from delvekit.playtesting import trial_of
from delvekit.rules.rulebook import load_rulebook

DUELS = 40  # for each scenario


def dungeon(scenario: str, players: int, seed: int) -> delvekit.Dungeon:
    return delvekit.generate(delvekit.Settings(players=players, scenario=scenario, seed=seed))


def duel(request: tuple[str, int]) -> str:
    """Each duel has its own dungeon. The random bot takes the first seat in every other one."""
    scenario, seed = request
    game = new_game(trial_of(dungeon(scenario, 2, seed)).setting(), seed)
    players, fool = bots_for(deal_tempers(game, seed), seed), game.state.parties[seed % 2].entrance
    winner = play_out(game, players | {fool: RandomBot(seed)}).events[-1].winner
    return "nobody" if winner is None else "random" if winner == fool else "sensible"


def main() -> None:
    scenarios = load_rulebook().scenarios
    with multiprocessing.Pool() as pool:
        print("| Scenario | Sensible bot wins | Random bot wins | Nobody |\n|---|---|---|---|")
        for key, scenario in scenarios.items():
            winners = pool.map(duel, product([key], range(1, DUELS + 1)), 1)
            counts = (str(winners.count(who)) for who in ("sensible", "random", "nobody"))
            print(f"| {scenario.name} | {' | '.join(counts)} |", flush=True)


if __name__ == "__main__":
    main()
