"""Fit the estimates of play and of length to the games in a folder, and write them into templates/dungeoncrawl/.

python3 run.py benchmark fitting FOLDER
"""

import json
import math
import sys
from pathlib import Path
from statistics import median

import numpy as np
import tomlkit
from fitting_games import Games, played
from fitting_network import Example, example, fit

from delvekit import Dungeon
from delvekit.generator.estimate import deal_of
from delvekit.generator.estimate.omens import Omens, read_omens
from delvekit.generator.estimate.survey import Survey
from delvekit.layouts.length import size_of, size_terms
from delvekit.settings.dungeon import SCENARIOS

TEMPLATES = Path(__file__).parents[1] / "templates" / "dungeoncrawl"
LEVELLINGS = (0.5, 1, 2, 3, 4, 6)
DIGITS = 3  # of a weight

Timed = tuple[str, tuple[int, int, int], float]  # a scenario, a dungeon's `size_of`, and its median minutes


def example_of(dungeon: Dungeon, games: Games) -> Example:
    survey, scenario = Survey(dungeon.levels[0]), dungeon.settings.scenario
    omens = read_omens(survey, scenario, deal_of(dungeon.levels[0], survey))
    return example(Omens(*(each[0] for each in omens)), scenario, games)


def write_play_estimate(weights: dict[str, np.ndarray]) -> None:
    layers = (
        f'"{name}":{json.dumps(rows.round(DIGITS).tolist(), separators=(",", ":"))}' for name, rows in weights.items()
    )
    (TEMPLATES / "estimate.json").write_text("{\n" + ",\n".join(layers) + "\n}\n", encoding="utf-8")


def write_length_estimate(timed: list[Timed], games: int) -> None:
    table = {}
    for scenario in SCENARIOS:
        sizes, minutes = zip(*(each[1:] for each in timed if each[0] == scenario), strict=True)
        fits = []
        for levelling in LEVELLINGS:
            terms = np.log([(math.e, *size_terms(*size, levelling)) for size in sizes])
            weights, (error,), *_ = np.linalg.lstsq(terms, np.log(minutes), rcond=None)
            fits.append((error, levelling, *weights.tolist()))
        _, levelling, base, players, size = min(fits)
        pace = {"minutes": math.exp(base), "players": players, "size": max(size, 0), "levelling": levelling}
        table[scenario] = {name: round(float(value), DIGITS) for name, value in pace.items()}
    heading = f"# Fitted by benchmarks/fitting.py to {games:,} simulated games on {len(timed):,} dungeons.\n"
    heading += "# layouts/length.py says how they are used.\n\n"
    (TEMPLATES / "length.toml").write_text(heading + tomlkit.dumps(table), encoding="utf-8")


def main(folder: str) -> None:
    found = played(Path(folder))
    write_play_estimate(fit([example_of(*each) for each in found]))
    timed = [(dungeon.settings.scenario, size_of(dungeon), median(games.seconds) / 60) for dungeon, games in found]
    write_length_estimate(timed, sum(len(games.seconds) for _, games in found))


if __name__ == "__main__":
    main(*sys.argv[1:])
