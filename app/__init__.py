"""Fair dungeons for rival parties, with a print-and-fold kit to play them.

The names in `__all__` are the public API. Every module below this one is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from delvekit.analysis import graph, outlines
    from delvekit.exporting import export
    from delvekit.generator import generate
    from delvekit.generator.restocking import restock
    from delvekit.importing import import_dungeon
    from delvekit.kit import write_kit
    from delvekit.layouts.file import load
    from delvekit.layouts.model import Dungeon, Settings, Table
    from delvekit.layouts.validation import check
    from delvekit.maps import draw_map
    from delvekit.printables.printing import Printing
    from delvekit.rules.errors import DelvekitError
    from delvekit.rules.problems import Change, Problem
    from delvekit.saving import save

__all__ = [
    "Change",
    "DelvekitError",
    "Dungeon",
    "Printing",
    "Problem",
    "Settings",
    "Table",
    "check",
    "draw_map",
    "export",
    "generate",
    "graph",
    "import_dungeon",
    "load",
    "outlines",
    "restock",
    "save",
    "write_kit",
]

# networkx and shapely take a third of a second to import, so each name is loaded when it is first used.
_HOMES = {
    "Change": "rules.problems",
    "DelvekitError": "rules.errors",
    "Dungeon": "layouts.model",
    "Printing": "printables.printing",
    "Problem": "rules.problems",
    "Settings": "layouts.model",
    "Table": "layouts.model",
    "check": "layouts.validation",
    "draw_map": "maps",
    "export": "exporting",
    "generate": "generator",
    "graph": "analysis",
    "import_dungeon": "importing",
    "load": "layouts.file",
    "outlines": "analysis",
    "restock": "generator.restocking",
    "save": "saving",
    "write_kit": "kit",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'delvekit' has no attribute {name!r}")
    return getattr(import_module(f"delvekit.{_HOMES[name]}"), name)
