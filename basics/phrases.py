"""Counts and lists, as they read in a sentence."""

from collections.abc import Sequence


def counted(count: float, thing: str) -> str:
    """`1 door`, or `2 doors`."""
    return f"{count:g} {thing}" if count == 1 else f"{count:g} {thing}s"


def times(name: str, count: int) -> str:
    """`Potion`, or `Potion ×2`."""
    return f"{name} ×{count}" if count > 1 else name


def first_few(names: Sequence[str], most: int) -> str:
    listed = ", ".join(names[:most])
    return f"{listed}…" if len(names) > most else listed
