"""Fit the estimates of play and of length to the games in a folder, and write them into templates/dungeoncrawl/.

python3 run.py benchmark fitting FOLDER
"""

import math
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

import numpy as np
import tomlkit
from fitting_games import played

from delvekit import Dungeon
from delvekit.game.tally import Result
from delvekit.generator import omens
from delvekit.generator.estimate import tokens_on
from delvekit.layouts.length import size_of, size_terms
from delvekit.settings.dungeon import SCENARIOS

TEMPLATES = Path(__file__).parents[1] / "templates" / "dungeoncrawl"
SEATS = 6
# A contest's weight is one that its family shares, and one of its own. These say how large each is expected to be,
# for an omen that differs between entrances by its usual amount. They keep the fit from learning luck.
SHARED, OWN, SITE = 0.12, 0.05, 1.0
NEWTON_STEPS = 8
LEVELLINGS = (0.5, 1, 2, 3, 4, 6)

Row = tuple[np.ndarray, np.ndarray]  # each entrance's omens, and how often it came first


def omens_of(dungeon: Dungeon) -> dict[str, np.ndarray]:
    """Each has a row for each site, or one in all, and a column for each entrance."""
    floor, dealt = tokens_on(dungeon.levels[0])
    sites = list(dealt["objective"])
    shape = (max(1, len(sites)), len(floor.inches))
    found = {name: omen(floor) for name, omen in omens.OF_THE_FLOOR.items()}
    for kind, named in omens.OF_A_TOKEN.items():
        found |= {name: omen(floor)[:, dealt[kind]].sum(axis=1) for name, omen in named.items()}
    found |= {name: omen(floor)[:, sites].T if sites else 0 for name, omen in omens.OF_A_SITE.items()}
    found["encounter_on_the_way"] = omens.on_the_way(floor, sites)[..., dealt["encounter"]].sum(axis=2) if sites else 0
    return {name: np.broadcast_to(values, shape) for name, values in found.items()}


def winners(results: list[Result], site: int | None) -> dict[str, list[int | None]]:
    """By contest, in the games that had the prize at this site."""
    if site is None:
        return {"wins": [result.winner for result in results]}
    here = [result for result in results if result.prize_at == site]
    return {"wins": [result.winner for result in here], "first": [result.first_at.get(site) for result in here]}


def choice_weights(rows: dict[tuple[str, str], list[Row]], names: list[str]) -> dict[tuple[str, str], np.ndarray]:
    """A conditional logit for a family of contests, by Newton's method."""
    of_site = np.array([name in omens.OF_A_SITE for name in names])
    usual = np.concatenate([x - x.mean(axis=0) for each in rows.values() for x, _ in each]).std(axis=0) + 1e-9
    sizes = [np.where(of_site, SITE, SHARED), *[np.where(of_site, SITE / 4, OWN)] * len(rows)]
    firmness, width, count = (np.tile(usual, len(sizes)) / np.concatenate(sizes)) ** 2, len(names), 0
    x = np.zeros((sum(map(len, rows.values())), SEATS, len(firmness)))
    won, seated = np.zeros(x.shape[:2]), np.zeros(x.shape[:2])
    for number, each in enumerate(rows.values(), 1):
        for values, wins in each:
            seats = slice(len(wins))
            x[count, seats, :width] = x[count, seats, number * width : (number + 1) * width] = values - values.mean(0)
            won[count, seats], seated[count, seats], count = wins, 1, count + 1
    weights = np.zeros(len(firmness))
    for _ in range(NEWTON_STEPS):
        chance = np.exp(x @ weights) * seated
        chance /= chance.sum(axis=1, keepdims=True)
        apart = (x - (chance[..., None] * x).sum(axis=1, keepdims=True)).reshape(-1, len(weights))
        curve = apart.T @ (apart * (chance * won.sum(axis=1, keepdims=True)).reshape(-1, 1)) + np.diag(firmness)
        weights += np.linalg.solve(curve, won.ravel() @ apart - firmness * weights)
    shared, *own = weights.reshape(-1, width)
    return {contest: shared + each for contest, each in zip(rows, own, strict=True)}


def play_estimate(games: list[tuple[Dungeon, list[Result]]]) -> dict[str, dict[str, dict]]:
    rows, decided = defaultdict(list), defaultdict(list)
    for dungeon, results in games:
        found, scenario = omens_of(dungeon), dungeon.settings.scenario
        has_sites = bool(dungeon.levels[0].markers_of("objective"))
        decided[scenario, "wins"] += [result.winner is not None for result in results]
        decided[scenario, "first"] += [result.prize_at is not None for result in results]
        for site, values in enumerate(np.stack(list(found.values()), axis=-1), 1):
            for contest, firsts in winners(results, site if has_sites else None).items():
                rows[scenario, contest].append((values, [firsts.count(n + 1) for n in range(len(values))]))
    table: dict[str, dict[str, dict]] = {scenario: {} for scenario in SCENARIOS}
    for family in ("wins", "first"):
        kin = {contest: each for contest, each in rows.items() if contest[1] == family}
        for (scenario, _), weights in choice_weights(kin, list(found)).items():
            used = np.concatenate([values for values, _ in kin[scenario, family]]).any(axis=0)
            table[scenario][family] = {
                "decided": round(fmean(decided[scenario, family]), 2),
                "weights": {name: round(float(w), 3) for name, w, use in zip(found, weights, used, strict=True) if use},
            }
    return table


def length_estimate(games: list[tuple[Dungeon, list[Result]]]) -> dict[str, dict[str, float]]:
    table = {}
    for scenario in SCENARIOS:
        own = [(dungeon, results) for dungeon, results in games if dungeon.settings.scenario == scenario]
        minutes, fits = np.log([median(result.seconds / 60 for result in results) for _, results in own]), []
        for levelling in LEVELLINGS:
            terms = np.log([(math.e, *size_terms(*size_of(dungeon), levelling)) for dungeon, _ in own])
            weights, (error,), *_ = np.linalg.lstsq(terms, minutes, rcond=None)
            fits.append((error, levelling, *weights.tolist()))
        _, levelling, base, players, size = min(fits)
        pace = {"minutes": math.exp(base), "players": players, "size": max(size, 0), "levelling": levelling}
        table[scenario] = {name: round(float(value), 3) for name, value in pace.items()}
    return table


def main(folder: str) -> None:
    games = played(Path(folder))
    source = f"{sum(len(results) for _, results in games):,} simulated games on {len(games):,} dungeons"
    for name, table, reader in (
        ("estimate", play_estimate(games), "generator/omens.py says what each weight is for"),
        ("length", length_estimate(games), "layouts/length.py says how they are used"),
    ):
        heading = f"# Fitted by benchmarks/fitting.py to {source}.\n# {reader}.\n\n"
        (TEMPLATES / f"{name}.toml").write_text(heading + tomlkit.dumps(table), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
