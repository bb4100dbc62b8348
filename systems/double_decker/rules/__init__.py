"""David Damerell's Double-decker variant of DungeonQuest: its boards, tiles and cards."""

from typing import TypeVar

from delvekit.basics.reading import read_template

T = TypeVar("T")


def read_data(name: str, shape: type[T]) -> T:
    return read_template(f"data/{name}", shape, "delvekit.systems.double_decker")
