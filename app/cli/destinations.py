"""Where a command's one file goes: to `--out`, into the folder that `--out` names, or to a name of its own."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from delvekit.basics.checksums import Owner
from delvekit.ownership import first_name, standing


@dataclass(frozen=True)
class Out:
    path: Path
    is_folder: bool


class _OutType(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, Out):
            return value
        # A Path forgets its last slash.
        return Out(Path(value), str(value).endswith(("/", os.sep)) or (value != "-" and Path(value).is_dir()))


def out_option(about: str) -> Callable[[Any], Any]:
    return click.option("--out", type=_OutType(), metavar="PATH", help=about)


def destination(out: Out | None, usual: Path, unused: Callable[[Path], Path]) -> Path:
    """A name that the host chose stands. One that we chose goes through `unused`, to keep it off other files."""
    if out and not out.is_folder:
        return out.path
    return unused(out.path / usual.name if out else usual)


def namer(content: bytes, *, after_input: bool, owner: Owner = "kit") -> Callable[[Path], Path]:
    """A file that is named after the input is drawn again in its place, while it is untouched. No other is."""
    replaced = ("free", "untouched", "unknown") if after_input else ("free",)
    return lambda path: first_name(path, lambda name: standing(name, content, owner) in replaced)
