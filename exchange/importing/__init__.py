"""Maps from other generators, as bare levels: floor, doors, ground and notes, but no entrances or tokens."""

import msgspec

from delvekit.exchange.importing.building import Drawing, build
from delvekit.exchange.importing.donjon import DonjonFile, donjon_sketch
from delvekit.exchange.importing.sketch import Unusable
from delvekit.exchange.importing.watabou import WatabouFile, watabou_sketch
from delvekit.layouts.file import FORMAT
from delvekit.rules.errors import DelvekitError

__all__ = ["Drawing", "read_map"]

_MEND = "Export the map as JSON from Watabou's One Page Dungeon or from donjon's dungeon generator."


def read_map(text: str, source: str, *, widen: bool = True) -> Drawing:
    """The map in a file's text, whichever generator wrote it. `source` names the file in refusals."""
    try:
        keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise DelvekitError(f"{source} is not a JSON map, or is cut short. {_MEND}") from None
    try:
        if "rects" in keys:
            sketch = watabou_sketch(msgspec.json.decode(text, type=WatabouFile))
        elif "cells" in keys and "rooms" in keys:
            sketch = donjon_sketch(msgspec.json.decode(text, type=DonjonFile, strict=False))
        elif bytes(keys.get("format", b"")) == msgspec.json.encode(FORMAT):
            raise DelvekitError(f"{source} is a Delvekit dungeon already. Give it to `delvekit kit` as it is.")
        else:
            raise DelvekitError(f"{source} is neither a Watabou dungeon nor a donjon one. {_MEND}")
        return build(sketch, 2 if widen else 1)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DelvekitError(f"{source} is a damaged map: {error}. Export it again.") from None
    except Unusable as error:
        raise DelvekitError(f"{source} {error}") from None
