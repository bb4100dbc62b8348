"""Whose a file on the disk is, and so what may be done with it. Nothing that a person made or changed is replaced."""

import os
import re
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from delvekit.basics.checksums import Owner, unsealed, untouched_owner, was_sealed
from delvekit.basics.errors import DelvekitError
from delvekit.layouts.file import FORMAT, load
from delvekit.layouts.model import Dungeon

Standing = Literal[
    "free",  # nothing is there, or nothing that would be lost
    "untouched",  # as Delvekit wrote it, for the same owner
    "other-owner",  # as Delvekit wrote it, but for another owner: a tile set's file, say, where a kit is being written
    "unknown",  # from a release that wrote no checksums, so it may have been edited
    "changed",
    "foreign",
]

# What each kind of file from such a release says about itself. A viewer saves a PDF by adding to it, or afresh.
_OLD_MARKS = (
    rb'\A(\xef\xbb\xbf)?\s*\{\s*"format":\s*"%s"' % FORMAT.encode(),
    rb"(?s)\A%PDF-1\.7\n%.{4} ReportLab(?!.*%%EOF.*%%EOF).*/Creator \(Delvekit\)",
    rb"Made by Delvekit",
    rb"tEXtSoftware\0Delvekit",
)
_LARGEST_OWN = 100_000_000


def standing(path: Path, new: bytes = b"", owner: Owner = "kit") -> Standing:
    """`new` is what would take the file's place."""
    if not os.path.lexists(path):
        return "free"
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _LARGEST_OWN:
        return "foreign"
    content = path.read_bytes()
    if content in (b"", new, unsealed(new)):
        return "free"
    if written_for := untouched_owner(content):
        return "untouched" if written_for == owner else "other-owner"
    if was_sealed(content):
        return "changed"
    return "unknown" if any(re.search(mark, content) for mark in _OLD_MARKS) else "foreign"


def holds(path: Path, dungeon: Dungeon) -> bool:
    """Whether a file has this dungeon in it, whatever notes or layout its owner has given it."""

    def bare(each: Dungeon) -> Dungeon:
        return replace(each, scale="1in", set_players=None, fingerprint="")

    try:
        return path.is_file() and bare(load(path)) == bare(dungeon)
    except DelvekitError:
        return False


def first_name(path: Path, serves: Callable[[Path], bool], *, folder: bool = False) -> Path:
    """The first of `name`, `name-2`, `name-3` and so on that is unused, or that `serves` as it is."""
    stem, ending = (path.name, "") if folder else (path.stem, path.suffix)
    names = (path.with_name(f"{stem}-{number}{ending}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name) or serves(name))


def name_for_dungeon(path: Path, dungeon: Dungeon) -> Path:
    return first_name(path, lambda name: holds(name, dungeon))


def folder_for_kit(folder: Path, dungeon: Dungeon) -> Path:
    def serves(name: Path) -> bool:
        return name.is_dir() and (holds(name / "dungeon.json", dungeon) or not any(name.iterdir()))

    return first_name(folder, serves, folder=True)


def folder_for_files(folder: Path, files: Mapping[str, bytes]) -> Path:
    def serves(name: Path) -> bool:
        found = [file for file in files if (name / file).exists()]
        same = all(standing(name / file, files[file]) == "free" for file in found)
        return name.is_dir() and same and (bool(found) or not any(name.iterdir()))

    return first_name(folder, serves, folder=True)
