"""Maps from other generators, as bare levels: floor, doors, ground and notes, but no entrances or tokens."""

import msgspec

from delvekit.basics.errors import DelvekitError
from delvekit.basics.file_kinds import require_no_other_text, wrong_file
from delvekit.basics.json_faults import shape_fault, unreadable_json
from delvekit.exchange.importing.building import Drawing, build
from delvekit.exchange.importing.donjon import DonjonFile, donjon_sketch
from delvekit.exchange.importing.sketch import Unusable
from delvekit.exchange.importing.watabou import WatabouFile, watabou_sketch

__all__ = ["Drawing", "read_map"]


def read_map(text: str, source: str, *, widen: bool = True) -> Drawing:
    """The map in a file's text, whichever generator wrote it. `source` names the file in refusals."""
    try:
        keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except msgspec.ValidationError:
        keys = {}
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise unreadable_json(error, text, source, "map") from None
    try:
        if "rects" in keys:
            sketch = watabou_sketch(msgspec.json.decode(text, type=WatabouFile))
        elif "cells" in keys and "rooms" in keys:
            sketch = donjon_sketch(msgspec.json.decode(text, type=DonjonFile, strict=False))
        else:
            require_no_other_text(text, source, "map")
            raise wrong_file(source, "JSON of another kind", "map")
        return build(sketch, 2 if widen else 1)
    except msgspec.ValidationError as error:
        words = f"{source} is a damaged map: ", *shape_fault(error), " Export it again."
        raise DelvekitError(*words, cause="damaged-file") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise unreadable_json(error, text, source, "map") from None
    except Unusable as error:
        raise DelvekitError(f"{source} {error}", cause="damaged-file") from None
