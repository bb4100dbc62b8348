"""What the editor shows of a plan: its picture, and where each thing is, so that the page can tell what was pressed."""

from typing import Any

from delvekit import Dungeon
from delvekit.generator.editing.markers import is_litter
from delvekit.layouts.grid import bounds, span
from delvekit.layouts.locks import LINK_NOUNS, called, is_locked
from delvekit.layouts.model import TOKEN_KINDS
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.maps import fit_map, level_map
from delvekit.printables.maps.fitted import extent
from delvekit.printables.theme import load_theme

_SQUARE = 15.0  # points


def edit_board(dungeon: Dungeon) -> dict[str, Any]:
    """All is measured in squares, and `box` is where the picture lies."""
    level = dungeon.levels[0]
    width, height = (side * _SQUARE for side in extent(dungeon, "host")[2:])
    fit = fit_map(dungeon, width, height)
    # Hatching takes as long to draw as all the rest, and would hide the rock that is free to dig.
    picture = level_map(dungeon, load_theme(), width, height, hatched=False)
    return {
        "svg": to_svg(picture, dungeon.name).decode(),
        "box": [length / fit.scale for length in (-fit.x, -fit.y, width, height)],
        "spaces": [
            {
                "title": called(space),
                "id": space.id,
                "kind": space.kind,
                "name": space.name,
                "note": space.note,
                "cells": space.cells,
                "bounds": bounds(space.cells),
                "locked": is_locked(space),
            }
            for space in level.spaces
        ],
        "markers": [
            {
                "title": called(marker).removeprefix("the "),
                "kind": marker.kind,
                "cells": marker.cells,
                "litter": is_litter(marker),
                "locked": is_locked(marker) if marker.kind in TOKEN_KINDS else None,
            }
            for marker in level.markers
        ],
        "painted": [cell for area in level.terrain if area.kind != "rock" for cell in area.cells],
        "doors": [
            {"title": LINK_NOUNS[link.kind], "kind": link.kind, "ends": span(link.edges)} for link in level.links
        ],
    }
