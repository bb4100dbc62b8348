"""Playtests, one at a time and each in a process of its own, so that none holds up a map or a kit."""

import multiprocessing
import threading
from collections import OrderedDict
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, Any

from werkzeug.exceptions import ServiceUnavailable

import delvekit
from delvekit import Dungeon
from delvekit.layouts.playtest import Playtest
from delvekit.web.gates import GLANCE, Gate, require_client
from delvekit.web.playtest_request import Terms
from delvekit.web.processes import settle_in

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_KEPT = 20  # reports
_NICENESS = 15  # it takes every core, but only what the kits leave of them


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

    def _played(self, terms: Terms, games: int) -> Generator[int, None, Playtest]:
        context, played = multiprocessing.get_context("spawn"), 0
        news, sender = context.Pipe(duplex=False)
        with news, terms.keywords() as keywords:
            with sender, self._lock:
                self._process = context.Process(target=_play, args=(sender, terms.dungeon, games, keywords))
                self._process.start()
            try:
                yield played
                while True:
                    require_client()
                    if news.poll(GLANCE):
                        if isinstance(told := news.recv(), Playtest):
                            return told
                        yield (played := played + told)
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


def _play(sender: "Connection", dungeon: Dungeon, games: int, keywords: dict[str, Any]) -> None:
    settle_in(_NICENESS)
    with suppress(BrokenPipeError):  # the server has gone
        sender.send(delvekit.playtest(dungeon, games, progress=sender.send, **keywords))
