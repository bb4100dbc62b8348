"""Writing files whole or not at all, and never over one that Delvekit did not make."""

import errno
import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from delvekit.layouts.file import FORMAT, decode, encode
from delvekit.layouts.model import Dungeon
from delvekit.rules.errors import DelvekitError

# What each kind of file that we write says about itself.
_SIGNATURES = (
    rb'\A(\xef\xbb\xbf)?\s*\{\s*"format":\s*"%s"' % FORMAT.encode(),
    rb"(?s)\A%PDF.*/Creator \(Delvekit\).*/Producer \(ReportLab",
    rb"Made by Delvekit",
    rb"tEXtSoftware\0Delvekit",
)
_LARGEST_OWN = 100_000_000
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have such a name on Windows, whatever its ending


def slug(name: str) -> str:
    """A name as a file name that is safe on every system."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold().replace("’", "").replace("'", ""))
    stem = "-".join(words)[:50].strip("-") or "dungeon"
    return f"{stem}-1" if _DEVICE.fullmatch(stem) else stem


def _replaceable(path: Path, new: bytes) -> bool:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _LARGEST_OWN:
        return False
    content = path.read_bytes()
    if content in (b"", new):
        return True
    # A viewer saves notes and filled-in fields by adding to the end of a PDF. That makes it the host's.
    return content.count(b"%%EOF") < 2 and any(re.search(mark, content) for mark in _SIGNATURES)


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".delvekit-{secrets.token_hex(4)}{ending}")


def _mend(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "Free some space, or choose another --out."
    # Windows will not replace a PDF that a viewer has open.
    return "Close it if it is open, or choose another --out." if error.filename2 else "Choose another --out."


def write_files(files: Mapping[Path, bytes]) -> None:
    """All are written, or else the folder is left as it was, whether the disk or Ctrl-C stops the work."""
    drafts: dict[Path, Path] = {}
    earlier: dict[Path, Path] = {}  # where each old file waits until all the new ones are in place
    folders: list[Path] = []
    try:
        for path, content in files.items():
            if os.path.lexists(path) and not _replaceable(path, content):
                raise DelvekitError(
                    f"{path} is in the way, and is not Delvekit's own. Move it, or choose another --out."
                )
        for index, (path, content) in enumerate(files.items()):
            for folder in reversed(path.parents):
                if not os.path.lexists(folder):
                    folders.append(folder)
                    folder.mkdir(exist_ok=True)
            drafts[path] = _beside(path, f"-{index}.part")
            with drafts[path].open("xb") as draft:
                draft.write(content)
        for path in files:
            # A lone file is replaced in one step, and so needs no way back.
            if len(files) > 1:
                earlier[path] = _beside(path, ".old")
                with suppress(FileNotFoundError):
                    path.replace(earlier[path])
            drafts[path].replace(path)
    except BaseException as error:
        _undo(drafts, earlier, folders)
        if isinstance(error, OSError):
            raise DelvekitError(f"Cannot write {path}: {error.strerror}. Nothing was changed. {_mend(error)}") from None
        raise
    _discard(earlier.values())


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


def remove_own(paths: Iterable[Path]) -> None:
    """Remove those of these files that Delvekit made."""
    for path in list(paths):
        try:
            if _replaceable(path, b"") and path.stat().st_size:
                path.unlink()
        except OSError as error:
            raise DelvekitError(
                f"The new files are saved, but {path} is left from an earlier run: {error.strerror}. Delete it."
            ) from None


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Replace a user's own file, which they asked us to change, in one step. A link is followed, and stays a link."""
    target = path.resolve()
    draft = _beside(target, ".part")
    try:
        if not os.access(target, os.W_OK):
            raise DelvekitError(f"{path} is read-only, and is unchanged. Allow writing to it, or work on a copy.")
        with draft.open("xb") as file:
            shutil.copymode(target, draft)
            file.write(new)
            file.flush()
            os.fsync(file.fileno())
        if target.read_bytes() != old:
            raise DelvekitError(f"Another program has just changed {path}, so it was left alone. Try again.")
        draft.replace(target)
    except OSError as error:
        raise DelvekitError(f"Cannot write {path}: {error.strerror}. It is unchanged.") from None
    finally:
        _discard([draft])


def unused_name(path: Path, content: bytes) -> Path:
    """This path, or if another file has it, the first free one of `name-2`, `name-3` and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name) or _replaceable(name, content))


def save(dungeon: Dungeon, path: str | Path) -> None:
    """Write a dungeon file. An unsound dungeon is refused, and so is one that could not be read back."""
    from delvekit.layouts.validation import require_sound  # slow to import, and every command starts with this module

    content = encode(dungeon)
    require_sound(decode(content.decode(), "What was to be saved"))
    write_files({Path(path): content})
