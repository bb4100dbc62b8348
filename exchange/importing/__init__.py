"""Maps from other programs, as bare levels: floor, doors, ground and notes, but no tokens."""

import msgspec

from delvekit.basics.errors import DelvekitError
from delvekit.basics.file_kinds import is_text_grid, require_no_other_text, wrong_file
from delvekit.basics.json_faults import shape_fault, unreadable_json
from delvekit.exchange.importing.building import Drawing, build
from delvekit.exchange.importing.donjon import DonjonFile, donjon_sketch
from delvekit.exchange.importing.fitting import fitted
from delvekit.exchange.importing.scrawl import OldScrawlFile, ScrawlFile, old_scrawl_sketch, scrawl_sketch
from delvekit.exchange.importing.sketch import ImportedMap, Unusable, check_size
from delvekit.exchange.importing.text_grid import grid_sketch
from delvekit.exchange.importing.uvtt import UniversalFile, uvtt_sketch
from delvekit.exchange.importing.watabou import WatabouFile, watabou_sketch
from delvekit.layouts.model import Table

__all__ = ["Drawing", "read_map"]


def read_map(text: str, source: str, *, widen: bool = True, fit: Table | None = None) -> Drawing:
    """The map in a file's text, whichever program wrote it. `source` names the file in refusals."""
    try:
        sketch = grid_sketch(text) if is_text_grid(text) else _json_sketch(text, source)
        check_size(sketch)
    except msgspec.ValidationError as error:
        words = f"{source} is a damaged map: ", *shape_fault(error), " Export it again."
        raise DelvekitError(*words, cause="damaged-file") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise unreadable_json(error, text, source, "map") from None
    except Unusable as error:
        raise DelvekitError(f"{source} {error}", cause="damaged-file") from None
    if not fit:
        return build(sketch, 2 if widen and not sketch.wide else 1)
    if not (smaller := fitted(sketch, fit)):
        raise DelvekitError(f"No room of {source} fits on this table.", cause="no-room", setting="table")
    return build(smaller, 1)


def _json_sketch(text: str, source: str) -> ImportedMap:
    try:
        keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except msgspec.ValidationError:
        keys = {}
    if "rects" in keys:
        return watabou_sketch(msgspec.json.decode(text, type=WatabouFile))
    if "cells" in keys and "rooms" in keys:
        return donjon_sketch(msgspec.json.decode(text, type=DonjonFile, strict=False))
    if "resolution" in keys:
        return uvtt_sketch(msgspec.json.decode(text, type=UniversalFile))
    if "state" in keys and "data" in keys:
        return scrawl_sketch(msgspec.json.decode(text, type=ScrawlFile))
    if "layerController" in keys:
        return old_scrawl_sketch(msgspec.json.decode(text, type=OldScrawlFile, strict=False))
    require_no_other_text(text, source, "map")
    raise wrong_file(source, "JSON of another kind", "map")
