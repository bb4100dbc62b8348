"""Fonts, icons and shapes are loaded once and shared, and none of their libraries is safe for two threads at once."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_DRAWING = threading.RLock()


def one_at_a_time(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For each public function that draws. Threads take turns at them."""

    @wraps(draw)
    def in_turn(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with _DRAWING:
            return draw(*arguments, **options)

    return in_turn
