"""Limits on requests: a few at a time, a short queue behind them, and none whose client has left."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import has_request_context, request
from werkzeug.exceptions import RequestTimeout, ServiceUnavailable

from delvekit.generator.randomness import between_passes

QUEUE = 6  # requests that may wait at a gate
GLANCE = 0.05  # seconds between looks at whether a waiting client has left


def client_has_left() -> bool:
    return has_request_context() and bool(request.environ.get("waitress.client_disconnected", bool)())


def require_client() -> None:
    if client_has_left():
        raise RequestTimeout("The request was given up.")


class Gate:
    """Lets so many requests through at once. One whose client leaves is not begun, and stops if it is generating."""

    def __init__(self, width: int) -> None:
        self._inside, self._admitted = threading.Semaphore(width), threading.Semaphore(width + QUEUE)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._admitted.acquire(blocking=False):
            raise ServiceUnavailable("Delvekit is busy with other requests. Try again in a moment.", retry_after=2)
        try:
            require_client()
            while not self._inside.acquire(timeout=GLANCE):
                require_client()
            try:
                with between_passes(require_client):
                    yield
            finally:
                self._inside.release()
        finally:
            self._admitted.release()
