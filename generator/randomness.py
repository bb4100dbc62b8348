"""Randomness that is the same on every machine, with a stream of its own for each pass."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from random import Random

import numpy as np
from numpy.typing import NDArray

_between_passes: ContextVar[Callable[[], None] | None] = ContextVar("between_passes", default=None)


class DeadEnd(Exception):
    """This attempt cannot be finished. The generator starts another."""


@contextmanager
def between_passes(call: Callable[[], None]) -> Iterator[None]:
    """Have something called as each pass of this thread begins. It can stop a search by raising."""
    token = _between_passes.set(call)
    try:
        yield
    finally:
        _between_passes.reset(token)


def stream(*names: object) -> Random:
    if call := _between_passes.get():
        call()
    return Random("/".join(map(str, names)))


def noise(rng: Random, *shape: int) -> NDArray[np.float64]:
    """Values from 0 to 1. They come from `Random`, since numpy's generators may change between its versions."""
    return np.frombuffer(rng.randbytes(2 * math.prod(shape)), "<u2").reshape(shape).astype(np.float64) / 65536
