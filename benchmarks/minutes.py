"""How long games take on dungeons that `--minutes` sized. Prints a table of docs/figures.md.

python3 run.py benchmark minutes [GAMES]
"""

import multiprocessing
import sys
from itertools import product

import delvekit
from delvekit.settings.dungeon import SCENARIOS

PLAYERS, MINUTES = (2, 4, 6), (45, 60, 90, 120, 240)


def answer(request: tuple[str, int, int, int]) -> str:
    scenario, players, minutes, games = request
    try:
        dungeon = delvekit.generate(delvekit.Settings(seed=1, scenario=scenario, players=players, minutes=minutes))
    except delvekit.DelvekitError as refusal:
        return f"({refusal.problem.mends[0].values.get('minutes', refusal.problem.cause)})"
    played = delvekit.playtest(dungeon, games, cores=1).minutes.median
    return f"{played}" if abs(played - minutes) <= minutes / 4 else f"**{played}**"


def main(games: str = "60") -> None:
    print(f"| Scenario | Players | {' | '.join(map(str, MINUTES))} |\n" + "|---" * (2 + len(MINUTES)) + "|")
    with multiprocessing.Pool() as pool:
        answers = pool.imap(answer, product(SCENARIOS, PLAYERS, MINUTES, [int(games)]))
        for scenario, players in product(SCENARIOS, PLAYERS):
            print(f"| {scenario} | {players} | {' | '.join(next(answers) for _ in MINUTES)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
