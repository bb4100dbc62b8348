"""Commands for a host to type, made from settings."""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from delvekit.basics.options import changed
from delvekit.layouts.model import Dungeon
from delvekit.settings.printing import Printing


def command_line(words: Iterable[str]) -> str:
    """A command for the host to type. Windows knows only double quotes, so they are used wherever they are safe."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w+=:./-]+", word):
            return word
        return shlex.quote(word) if re.search(r'["$`!]|\\\\|\\$', word) else f'"{word}"'

    return " ".join(map(quoted, words))


def scale_flag(saved: Dungeon, printing: Printing) -> list[str]:
    """The usual scale goes without saying, unless a saved dungeon remembers another."""
    return ["--scale", printing.scale] if printing.scale == Printing().scale != saved.scale else []


def typed_flags(values: Struct) -> list[str]:
    """Options as they would be typed, without those that go without saying. Files go by their names alone."""
    words = []
    for option, value in changed(values):
        for each in value if option.repeatable else [value]:
            words.append(f"--{option.flag}")
            if option.kind != "flag":
                words.append(Path(each).name if option.kind == "file" else str(each))
    return words
