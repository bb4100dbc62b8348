"""Limits on work: a few requests at a time, a short queue behind them, and the slow jobs in other processes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from flask import request
from werkzeug.exceptions import RequestTimeout, ServiceUnavailable

T = TypeVar("T")

WORKERS = 2
QUEUE = 6  # requests that may wait at a gate
_KEPT = 40  # results; the largest, a kit, is about 2 MB
_GLANCE = 0.05  # seconds between looks at whether a waiting client has left


class Gate:
    """Lets so many requests through at once. One whose client leaves while it waits is never worked on."""

    def __init__(self, width: int) -> None:
        self._inside, self._admitted = threading.Semaphore(width), threading.Semaphore(width + QUEUE)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._admitted.acquire(blocking=False):
            raise ServiceUnavailable("Delvekit is busy with other requests. Try again in a moment.", retry_after=2)
        try:
            while not self._inside.acquire(timeout=_GLANCE):
                if request.environ.get("waitress.client_disconnected", bool)():
                    raise RequestTimeout("The request was given up.")
            try:
                yield
            finally:
                self._inside.release()
        finally:
            self._admitted.release()


class Workshop:
    def __init__(self) -> None:
        self.digging = Gate(2)  # so that one huge dungeon does not hold up the next request
        self.drawing = Gate(1)  # fonts and shapes are cached, and not for sharing between threads
        self.working = Gate(WORKERS)
        self._pool, self._lock = _pool(), threading.Lock()
        self._results: OrderedDict[Hashable, Future[Any]] = OrderedDict()

    def run(self, job: Callable[..., T], *arguments: Hashable, keep: bool = True) -> T:
        """A job's result, from a worker or from a recent run of the same."""
        key, pool = (job, arguments), self._pool
        try:
            if (future := self._results.get(key)) and future.done():
                return cast(T, future.result())
            with self.working.turn():
                with self._lock:
                    future = self._results.pop(key, None) or pool.submit(job, *arguments)
                    if keep:
                        self._results[key] = future
                    if len(self._results) > _KEPT:
                        self._results.popitem(last=False)
                return cast(T, future.result())
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool = _pool()
                self._results.clear()
            raise ServiceUnavailable("A worker stopped, perhaps for want of memory. Try again.") from None

    def start(self, job: Callable[[], None]) -> None:
        """Start the workers on something light, so that the first kit need not wait for them to load."""
        for _ in range(WORKERS):
            self._pool.submit(job)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _pool() -> ProcessPoolExecutor:
    # Forking a process that has threads can copy a held lock.
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    """A worker gives way to the redrawing of the map, leaves Ctrl-C to the server, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    gc.set_threshold(500_000)  # as the commands do: a kit has many objects and few cycles
    threading.Thread(target=_leave_with_server, daemon=True).start()


def _leave_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
