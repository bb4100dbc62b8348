"""Play the games that the estimates are fitted to, and keep them in a folder. A run that was stopped goes on.

python3 run.py benchmark fitting_games FOLDER [DUNGEONS]
"""

import multiprocessing
import sys
from pathlib import Path
from random import Random

import msgspec

import delvekit
from delvekit.game.tally import Result, Tally
from delvekit.layouts.length import usual_chambers
from delvekit.playtesting import trial_of
from delvekit.settings.dungeon import SCENARIOS

FIRST_SEED = 100_000  # no figure is measured on these
GAMES = 24  # few on each of many dungeons teach more than many on a few
PLAYERS = (2, 3, 4, 4, 4, 5, 6)
ODD_SIZED = 0.35  # the share that are of another size than the usual, for the estimate of length
BOXED = 0.2


def request(seed: int) -> delvekit.Settings:
    rng = Random(seed)
    players, scenario = rng.choice(PLAYERS), SCENARIOS[seed % len(SCENARIOS)]
    if rng.random() > ODD_SIZED:
        tiles = ("standard", "expansion")[: 1 + (players > 4)] if rng.random() < BOXED else ()
        return delvekit.Settings(seed=seed, players=players, scenario=scenario, tiles=tiles)
    chambers = max(players + 3, round(usual_chambers(players) * 2 ** rng.uniform(-1.2, 2)))
    encounters = round(chambers * rng.uniform(1, 1.6))
    return delvekit.Settings(seed=seed, players=players, scenario=scenario, chambers=chambers, encounters=encounters)


def play(file: Path) -> None:
    try:
        dungeon = delvekit.generate(request(int(file.stem)))
    except delvekit.DelvekitError:
        return
    trial, tally = trial_of(dungeon, seed=file.stem), Tally()
    setting = trial.setting()
    for number in range(1, GAMES + 1):
        tally.add(*trial.play(setting, number))
    file.write_bytes(msgspec.msgpack.encode((dungeon, tally.results)))


def played(folder: Path) -> list[tuple[delvekit.Dungeon, list[Result]]]:
    decoder = msgspec.msgpack.Decoder(tuple[delvekit.Dungeon, list[Result]])
    return [decoder.decode(file.read_bytes()) for file in sorted(folder.glob("*.games"))]


def main(folder: str, dungeons: str = "1500") -> None:
    Path(folder).mkdir(exist_ok=True)
    files = [Path(folder, f"{FIRST_SEED + number}.games") for number in range(int(dungeons))]
    with multiprocessing.Pool() as pool:
        pool.map(play, [file for file in files if not file.exists()], 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
