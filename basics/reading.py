"""Reading data: the TOML that ships in templates/, and the files that users write."""

import io
import re
import tomllib
import unicodedata
import zlib
from collections.abc import Sized
from importlib.resources import files
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import msgspec
import tomli

from delvekit.basics.errors import DelvekitError
from delvekit.basics.file_kinds import require_kind, require_no_binary, require_no_other_text, toml_kind
from delvekit.basics.problems import FileKind

T = TypeVar("T")

LARGEST_TOML = 200_000  # bytes; the standard tile set takes under 5,000
DEEPEST = 16  # lists and tables, one inside another
_LARGEST_NUMBER = 2**63  # TOML's own bound
_ZIP, _PDF = b"PK\x03\x04", b"%PDF-"  # how they begin; either may happen to be valid UTF-8

# tomllib's time and memory grow with the square of the parts in a key such as a.b.c, so these are found beforehand.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")
# Control characters, halves of a pair, and the two that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# What a line that is not TOML or JSON most often holds, and the mend.
_SLIPS = {
    r"\r": "Its lines end in a carriage return alone. Save it again with Windows or Unix line ends.",
    r"^\s*```": "Take out the lines of backticks round the text.",
    r"[^\S \t]|[\u200b\ufeff]": "It has a no-break or invisible space, as text from a web page may. Type it again.",
    r"(^|[=:\[,{])\s*[“”„‘’«]|^[^\"]*\"[^\"]*[“”]\W*$": 'Use straight quotes, like "this".',
    r"=\s*(True|TRUE|False|FALSE)\b": "Write true or false in small letters.",
    r"=\s*\[?\s*(?!true\b|false\b)(#|[^\W\d]|\d+\s*[-+dx])": 'Put text, dice and colours in quotes, like "this".',
    r'\\[^"\\/bfnrtu]': "Write a backslash twice.",
}


def read_template(path: str, shape: type[T], package: str = "delvekit.templates") -> T:
    """Read a shipped file, named by its path in a package, such as `themes/stone.toml`."""
    # tomli is tomllib, compiled. Every kit reads many of these.
    return msgspec.convert(tomli.loads(files(package).joinpath(path).read_text("utf-8")), shape, str_keys=True)


def read_user_text(path: str | Path, wanted: FileKind, largest: int = LARGEST_TOML) -> str:
    try:
        with Path(path).open("rb") as file:
            return user_text(file.read(largest + 1), str(path), wanted, largest)
    except OSError as error:
        raise DelvekitError(f"Cannot read {path}: {error.strerror}.", cause="damaged-file") from None


def user_text(content: bytes, source: str, wanted: FileKind, largest: int = LARGEST_TOML) -> str:
    """The text of a user's file. A kit's zip stands for the dungeon in it, and a Dungeon Scrawl file for its map."""
    if content.startswith(_ZIP) and wanted in ("dungeon", "map"):
        require_size(content, source, largest)
        content = _zipped_dungeon(content, source, largest) or content
        require_size(content, source, largest, " once it is unpacked")
    if len(content) > largest or content.startswith((_ZIP, _PDF)):
        require_no_binary(content, source, wanted)
    require_size(content, source, largest)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        require_no_binary(content, source, wanted)
        raise DelvekitError(f"{source} is not UTF-8 text. Save it again as UTF-8.", cause="damaged-file") from None


def require_size(content: Sized, source: str, largest: int, when: str = "") -> None:
    if len(content) > largest:
        limit = f"{largest // 1_000_000} MB" if largest >= 1_000_000 else f"{largest // 1000} kB"
        raise DelvekitError(f"{source} is too large{when}: the limit is {limit}.", cause="too-large")


def _zipped_dungeon(content: bytes, source: str, largest: int) -> bytes | None:
    import zipfile  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [name for name in archive.namelist() if PurePosixPath(name).name == "dungeon.json"]
            if len(names) > 1:
                raise DelvekitError(
                    f"{source} holds {len(names)} dungeons. Unpack it, and give one.", cause="wrong-file"
                )
            for name in names or {"map"}.intersection(archive.namelist()):
                with archive.open(name) as file:
                    return file.read(largest + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        words = f"{source} is a zip that is cut short, damaged or locked. Download it again."
        raise DelvekitError(words, cause="damaged-file") from None
    return None


def read_user_toml(path: str | Path, wanted: FileKind) -> dict[str, Any]:
    return user_toml(read_user_text(path, wanted), str(path), wanted)


def user_toml(text: str, path: str, wanted: FileKind) -> dict[str, Any]:
    too_deep = DelvekitError(
        f"{path} is nested too deeply: the limit is {DEEPEST} lists or tables, one in another.", cause="too-large"
    )
    too_long = DelvekitError(f"{path} holds a number that is too large to read. Shorten it.", cause="too-large")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        require_no_other_text(text, path, wanted)
        place = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        raise DelvekitError(
            f"{path} is not valid TOML: {str(error)[:200]}.{about_line(line)}", cause="damaged-file"
        ) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise too_long from None
    values: list[Any] = [document]
    for _ in range(DEEPEST + 1):
        holders = (value for value in values if isinstance(value, dict | list))
        values = [part for holder in holders for part in (holder.values() if isinstance(holder, dict) else holder)]
        if any(isinstance(value, int) and abs(value) > _LARGEST_NUMBER for value in values):
            raise too_long
    if values:
        raise too_deep
    require_kind(toml_kind(document), path, wanted)
    return document


def about_line(line: str) -> str:
    """The end of a refusal: the line that could not be read, and its likely mend."""
    line = line.removesuffix("\r").strip(" \t")[:200]
    mend = next((f" {mend}" for slip, mend in _SLIPS.items() if re.search(slip, line)), "")
    return f" The line reads {line[:60]!r}.{mend}" if line else ""


def one_line(text: str) -> str | None:
    """Text as it is printed, with single spaces and its accents joined on. None if it cannot be printed."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return None if _UNPRINTABLE.search(line) else line
