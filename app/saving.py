"""Writing files whole or not at all, and never at the cost of a person's work."""

import errno
import io
import logging
import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from delvekit.basics.checksums import Owner, sealed, untouched_owner
from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Step
from delvekit.layouts.file import decode, encode, load
from delvekit.layouts.model import Dungeon
from delvekit.ownership import Standing, first_name, holds, standing

EARLIER = "earlier-files"  # the folder, beside the new files, where copies are kept

_log = logging.getLogger("delvekit")
_IN_THE_WAY = {"changed": "changed since Delvekit wrote it", "foreign": "made or saved by another program"}
_WHY_KEPT = {
    "unknown": "came from an earlier release, and may have been edited",
    "other-owner": "was written for {}",
}
_OWNERS = {"kit": "a dungeon's host", "set": "a tile set", "players": "the players", None: "something else"}
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have such a name on Windows, whatever its ending


def slug(name: str) -> str:
    """A name as a file name that is safe on every system."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold().replace("’", "").replace("'", ""))
    stem = "-".join(words)[:50].strip("-") or "dungeon"
    return f"{stem}-1" if _DEVICE.fullmatch(stem) else stem


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".delvekit-{secrets.token_hex(4)}{ending}")


def _failure(path: Path, error: OSError) -> DelvekitError:
    words = f"Cannot write {path}: {error.strerror}. Nothing was changed."
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        words += " Free some space."
    elif error.filename2:  # Windows will not replace a PDF that a viewer has open
        words += " Close it if it is open."
    return DelvekitError(words, cause="cannot-write", mends=[Step("write-elsewhere")])


def require_room_for(path: Path, content: bytes = b"", owner: Owner = "kit") -> Standing:
    if (found := standing(path, content, owner)) in _IN_THE_WAY:
        words = f"{path} is in the way: it was {_IN_THE_WAY[found]}. Nothing was written. Move it."
        raise DelvekitError(words, cause="cannot-write", mends=[Step("write-elsewhere")])
    return found


@contextmanager
def streamed(path: Path, start: bytes) -> Iterator[BinaryIO]:
    """For a file too large to hold in memory. It appears when whole, and replaces only one with the same `start`."""
    draft, folders = _beside(path, ".part"), list[Path]()
    try:
        if os.path.lexists(path):
            with path.open("rb") if path.is_file() and not path.is_symlink() else io.BytesIO(b"?") as old:
                if old.read(len(start)) not in (start, b""):
                    raise DelvekitError(f"{path} is in the way. Move it, or choose another name.", cause="cannot-write")
        _make_folders(path.parent, folders)
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    except BaseException as error:
        _undo({path: draft}, {}, folders)
        if isinstance(error, OSError):
            raise _failure(path, error) from None
        raise


def write_files(files: Mapping[Path, bytes], owner: Owner = "kit") -> None:
    """All are written, or else the folder is left as it was, whether the disk or Ctrl-C stops the work.

    Delvekit's own untouched files are replaced. If one may have been edited, or has another owner, a copy is kept.
    """
    # A TOML file is written for its user to edit, and is theirs from the start.
    files = {
        path: content if path.suffix.lower() == ".toml" else sealed(content, owner) for path, content in files.items()
    }
    drafts: dict[Path, Path] = {}
    earlier: dict[Path, Path] = {}  # where each old file waits until all the new ones are in place, or is kept
    kept: dict[Path, Standing] = {}
    folders: list[Path] = []
    try:
        for path, content in files.items():
            if (found := require_room_for(path, content, owner)) in _WHY_KEPT:
                kept[path] = found
        for index, (path, content) in enumerate(files.items()):
            _make_folders(path.parent / EARLIER if path in kept else path.parent, folders)
            drafts[path] = _beside(path, f"-{index}.part")
            with drafts[path].open("xb") as draft:
                draft.write(content)
        for path in files:
            # A lone file is replaced in one step, and so needs no way back.
            if len(files) > 1 or path in kept:
                earlier[path] = _copy_name(path) if path in kept else _beside(path, ".old")
                with suppress(FileNotFoundError):
                    path.replace(earlier[path])
            drafts[path].replace(path)
    except BaseException as error:
        _undo(drafts, earlier, folders)
        if isinstance(error, OSError):
            raise _failure(path, error) from None
        raise
    _discard(old for path, old in earlier.items() if path not in kept)
    for path, found in kept.items():
        why = _WHY_KEPT[found].format(_OWNERS[untouched_owner(earlier[path].read_bytes())])
        _log.warning(f"{path} {why}. A copy is kept as {earlier[path]}.")


def _make_folders(last: Path, made: list[Path]) -> None:
    for folder in [*reversed(last.parents), last]:
        if not os.path.lexists(folder):
            made.append(folder)
            folder.mkdir(exist_ok=True)


def _copy_name(path: Path) -> Path:
    return first_name(path.parent / EARLIER / path.name, lambda name: False)


def _undo(drafts: Mapping[Path, Path], earlier: Mapping[Path, Path], folders: list[Path]) -> None:
    """Goes by what is on the disk, since Ctrl-C can come between a step and any note of it."""
    for path, old in earlier.items():
        with suppress(OSError):
            if old.exists():
                old.replace(path)
            elif not drafts[path].exists():
                path.unlink()
    _discard(drafts.values())
    for folder in reversed(folders):
        with suppress(OSError):
            folder.rmdir()


def _discard(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def remove_leftovers(paths: Iterable[Path], owner: Owner = "kit") -> None:
    """Remove what an earlier run of the same kind left, if it is untouched."""
    for path in sorted(paths):
        try:
            if (found := standing(path, owner=owner)) == "untouched":
                path.unlink()
            elif found in ("unknown", "changed"):
                _log.warning(f"{path} is no part of what was just written. It may hold your work, so it is left.")
        except OSError as error:
            words = f"The new files are saved, but {path} is left from an earlier run: {error.strerror}. Delete it."
            raise DelvekitError(words, cause="cannot-write") from None


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Replace a user's own file, which they asked us to change, in one step. A link is followed, and stays a link."""
    target = path.resolve()
    draft = _beside(target, ".part")
    try:
        if not os.access(target, os.W_OK):
            raise DelvekitError(
                f"{path} is read-only, and is unchanged. Allow writing to it, or work on a copy.", cause="cannot-write"
            )
        with draft.open("xb") as file:
            shutil.copymode(target, draft)
            file.write(new)
            file.flush()
            os.fsync(file.fileno())
        if target.read_bytes() != old:
            raise DelvekitError(
                f"Another program has just changed {path}, so it was left alone. Try again.", cause="cannot-write"
            )
        draft.replace(target)
    except OSError as error:
        raise DelvekitError(f"Cannot write {path}: {error.strerror}. It is unchanged.", cause="cannot-write") from None
    finally:
        _discard([draft])


def dungeon_file(dungeon: Dungeon, path: Path) -> dict[Path, bytes]:
    """What to write. A host's own file of the same dungeon, with their notes in it, serves as it is."""
    if not holds(path, dungeon) or standing(path) == "untouched":
        return {path: encode(dungeon)}
    if load(path).scale != dungeon.scale:
        _log.warning(f'{path} is left as it is. To have it remember this scale, put "scale": "{dungeon.scale}" in it.')
    return {}


def save(dungeon: Dungeon, path: str | Path, *, unfinished: bool = False) -> None:
    """Write a dungeon file. One that could not be read back is refused. So is an unsound one, unless `unfinished`."""
    from delvekit.rule_sets import require_sound

    read_back = decode(encode(dungeon).decode(), "What was to be saved")
    if not unfinished:
        require_sound(read_back)
    write_files(dungeon_file(dungeon, Path(path)))
