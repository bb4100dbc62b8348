"""Fair dungeons for rival parties, with a print-and-fold kit to play them.

The names in `__all__` are the public API. So are those of `delvekit.edits`, and the path
`delvekit.tileset.write_tile_set`.
All else below this module is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from delvekit.analysis import graph, outlines
    from delvekit.basics.errors import DelvekitError
    from delvekit.basics.problems import Change, Problem
    from delvekit.exporting import export
    from delvekit.generator.editing import blank_dungeon, edit
    from delvekit.generator.restocking import restock
    from delvekit.importing import import_dungeon
    from delvekit.kit import write_kit
    from delvekit.layouts.file import load
    from delvekit.layouts.model import Dungeon, Settings, Table
    from delvekit.layouts.playtest import Playtest
    from delvekit.maps import draw_heat_map, draw_map
    from delvekit.playtesting import playtest
    from delvekit.rule_sets import check, generate
    from delvekit.saving import save
    from delvekit.settings.printing import Printing
    from delvekit.tileset import write_tile_set

__all__ = [
    "Change",
    "DelvekitError",
    "Dungeon",
    "Playtest",
    "Printing",
    "Problem",
    "Settings",
    "Table",
    "blank_dungeon",
    "check",
    "draw_heat_map",
    "draw_map",
    "edit",
    "export",
    "generate",
    "graph",
    "import_dungeon",
    "load",
    "outlines",
    "playtest",
    "restock",
    "save",
    "write_kit",
    "write_tile_set",
]

# networkx and shapely take a third of a second to import, so each name is loaded when it is first used.
_HOMES = {
    "Change": "basics.problems",
    "DelvekitError": "basics.errors",
    "Dungeon": "layouts.model",
    "Playtest": "layouts.playtest",
    "Printing": "settings.printing",
    "Problem": "basics.problems",
    "Settings": "layouts.model",
    "Table": "layouts.model",
    "blank_dungeon": "generator.editing",
    "check": "rule_sets",
    "draw_heat_map": "maps",
    "draw_map": "maps",
    "edit": "generator.editing",
    "export": "exporting",
    "generate": "rule_sets",
    "graph": "analysis",
    "import_dungeon": "importing",
    "load": "layouts.file",
    "outlines": "analysis",
    "playtest": "playtesting",
    "restock": "generator.restocking",
    "save": "saving",
    "write_kit": "kit",
    "write_tile_set": "tileset",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'delvekit' has no attribute {name!r}")
    return getattr(import_module(f"delvekit.{_HOMES[name]}"), name)
