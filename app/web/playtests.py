"""Playtests, one at a time and each in a process of its own, so that none holds up a map or a kit."""

import multiprocessing
import threading
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, Any, NamedTuple

from werkzeug.exceptions import ServiceUnavailable

import delvekit
from delvekit import Dungeon, Settings, Table
from delvekit.layouts.playtest import Playtest
from delvekit.web.gates import GLANCE, Gate, require_client
from delvekit.web.playtest_request import Terms
from delvekit.web.processes import settle_in

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_KEPT = 20  # reports
_NICENESS = 15  # it takes every core, but only what the kits leave of them
_GAMES_A_WORD = 10  # between reports of a search's progress


class Progress(NamedTuple):
    dropped: int  # dungeons
    played: int  # games, of the dungeon in hand


class Playtests:
    def __init__(self) -> None:
        self._gate, self._lock = Gate(1), threading.Lock()
        self._reports: OrderedDict[tuple[Terms, int], Playtest] = OrderedDict()
        self._process: BaseProcess | None = None

    def play(self, terms: Terms, games: int) -> Generator[int | Playtest, None, None]:
        """The count of games so far, as it grows, and last the report. Closing this stops the games."""
        key = (terms, games)
        if not (report := self._reports.get(key)):
            with self._gate.turn():
                report = self._reports.get(key) or (yield from self._played(terms, games))
                self._reports[key] = report
                if len(self._reports) > _KEPT:
                    self._reports.popitem(last=False)
        yield report

    def report(self, terms: Terms, games: int) -> Playtest:
        *_, report = self.play(terms, games)
        assert isinstance(report, Playtest)
        return report

    def search(self, settings: Settings, table: Table | None, games: int | None) -> Generator[Any, None, None]:
        """Each `Progress` of a search for the fairest seed, and last what it found. Closing this stops the games."""
        with self._gate.turn(), self._started(_search, settings, table, games) as hear:
            yield Progress(0, 0)
            while isinstance(told := hear(), Progress):
                yield told
        yield told

    def _played(self, terms: Terms, games: int) -> Generator[int, None, Playtest]:
        played = 0
        with terms.keywords() as keywords, self._started(_play, terms.dungeon, games, keywords) as hear:
            yield played
            while not isinstance(told := hear(), Playtest):
                yield (played := played + told)
        return told

    @contextmanager
    def _started(self, job: Callable[..., None], *arguments: object) -> Iterator[Callable[[], Any]]:
        """A job runs in its own process for this block, which gets a function that waits for the job's next word."""
        context = multiprocessing.get_context("spawn")
        news, sender = context.Pipe(duplex=False)
        with news:
            with sender, self._lock:
                self._process = context.Process(target=_work, args=(job, sender, *arguments))
                self._process.start()
            try:
                yield lambda: _next_word(news)
            except EOFError:
                raise ServiceUnavailable("The games broke off. The terminal that runs Delvekit may say why.") from None
            finally:
                self.stop()

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process.terminate()
                self._process.join()
                self._process = None


def _next_word(news: "Connection") -> Any:
    while True:
        require_client()
        if news.poll(GLANCE):
            return news.recv()


def _work(job: Callable[..., None], sender: "Connection", *arguments: object) -> None:
    settle_in(_NICENESS)
    with suppress(BrokenPipeError):  # the server has gone
        job(sender.send, *arguments)


def _play(send: Callable[[object], None], dungeon: Dungeon, games: int, keywords: dict[str, Any]) -> None:
    send(delvekit.playtest(dungeon, games, progress=send, **keywords))


def _search(send: Callable[[object], None], settings: Settings, table: Table | None, games: int | None) -> None:
    from delvekit.fairest import Tried, fairest

    dropped = list[Tried]()

    def progress(played: int) -> None:
        if played % _GAMES_A_WORD == 0:
            send(Progress(len(dropped), played))

    send(fairest(settings, table, dropped.append, games, progress))
