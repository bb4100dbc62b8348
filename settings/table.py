"""The host's table: its size in squares, and the size of a square."""

from typing import Annotated

from msgspec import Meta, Struct

Scale = Annotated[str, Meta(pattern=r"^[0-9]{1,2}(\.[0-9]{1,3})?(mm|in)$")]  # the side of a printed square
SCALE_BOUNDS = ("25mm", "40mm")  # smaller tokens would have text under 6 pt, and larger standees would not fit a sheet


class Table(Struct, frozen=True):
    """The room that the host has, in squares."""

    width: Annotated[int, Meta(ge=1, le=1000)]
    height: Annotated[int, Meta(ge=1, le=1000)]
