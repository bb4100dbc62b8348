"""Print the tables of docs/figures.md: speed, fairness and paper for default dungeons.

python3 run.py benchmark figures [SEEDS]
"""

import sys
import time
from collections import defaultdict
from statistics import median

import delvekit
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.tiles import plan_tiles
from delvekit.rules.rulebook import load_rulebook
from delvekit.tuning import tune_memory

PLAYERS = range(2, 7)


def timed_dungeons(players: int, seeds: int, tiles: tuple[str, ...] = ()) -> tuple[list[delvekit.Dungeon], list[float]]:
    scenarios, dungeons, seconds = list(load_rulebook().scenarios), [], []
    for seed in range(seeds):
        settings = delvekit.Settings(players=players, seed=seed, scenario=scenarios[seed % 5], tiles=tiles)
        start = time.perf_counter()
        dungeons.append(delvekit.generate(settings))
        seconds.append(time.perf_counter() - start)
    return dungeons, seconds


def sheets(dungeons: list[delvekit.Dungeon], walls: str) -> str:
    counts = [len(plan_tiles(d, PrintOptions(paper, walls)).sheets) for d in dungeons for paper in PAPERS.values()]
    return f"{median(counts):g} / {max(counts)}"


def main(seeds: int) -> None:
    delvekit.generate(delvekit.Settings(seed="warm-up"))
    rows = defaultdict(list)
    for players in PLAYERS:
        dungeons, seconds = timed_dungeons(players, seeds)
        rows["Seconds to generate and validate"].append(f"{median(seconds):.3f} / {max(seconds):.2f}")
        _, seconds = timed_dungeons(players, seeds, ("standard",) if players < 5 else ("standard", "expansion"))
        rows["The same from the standard box"].append(f"{median(seconds):.3f} / {max(seconds):.2f}")
        floors = [sum(len(space.cells) for space in dungeon.levels[0].spaces) for dungeon in dungeons]
        rows["Squares of floor"].append(f"{median(floors):g} / {max(floors)}")
        rows["Tile sheets, folded"].append(sheets(dungeons, "folded"))
        rows["Tile sheets, flat"].append(sheets(dungeons, "flat"))
        gaps = defaultdict(list)
        for dungeon in dungeons:
            for reading in delvekit.check(dungeon).fairness.readings:
                gaps[reading.label].append(reading.gap)
        for label, values in gaps.items():
            rows[f"Gap: {label.lower()}"].append(f"{median(values):.1f} / {max(values):.1f}")
    print("| Median / most |", " | ".join(f"{players} players" for players in PLAYERS), "|")
    print("|---" * (len(PLAYERS) + 1) + "|")
    for label, cells in rows.items():
        print(f"| {label} |", " | ".join(cells), "|")


def rivals(seeds: int) -> None:
    print("\n| Room Decks rivals, median / most | Gap to the objective | Longer side of the table | Seconds |")
    print("|---" * 4 + "|")
    for players in (2, 3, 4):
        rows = []
        for seed in range(seeds):
            start = time.perf_counter()
            dungeon = delvekit.generate(
                delvekit.Settings(system="room-decks", competitive=True, players=players, seed=seed)
            )
            (gap,) = (r.gap for r in delvekit.check(dungeon).fairness.readings if r.key == "objective_nearest")
            rows.append((gap, max(dungeon.table.width, dungeon.table.height), time.perf_counter() - start))
        cells = (f"{median(column):.1f} / {max(column):.1f}" for column in zip(*rows, strict=True))
        print(f"| {players} parties |", " | ".join(cells), "|")


if __name__ == "__main__":
    tune_memory()
    count = int(sys.argv[1]) if sys.argv[1:] else 40
    main(count)
    rivals(count // 2)
