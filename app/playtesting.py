"""Whole games by bots, on every core. Each game has its own seed, so the number of cores changes nothing."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path

import msgspec

from delvekit.basics.errors import DelvekitError, out_of_range, unwanted
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Setting as Named
from delvekit.basics.spelling import spelt_as
from delvekit.game.engine import Game
from delvekit.game.matches import bots_for, deal_tempers, new_game, play_out
from delvekit.game.narration import Narrator
from delvekit.game.orientation import ORIENTATIONS
from delvekit.game.setting import Setting
from delvekit.game.statistics import report
from delvekit.game.tally import Result, Tally
from delvekit.game.tempers import assumptions
from delvekit.layouts.model import Dungeon
from delvekit.layouts.playtest import Playtest
from delvekit.rule_sets import require_sound
from delvekit.rules.house_rules import rulebook_for
from delvekit.rules.parties import Party, load_party
from delvekit.rules.rulebook import BEST_EXIT, Rulebook
from delvekit.saving import streamed
from delvekit.settings.playtesting import MOST_GAMES, USUAL_GAMES, USUAL_SEED

_BATCH = 5  # games: few enough for a smooth progress bar, and for a batch's log to be small
_LOG_START = b'{"game":1,"event":'


@dataclass(frozen=True)
class Trial:
    """A checked request: all that a game depends on, but its number."""

    dungeon: Dungeon
    rulebook: Rulebook
    parties: tuple[Party, ...]
    exit: str
    hidden_flag: bool
    tempers: tuple[str, ...]
    seed: int | str

    def setting(self) -> Setting:
        return Setting(self.dungeon, self.rulebook, self.parties, self.exit, hidden_flag=self.hidden_flag)

    def play(self, setting: Setting, number: int) -> tuple[Game, dict[int, str]]:
        """One game, counted from 1, and the temper of each entrance's party."""
        seed = f"{self.seed}/{number}"
        game = new_game(setting.turned(ORIENTATIONS[(number - 1) % len(ORIENTATIONS)]), seed)
        tempers = deal_tempers(game, seed, self.tempers)
        return play_out(game, bots_for(tempers, seed)), tempers


def trial_of(
    dungeon: Dungeon,
    *,
    seed: int | str = USUAL_SEED,
    exit: str | None = None,
    parties: Sequence[str | Path] = (),
    rules: str | Path | None = None,
    hidden_flag: bool = False,
    tempers: Sequence[str] = (),
) -> Trial:
    settings, rulebook = dungeon.settings, rulebook_for(rules)
    if settings.system != "dungeoncrawl":
        raise DelvekitError(f"Only DungeonCrawl can be playtested, and this dungeon is for {settings.system}.")
    require_sound(dungeon)
    scenario = rulebook.scenarios[settings.scenario]
    if exit and not scenario.exit_options:
        raise unwanted("exit", f" has no use in {scenario.name}, which has no exit options.")
    if hidden_flag and scenario.candidates != "flag":
        raise unwanted("hidden_flag", f" has no use in {scenario.name}, which has no flag.")
    if len(parties := [parties] if isinstance(parties, str | Path) else parties) > settings.players:
        words = f" names {len(parties)} files, and this dungeon is for {counted(settings.players, 'player')}."
        raise DelvekitError(Named("parties"), words, cause="conflict")
    loaded = tuple(load_party(file, rulebook) for file in parties)
    if empty := [party.name for party in loaded if not party.living]:
        raise DelvekitError(f"{empty[0]} has no living hero to play.")
    option = _one_of("exit", exit or BEST_EXIT, list(rulebook.exit_options))
    if option == "B" and len(dungeon.levels[0].markers_of("entrance")) == 1:
        raise unwanted("exit", " B needs a second entrance, and this dungeon has one.")
    named = tuple(_one_of("tempers", name, list(assumptions().tempers)) for name in tempers)
    return Trial(dungeon, rulebook, loaded, option, hidden_flag, named, seed)


def _one_of(setting: str, word: str, names: list[str]) -> str:
    if name := spelt_as(word, names):
        return name
    raise DelvekitError(Named(setting), f" must be one of {', '.join(names)}, not {word[:40]!r}.")


def playtest(
    dungeon: Dungeon,
    games: int = USUAL_GAMES,
    *,
    seed: int | str = USUAL_SEED,
    exit: str | None = None,
    parties: Sequence[str | Path] = (),
    rules: str | Path | None = None,
    hidden_flag: bool = False,
    tempers: Sequence[str] = (),
    cores: int | None = None,
    log: str | Path | None = None,
    progress: Callable[[int], object] | None = None,
) -> Playtest:
    """Have bots play a DungeonCrawl dungeon. `progress` is told how many more games are done."""
    if not 1 <= games <= MOST_GAMES:
        raise out_of_range("games", games, 1, MOST_GAMES)
    trial = trial_of(
        dungeon, seed=seed, exit=exit, parties=parties, rules=rules, hidden_flag=hidden_flag, tempers=tempers
    )
    setting, tally = trial.setting(), Tally()
    with (
        streamed(Path(log), _LOG_START) if log else nullcontext() as file,
        closing(_batches(trial, setting, games, cores, logged=bool(log))) as batches,
    ):
        for batch, lines in batches:
            tally.merge(batch)
            if file:
                file.write(lines)
            if progress:
                progress(len(batch.results))
    return report(setting, tally, seed)


def results_of(trial: Trial, games: int) -> Generator[Result, None, None]:
    """In order, on every core. Closing the iterator stops the games."""
    with closing(_batches(trial, trial.setting(), games, None, logged=False)) as batches:
        for batch, _ in batches:
            yield from batch.results


Batch = tuple[Tally, bytes]
_worker: list[tuple[Trial, Setting, bool]] = []  # what a worker process was started with


def _batches(
    trial: Trial, setting: Setting, games: int, cores: int | None, *, logged: bool
) -> Generator[Batch, None, None]:
    """In order. Closing the iterator stops the workers."""
    numbers = [range(first, min(first + _BATCH, games + 1)) for first in range(1, games + 1, _BATCH)]
    workers = min(len(numbers), cores or os.cpu_count() or 1)
    if workers < 2 or multiprocessing.current_process().daemon:  # a daemon may have no children
        yield from (_play_batch(trial, setting, logged, each) for each in numbers)
        return
    with multiprocessing.Pool(workers, _start_worker, (trial, logged)) as pool:
        yield from pool.imap(_work, numbers)


def _start_worker(trial: Trial, logged: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and only the first should act on it
    _worker.append((trial, trial.setting(), logged))


def _work(numbers: range) -> Batch:
    return _play_batch(*_worker[0], numbers)


def _play_batch(trial: Trial, setting: Setting, logged: bool, numbers: range) -> Batch:
    tally, lines = Tally(), []
    for number in numbers:
        game, tempers = trial.play(setting, number)
        tally.add(game, tempers)
        narrator = Narrator()
        for event in game.events if logged else ():
            lines.append({"game": number, **msgspec.to_builtins(event), "words": narrator.say(event)})
    return tally, msgspec.json.Encoder().encode_lines(lines)
