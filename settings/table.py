"""The host's table: its size in squares, and the size of a square."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Scale = Literal["1in", "25mm", "30mm", "1.25in"]
SCALES = {"1in": 1.0, "25mm": 25 / 25.4, "30mm": 30 / 25.4, "1.25in": 1.25}  # the inches in a printed square


class Table(Struct, frozen=True):
    """The room that the host has, in squares."""

    width: Annotated[int, Meta(ge=1, le=1000)]
    height: Annotated[int, Meta(ge=1, le=1000)]
