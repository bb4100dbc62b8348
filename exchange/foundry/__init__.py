"""For Foundry: a scene, the host's journal, and the folder of pictures that the scene names."""

import json
from typing import Any

from delvekit.exchange.credits import ICON_CREDIT
from delvekit.exchange.foundry.journal import journal_pages
from delvekit.exchange.foundry.scene import scene_of
from delvekit.exchange.frame import frame_for
from delvekit.exchange.options import MARK, ExportOptions
from delvekit.exchange.pictures import map_png
from delvekit.exchange.tokens import token_files, tokens_on
from delvekit.layouts.model import Dungeon, Level

PIXELS = 100
# The first stable build of version 12. A host migrates older data, and refuses newer.
_STAMP = {"_stats": {"coreVersion": "12.324"}}
_NO_ACCESS = 0


def level_files(dungeon: Dungeon, level: Level, options: ExportOptions) -> dict[str, bytes]:
    frame, tokens, theme = frame_for(level, options.pixels, PIXELS), tokens_on(dungeon, level), options.theme
    # The same path leads to a picture from the export's folder and from Foundry's Data folder.
    folder = f"delvekit/{options.stem}"
    which = f", level {dungeon.levels.index(level) + 1}" if len(dungeon.levels) > 1 else ""
    name = (dungeon.name.strip() or "Dungeon") + which
    journal = {"pages": [page | _STAMP for page in journal_pages(dungeon, level)], "ownership": {"default": _NO_ACCESS}}
    return {
        f"{options.stem}-scene.json": _document(name, scene_of(dungeon, level, frame, folder, options)),
        f"{options.stem}-journal.json": _document(name, journal),
        f"{folder}/map.png": map_png(dungeon, level, frame, options, "explored"),
        **{f"{folder}/{token}.png": png for token, png in token_files(tokens, theme).items()},
    }


def _document(name: str, fields: dict[str, Any]) -> bytes:
    whole = {"name": name, **fields, "flags": {"delvekit": {"software": MARK, "credits": ICON_CREDIT}}, **_STAMP}
    return json.dumps(whole, indent=1, allow_nan=False).encode() + b"\n"
