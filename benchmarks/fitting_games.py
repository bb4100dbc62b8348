"""Play the games that the estimates are fitted to, and keep them in a folder. It can be stopped and resumed.

python3 run.py benchmark fitting_games FOLDER [DUNGEONS]
"""

import multiprocessing
import sys
from pathlib import Path
from random import Random

import msgspec

import delvekit
from delvekit.game import events
from delvekit.game.engine import Game
from delvekit.game.tally import Result, Tally
from delvekit.game.tempers import assumptions
from delvekit.layouts.length import usual_chambers
from delvekit.playtesting import trial_of
from delvekit.settings.dungeon import SCENARIOS

FIRST_SEED = 100_000  # no figure is measured on these
GAMES = 100  # few on each of many dungeons teach more than many on a few
PLAYERS = (2, 3, 4, 4, 4, 5, 6)
ODD_SIZED = 0.2  # the share that are of another size than the usual, for the estimate of length
BOXED = 0.2


class Games(msgspec.Struct):
    """An entry for each game on one dungeon. 0 stands for nobody, no site and never."""

    winners: list[int] = []
    firsts: list[int] = []  # at the flag or lair
    flag_sites: list[int] = []
    seconds: list[float] = []
    # These go on by entrance. How each party fared says more of its entrance than who won does.
    tempers: list[list[int]] = []
    scores: list[list[int]] = []
    wiped_out: list[list[int]] = []  # in which round

    def add(self, game: Game, result: Result) -> None:
        sites = {marker.cells[0]: marker.number for marker in game.state.board.level.markers_of("objective")}
        first, last, entrances = game.events[0], game.events[-1], sorted(result.tempers)
        wiped_out, round_ = {}, 0
        for event in game.events:
            if isinstance(event, events.TurnBegan):
                round_ = event.round
            elif isinstance(event, events.WipedOut):
                wiped_out[event.party] = round_
        self.winners.append(result.winner or 0)
        self.firsts.append(result.first_at.get(result.prize_at, 0))
        self.flag_sites.append(sites[first.cell] if isinstance(first, events.FlagMoved) else 0)
        self.seconds.append(result.seconds)
        self.tempers.append([list(assumptions().tempers).index(result.tempers[each]) for each in entrances])
        self.scores.append([last.scores[each] for each in entrances])
        self.wiped_out.append([wiped_out.get(each, 0) for each in entrances])


def request(seed: int) -> delvekit.Settings:
    rng = Random(seed)
    players, scenario = rng.choice(PLAYERS), SCENARIOS[seed % len(SCENARIOS)]
    if rng.random() > ODD_SIZED:
        tiles = ("standard", "expansion")[: 1 + (players > 4)] if rng.random() < BOXED else ()
        return delvekit.Settings(seed=seed, players=players, scenario=scenario, tiles=tiles)
    chambers = max(players + 3, round(usual_chambers(players) * 2 ** rng.uniform(-1.2, 1.6)))
    encounters = round(chambers * rng.uniform(1, 1.6))
    return delvekit.Settings(seed=seed, players=players, scenario=scenario, chambers=chambers, encounters=encounters)


def play(file: Path) -> None:
    try:
        dungeon = delvekit.generate(request(int(file.stem)))
    except delvekit.DelvekitError:
        return
    trial, tally, games = trial_of(dungeon, seed=file.stem), Tally(), Games()
    setting = trial.setting()
    for number in range(1, GAMES + 1):
        game, tempers = trial.play(setting, number)
        tally.add(game, tempers)
        games.add(game, tally.results[-1])
    file.write_bytes(msgspec.msgpack.encode((dungeon, games)))


def played(folder: Path) -> list[tuple[delvekit.Dungeon, Games]]:
    decoder = msgspec.msgpack.Decoder(tuple[delvekit.Dungeon, Games])
    return [decoder.decode(file.read_bytes()) for file in sorted(folder.glob("*.games"))]


def main(folder: str, dungeons: str = "50000") -> None:
    Path(folder).mkdir(exist_ok=True)
    files = [Path(folder, f"{FIRST_SEED + number}.games") for number in range(int(dungeons))]
    with multiprocessing.Pool() as pool:
        pool.map(play, [file for file in files if not file.exists()], 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
