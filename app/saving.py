"""Writing files whole or not at all, and never over one that Delvekit did not make."""

import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from delvekit.layouts.file import FORMAT, encode
from delvekit.layouts.model import Dungeon
from delvekit.layouts.validation import require_sound
from delvekit.rules.errors import DelvekitError

# What each kind of file that we write says about itself.
_SIGNATURES = (
    rb'\A(\xef\xbb\xbf)?\s*\{\s*"format":\s*"%s"' % FORMAT.encode(),
    rb"(?s)\A%PDF.*/Creator \(Delvekit\).*/Producer \(ReportLab",
    rb"Made by Delvekit",
    rb"tEXtSoftware\0Delvekit",
)
_LARGEST_OWN = 100_000_000


def slug(name: str) -> str:
    """A name as a file name that is safe on every system."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold().replace("’", "").replace("'", ""))
    return "-".join(words)[:50].strip("-") or "dungeon"


def _replaceable(path: Path, new: bytes) -> bool:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _LARGEST_OWN:
        return False
    content = path.read_bytes()
    if content in (b"", new):
        return True
    # A viewer saves notes and filled-in fields by adding to the end of a PDF. That makes it the host's.
    return content.count(b"%%EOF") < 2 and any(re.search(mark, content) for mark in _SIGNATURES)


def write_files(files: Mapping[Path, bytes]) -> None:
    """No file is put in place until all are safely on the disk."""
    for path in files:
        if os.path.lexists(path) and not _replaceable(path, files[path]):
            raise DelvekitError(f"{path} is in the way, and is not Delvekit's own. Move it, or choose another --out.")
    drafts = {path: path.with_name(f".delvekit-{os.getpid()}-{index}.part") for index, path in enumerate(files)}
    begun = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with drafts[path].open("xb") as draft:
                begun.append(drafts[path])
                draft.write(content)
        for path in files:
            drafts[path].replace(path)
    except OSError as error:
        raise DelvekitError(f"Cannot write {path}: {error.strerror}. Choose another --out.") from None
    finally:
        for leftover in begun:
            leftover.unlink(missing_ok=True)


def remove_own(paths: Iterable[Path]) -> None:
    """Remove those of these files that Delvekit made."""
    for path in list(paths):
        if _replaceable(path, b"") and path.stat().st_size:
            path.unlink()


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Replace a user's own file, which they asked us to change, in one step. A link is followed, and stays a link."""
    target = path.resolve()
    draft = target.with_name(f".delvekit-{os.getpid()}.part")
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
        with suppress(OSError):
            draft.unlink()


def unused_name(path: Path, content: bytes) -> Path:
    """This path, or if another file has it, the first free one of `name-2`, `name-3` and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name) or _replaceable(name, content))


def save(dungeon: Dungeon, path: str | Path) -> None:
    """Write a dungeon file. An unsound dungeon is refused."""
    require_sound(dungeon)
    write_files({Path(path): encode(dungeon)})
