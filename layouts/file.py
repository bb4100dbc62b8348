"""The dungeon file: UTF-8 JSON, described in docs/file-format.md."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from delvekit.layouts.limits import excesses
from delvekit.layouts.model import Dungeon
from delvekit.rules.errors import DelvekitError
from delvekit.rules.reading import about_line, read_user_text

FORMAT = "delvekit-dungeon"
VERSION = 1
LARGEST_FILE = 8_000_000  # bytes; a default dungeon takes about 20,000
LARGEST_MAP = 4_000_000  # to import; donjon's larger ones take under 200,000

# A list of numbers or of such lists, which an indenting formatter spreads over many lines.
_NUMBER_LIST = re.compile(rb'(?m)^( *"\w+": )(\[[-+.,\de\[\]\s]*\])')


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


def encode(dungeon: Dungeon) -> bytes:
    record = {"format": FORMAT, "version": VERSION, **msgspec.structs.asdict(dungeon)}
    text = msgspec.json.format(msgspec.json.encode(record), indent=1)
    return _NUMBER_LIST.sub(lambda found: found[1] + b"".join(found[2].split()), text) + b"\n"


def decode(text: str, source: str = "The file") -> Dungeon:
    # Not strict, since other programs write 4 as 4.0 or "4".
    try:
        header = msgspec.json.decode(text, type=_Header, strict=False)
        if header.format != FORMAT:
            raise DelvekitError(f'{source} is not a Delvekit dungeon: it lacks "format": "{FORMAT}".')
        if header.version > VERSION:
            raise DelvekitError(f"{source} is in format version {header.version}. Upgrade Delvekit to open it.")
        if header.version < 1:
            raise DelvekitError(f'{source} lacks "version": {VERSION}.')
        dungeon = msgspec.json.decode(text, type=Dungeon, strict=False)
        if excess := next(excesses(dungeon), None):
            raise DelvekitError(f"{source} is too large: {excess}")
        if slip := next(_miswritten_keys(text, dungeon, "$"), None):
            raise DelvekitError(f"{source} is not a valid dungeon: {slip}")
    except msgspec.ValidationError as error:
        cause = re.sub(r"`str` matching regex .*(?= - at )", "one line of text, with no control characters", str(error))
        cause = cause if len(cause) < 200 else f"{cause[:100]}...{cause[-100:]}"
        raise DelvekitError(f"{source} is not a valid dungeon: {cause}. `delvekit schema` has the format.") from None
    except msgspec.DecodeError as error:
        raise DelvekitError(f"{source} is not a dungeon file: {_placed(str(error), text)}") from None
    except RecursionError:
        raise DelvekitError(f"{source} is not a dungeon file: it is nested too deeply.") from None
    return dungeon


def _placed(error: str, text: str) -> str:
    """An error in the JSON itself, by its line. Nobody can find a byte."""
    if not (place := re.search(r"\(byte (\d+)\)$", error)):
        return "it is cut short." if text.strip() else "it is empty."
    number = text.encode().count(b"\n", 0, int(place[1]))
    line = text.split("\n", number + 1)[number]
    return f"{error[: place.start()]}(line {number + 1}).{about_line(line) if len(line) < 200 else ''}"


def _miswritten_keys(record: str | msgspec.Raw, read: msgspec.Struct, where: str) -> Iterator[str]:
    """Unknown keys are ignored, as a later release may add some. But "Sealed" is no new key, and must not be lost."""
    parts = msgspec.json.decode(record, type=dict[str, msgspec.Raw])
    for key, part in parts.items():
        if key not in read.__struct_fields__:
            if (meant := key.strip().lower()) in read.__struct_fields__:
                yield f'write "{meant}" in place of {key[:40]!r}, at `{where}`.'
        elif isinstance(value := getattr(read, key), msgspec.Struct):
            yield from _miswritten_keys(part, value, f"{where}.{key}")
        elif isinstance(value, tuple) and value and isinstance(value[0], msgspec.Struct):
            for index, entry in enumerate(msgspec.json.decode(part, type=list[msgspec.Raw])):
                yield from _miswritten_keys(entry, value[index], f"{where}.{key}[{index}]")


def load(path: str | Path) -> Dungeon:
    """Read a dungeon file. Whether the dungeon in it is sound is a separate question."""
    return decode(read_user_text(path, LARGEST_FILE), str(path))


def model_schema() -> bytes:
    """The file's JSON Schema, made from the model. The package ships a copy as templates/dungeon.schema.json."""
    parts = msgspec.json.schema(Dungeon)["$defs"]
    dungeon = parts.pop("Dungeon")
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Delvekit dungeon",
        "description": "Lengths are in squares from the table's top left. Ignore keys that you do not know.",
        "type": "object",
        "properties": {"format": {"const": FORMAT}, "version": {"const": VERSION}, **dungeon["properties"]},
        "required": ["format", "version", *dungeon["required"]],
        "$defs": parts,
    }
    return msgspec.json.format(msgspec.json.encode(schema), indent=1) + b"\n"
