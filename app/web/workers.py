"""The gates that requests pass, and the other processes that do the slow jobs.

Work that nobody waits for any longer is dropped, so that it cannot hold up the next request.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from werkzeug.exceptions import ServiceUnavailable

from delvekit.web.gates import GLANCE, Gate, require_client
from delvekit.web.own_files import OwnFiles
from delvekit.web.playtests import Playtests
from delvekit.web.processes import settle_in

T = TypeVar("T")

WORKERS = 2
GRACE = 3.0  # seconds that an abandoned job may run: an ordinary one ends sooner than a new worker could start
_KEPT = 40  # results; the largest, a kit, is about 2 MB


class _Worker:
    """One process, which is started when it is first needed."""

    def __init__(self) -> None:
        # Forking a process that has threads can copy a held lock.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), settle_in)
        self._pid: Future[int] | None = None

    def submit(self, job: Callable[..., T], *arguments: Hashable) -> Future[T]:
        self._pid = self._pid or self._pool.submit(os.getpid)
        return self._pool.submit(job, *arguments)

    def stop(self) -> None:
        with suppress(BrokenProcessPool, OSError):
            if self._pid:
                os.kill(self._pid.result(), signal.SIGTERM)
        self._pool.shutdown(cancel_futures=True)


@dataclass
class _Run:
    worker: _Worker
    future: Future[Any]
    waiting: int = 0  # requests
    began: float = field(default_factory=time.monotonic)


class Workers:
    def __init__(self) -> None:
        self.digging = Gate(2)  # so that one huge dungeon does not hold up the next request
        self.drawing = Gate(1)  # fonts and shapes are cached, and not for sharing between threads
        self.working = Gate(WORKERS)
        self._lingering = Gate(WORKERS - 1)  # jobs of a minute or more leave a worker for the rest
        self.playtests, self.own_files = Playtests(), OwnFiles()
        self._idle, self._lock = [_Worker() for _ in range(WORKERS)], threading.Lock()
        self._running: dict[Hashable, _Run] = {}
        self._results: OrderedDict[Hashable, Future[Any]] = OrderedDict()

    def run(self, job: Callable[..., T], *arguments: Hashable, keep: bool = True, long: bool = False) -> T:
        """A job's result, from a worker or from a recent run of the same."""
        key = (job, arguments)
        try:
            if not (future := self._results.get(key)):
                with self._lingering.turn() if long else nullcontext(), self.working.turn():
                    future = self._results.get(key) or self._finished(key, keep)
            return cast(T, future.result())
        except BrokenProcessPool:
            raise ServiceUnavailable("A worker stopped, perhaps for want of memory. Try again.") from None

    def _finished(self, key: tuple[Callable[..., Any], tuple[Hashable, ...]], keep: bool) -> Future[Any]:
        with self._lock:
            if key not in self._running:
                self._running[key] = self._begin(*key)
            run = self._running[key]
            run.waiting += 1
        try:
            while wait([run.future], GLANCE).not_done:
                if time.monotonic() - run.began > GRACE:
                    require_client()
            return run.future
        finally:
            with self._lock:
                run.waiting -= 1
                if not run.waiting:
                    self._end(key, keep)

    def _begin(self, job: Callable[..., Any], arguments: tuple[Hashable, ...]) -> _Run:
        worker = self._idle.pop()
        try:
            return _Run(worker, worker.submit(job, *arguments))
        except BrokenProcessPool:
            self._idle.append(_Worker())
            raise

    def _end(self, key: Hashable, keep: bool) -> None:
        run = self._running.pop(key)
        if not run.future.done() or isinstance(run.future.exception(), BrokenProcessPool):
            self._idle.insert(0, _Worker())
            if not run.future.done():
                run.worker.stop()
            return
        self._idle.append(run.worker)
        if keep:
            self._results[key] = run.future
            if len(self._results) > _KEPT:
                self._results.popitem(last=False)

    def start(self, job: Callable[[], None]) -> None:
        """Start the workers on something light, so that the first kit need not wait for them to load."""
        for worker in self._idle:
            worker.submit(job)

    def close(self) -> None:
        self.playtests.stop()
        self.own_files.close()
        with self._lock:
            for worker in (*self._idle, *(run.worker for run in self._running.values())):
                worker.stop()
