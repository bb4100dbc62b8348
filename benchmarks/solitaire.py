"""Play solitaire games, and fit templates/dungeoncrawl/solitaire-length.toml to them. It prints that file.

python3 run.py benchmark solitaire [DUNGEONS]
"""

import math
import sys
from contextlib import suppress
from random import Random
from statistics import fmean, linear_regression, median

import delvekit
from delvekit.layouts.length import size_of, size_terms, usual_chambers
from delvekit.rules.solitaire import solitaire_rules
from delvekit.settings.dungeon import FEWEST_ENTRANCES

FIRST_SEED = 200_000
GAMES = 24
LEVELLINGS = (0.5, 1.0, 2.0, 6.0)


def played(scenario: str, seed: int) -> tuple[tuple[int, int, int], delvekit.Playtest]:
    """Every other dungeon is of an odd size."""
    rng, settings = Random(seed), delvekit.Settings(seed=seed, players=1, scenario=scenario)
    if seed % 2:
        chambers = round(usual_chambers(FEWEST_ENTRANCES) * 2 ** rng.uniform(-0.6, 1.6))
        encounters = round(chambers * rng.uniform(1, 1.6))
        settings = delvekit.Settings(seed=seed, players=1, scenario=scenario, chambers=chambers, encounters=encounters)
    dungeon = delvekit.generate(settings)
    return size_of(dungeon), delvekit.playtest(dungeon, GAMES, seed=seed, cores=1)


def main(dungeons: str = "30") -> None:
    print("# Fitted by benchmarks/solitaire.py to simulated games for one player. Its keys are those of length.toml.")
    for scenario in solitaire_rules().scenarios:
        trials = []
        for seed in range(FIRST_SEED, FIRST_SEED + int(dungeons)):
            with suppress(delvekit.DelvekitError):
                trials.append(played(scenario, seed))
        lengths, fits = [math.log(report.minutes.median) for _, report in trials], []
        for levelling in LEVELLINGS:
            sizes = [math.log(size_terms(*size, levelling)[1]) for size, _ in trials]
            slope, usual = linear_regression(sizes, lengths)
            error = median(abs(usual + slope * size - length) for size, length in zip(sizes, lengths, strict=True))
            fits.append((error, math.exp(usual), slope, levelling))
        error, minutes, slope, levelling = min(fits)
        wins = fmean(1 - report.undecided for _, report in trials)
        print(f"\n# {len(trials) * GAMES} games on {len(trials)} dungeons. Bots won {wins:.0%}.", end=" ")
        print(f"The median error of the fit is {error:.0%}.\n[{scenario}]")
        print(f"minutes = {minutes:.3f}\nplayers = 0.0\nsize = {slope:.3f}\nlevelling = {levelling}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
