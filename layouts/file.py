"""The dungeon file: UTF-8 JSON, described in docs/file-format.md."""

import re
from pathlib import Path

import msgspec

from delvekit.layouts.model import Dungeon
from delvekit.rules.errors import DelvekitError
from delvekit.rules.reading import read_user_text

FORMAT = "delvekit-dungeon"
VERSION = 1
LARGEST_FILE = 8_000_000  # bytes; a default dungeon takes about 10,000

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
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise DelvekitError(f'{source} is not a Delvekit dungeon: it lacks "format": "{FORMAT}".')
        if header.version > VERSION:
            raise DelvekitError(f"{source} is in format version {header.version}. Upgrade Delvekit to open it.")
        if header.version < 1:
            raise DelvekitError(f'{source} lacks "version": {VERSION}.')
        return msgspec.json.decode(text, type=Dungeon)
    except msgspec.ValidationError as error:
        raise DelvekitError(f"{source} is not a valid dungeon: {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise DelvekitError(f"{source} is not a dungeon file: {error}.") from None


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
