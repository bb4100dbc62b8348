"""Room Decks: its cards, and how a deck is composed and drawn from."""

from typing import TypeVar

from delvekit.basics.reading import read_template

T = TypeVar("T")


def read_data(name: str, shape: type[T]) -> T:
    return read_template(f"data/{name}", shape, "delvekit.systems.room_decks")
