"""The Hero rules: heroes, their files, and what a quest is stocked from."""

from typing import TypeVar

from delvekit.basics.reading import read_template

T = TypeVar("T")


def read_data(name: str, shape: type[T]) -> T:
    return read_template(f"data/{name}", shape, "delvekit.systems.hero_quest")
