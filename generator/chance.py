"""Randomness that is the same on every machine, with a stream of its own for each pass."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray


class DeadEnd(Exception):
    """This attempt cannot be finished. The generator starts another."""


def stream(*names: object) -> Random:
    return Random("/".join(map(str, names)))


def noise(rng: Random, *shape: int) -> NDArray[np.float64]:
    """Values from 0 to 1. They come from `Random`, since numpy's generators may change between its versions."""
    return np.frombuffer(rng.randbytes(2 * math.prod(shape)), "<u2").reshape(shape).astype(np.float64) / 65536
