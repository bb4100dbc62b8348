"""The table that a game is watched on: a plan of what stays put, and apart from it the doors and tokens that do not."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from delvekit import Dungeon, Printing
from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.model import Link, Marker
from delvekit.printables.art.ground import ground_of
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.maps import fit_map, level_map
from delvekit.printables.maps.fitted import extent
from delvekit.printables.maps.labels import place_labels
from delvekit.printables.maps.views import seeks_lair, tokens_of
from delvekit.printables.paper import print_options
from delvekit.printables.theme import Theme
from delvekit.printables.tokens.faces import token_face

_SQUARE = 15.0  # points
_FACE = 60.0
_LOOSE = ("encounter", "chest", "objective")
_SHUT = ("door", "portcullis")


@lru_cache(maxsize=4)
def board_record(dungeon: Dungeon, printing: Printing) -> dict[str, Any]:
    """All is measured in squares, and `box` is where the plan lies."""
    theme, level, lair = print_options(printing).theme, dungeon.levels[0], seeks_lair(dungeon)
    links = tuple(replace(link, kind="open") if link.kind in _SHUT else link for link in level.links)
    fixed = tuple(marker for marker in level.markers if marker.kind not in _LOOSE)
    bare = replace(dungeon, levels=(replace(level, links=links, markers=fixed),))
    width, height = (side * _SQUARE for side in extent(bare, "host")[2:])
    fit = fit_map(bare, width, height)
    plan = level_map(bare, theme, width, height, labels=False)
    # A room's letter must keep clear of the loose tokens too.
    taken = [cell_shape(marker.cells) for marker in tokens_of(level)]
    for label in place_labels(level, ground_of(level), taken, fit.scale):
        plan.place(label.picture(theme), *fit.point(*label.middle))
    return {
        "svg": to_svg(plan, dungeon.name).decode(),
        "box": [length / fit.scale for length in (-fit.x, -fit.y, width, height)],
        "ground": theme.art.parchment,
        "wood": theme.art.wood,
        "colours": [style.colour for style in theme.parties],
        "entrances": [{"number": each.number, "cells": each.cells} for each in level.markers_of("entrance")],
        "doors": [_door(link) for link in level.links if link.kind in _SHUT],
        "tokens": [
            {"kind": marker.kind, "cell": marker.cells[0], "svg": _face(marker, theme, lair)}
            for marker in level.markers
            if marker.kind in _LOOSE
        ],
        "encounter": _face(Marker("encounter", ((0, 0),)), theme, lair),
    }


def _door(link: Link) -> dict[str, Any]:
    # The edge between two cells runs from the far corner of the one to the near corner of the other.
    ends = [end for (x, y), (u, v) in link.edges for end in ((max(x, u), max(y, v)), (min(x, u) + 1, min(y, v) + 1))]
    return {"kind": link.kind, "cells": [cell for edge in link.edges for cell in edge], "ends": [min(ends), max(ends)]}


def _face(marker: Marker, theme: Theme, lair: bool) -> str:
    picture = Picture(_FACE, _FACE)
    picture.place(token_face(marker, theme, lair=lair), _FACE / 2, _FACE / 2, scale=_FACE / 1.1)
    return to_svg(picture, marker.kind).decode()
