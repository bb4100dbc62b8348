"""Typed access to the TOML data that ships in templates/."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def read_template(path: str, shape: type[T]) -> T:
    """Read a shipped file, named by its path under templates/, such as `themes/stone.toml`."""
    return msgspec.toml.decode(files("delvekit.templates").joinpath(path).read_bytes(), type=shape)
