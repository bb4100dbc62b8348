"""Reading data: the TOML that ships in templates/, and the files that users write."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from delvekit.rules.errors import DelvekitError

T = TypeVar("T")

LARGEST_TOML = 1_000_000  # bytes


def read_template(path: str, shape: type[T]) -> T:
    """Read a shipped file, named by its path under templates/, such as `themes/stone.toml`."""
    return msgspec.toml.decode(files("delvekit.templates").joinpath(path).read_bytes(), type=shape)


def read_user_text(path: str | Path, largest: int = LARGEST_TOML) -> str:
    try:
        with Path(path).open("rb") as file:
            return user_text(file, str(path), largest)
    except OSError as error:
        raise DelvekitError(f"Cannot read {path}: {error.strerror}.") from None


def user_text(file: IO[bytes], source: str, largest: int) -> str:
    content = file.read(largest + 1)
    if len(content) > largest:
        raise DelvekitError(f"{source} is too large: the limit is {largest // 1_000_000} MB.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DelvekitError(f"{source} is not UTF-8 text. Save it again as UTF-8.") from None


def read_user_toml(path: str | Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_user_text(path))
    except (ValueError, RecursionError) as error:
        raise DelvekitError(f"{path} is not valid TOML: {error}.") from None
