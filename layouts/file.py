"""The dungeon file: UTF-8 JSON, described in docs/file-format.md."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from delvekit.basics.checksums import sealed
from delvekit.basics.errors import DelvekitError
from delvekit.basics.file_kinds import require_no_other_text, wrong_file
from delvekit.basics.json_faults import shape_fault, unreadable_json
from delvekit.basics.problems import FileKey, Step
from delvekit.basics.reading import read_user_text
from delvekit.layouts.limits import excesses
from delvekit.layouts.model import Dungeon

FORMAT = "delvekit-dungeon"
VERSION = 1
LARGEST_FILE = 8_000_000  # bytes; a default dungeon takes about 20,000
LARGEST_MAP = 40_000_000  # to import; nearly all of a Universal VTT file is its picture

# A list of numbers or of such lists, which an indenting formatter spreads over many lines.
_NUMBER_LIST = re.compile(rb'(?m)^( *"\w+": )(\[[-+.,\de\[\]\s]*\])')


class _Header(msgspec.Struct):
    format: Any = None


class _Version(msgspec.Struct):
    version: int = 0


def encode(dungeon: Dungeon) -> bytes:
    record = {"format": FORMAT, "version": VERSION, **msgspec.structs.asdict(dungeon)}
    text = msgspec.json.format(msgspec.json.encode(record), indent=1)
    return sealed(_NUMBER_LIST.sub(lambda found: found[1] + b"".join(found[2].split()), text) + b"\n")


def decode(text: str, source: str = "The file") -> Dungeon:
    def invalid(*words: str | FileKey) -> DelvekitError:
        mends = [Step("see-schema")]
        return DelvekitError(f"{source} is not a valid dungeon: ", *words, cause="damaged-file", mends=mends)

    # Not strict, since other programs write 4 as 4.0 or "4".
    try:
        header = msgspec.json.decode(text, type=_Header, strict=False)
        if header.format != FORMAT:
            require_no_other_text(text, source, "dungeon")
            raise wrong_file(source, f'JSON with no "format": "{FORMAT}"', "dungeon")
        version = msgspec.json.decode(text, type=_Version, strict=False).version
        if version > VERSION:
            words = f"{source} is in format version {version}. Upgrade Delvekit to open it."
            raise DelvekitError(words, cause="wrong-file")
        if version < 1:
            raise invalid(f'it lacks "version": {VERSION}.')
        dungeon = msgspec.json.decode(text, type=Dungeon, strict=False)
        if excess := next(excesses(dungeon), None):
            raise DelvekitError(f"{source} is too large: {excess}", cause="too-large")
        if slip := next(_miswritten_keys(text, dungeon, "$"), None):
            raise invalid(*slip)
    except msgspec.ValidationError as error:
        raise invalid(*shape_fault(error)) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise unreadable_json(error, text, source, "dungeon") from None
    return dungeon


def _miswritten_keys(
    record: str | msgspec.Raw, read: msgspec.Struct, where: str
) -> Iterator[tuple[str | FileKey, ...]]:
    """Unknown keys are ignored, as a later release may add some. But "Sealed" is no new key, and must not be lost."""
    parts = msgspec.json.decode(record, type=dict[str, msgspec.Raw])
    for key, part in parts.items():
        if key not in read.__struct_fields__:
            if (meant := key.strip().lower()) in read.__struct_fields__:
                yield f'write "{meant}" in place of {key[:40]!r}, in ', FileKey(where), "."
        elif isinstance(value := getattr(read, key), msgspec.Struct):
            yield from _miswritten_keys(part, value, f"{where}.{key}")
        elif isinstance(value, tuple) and value and isinstance(value[0], msgspec.Struct):
            for index, entry in enumerate(msgspec.json.decode(part, type=list[msgspec.Raw])):
                yield from _miswritten_keys(entry, value[index], f"{where}.{key}[{index}]")


def load(path: str | Path) -> Dungeon:
    """Read a dungeon file. Whether the dungeon in it is sound is a separate question."""
    return decode(read_user_text(path, "dungeon", LARGEST_FILE), str(path))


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
