"""How a process that works for the server behaves."""

import multiprocessing
import os
import signal
import sys
import threading
import time

from delvekit.tuning import tune_memory

_LAST_WORDS = 2.0  # seconds


def settle_in(niceness: int = 5) -> None:
    """It gives way to the redrawing of the map, leaves Ctrl-C to the server, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop)
    if sys.platform != "win32":
        os.nice(niceness)
    tune_memory()
    threading.Thread(target=_leave_with_server, daemon=True).start()


def _stop(*_: object) -> None:
    """A playtest has processes of its own, which would play on. Unwinding it ends them."""
    if multiprocessing.active_children():
        raise SystemExit
    os._exit(0)


def _leave_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_LAST_WORDS)
        os._exit(0)
