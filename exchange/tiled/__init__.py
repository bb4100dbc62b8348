"""A map for the Tiled editor and the engines that read its files: TMX, TMJ and one tileset picture."""

from typing import Any

from delvekit.exchange.credits import ICON_CREDIT
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.tiled.files import properties, to_tmj, to_tmx
from delvekit.exchange.tiled.frame import frame_of
from delvekit.exchange.tiled.layers import drawn_layers, square_kinds, square_swatch
from delvekit.exchange.tiled.objects import object_layers
from delvekit.exchange.tiled.tileset import Tileset
from delvekit.layouts.model import Dungeon, Level

_SQUARES = {"free": (False, False), "blocked": (True, False), "solid": (True, True)}  # blocks, opaque
# Phaser draws a layer that is switched off, but heeds its opacity.
_UNSEEN = {"squares": {"visible": False, "opacity": 0}}


def level_files(dungeon: Dungeon, level: Level, options: ExportOptions) -> dict[str, bytes]:
    frame, theme = frame_of(level, options.pixels), options.theme
    tileset = Tileset(frame)
    numbers = {kind: tileset.add(square_swatch(kind, theme)) for kind in _SQUARES}
    grids = {name: tileset.cut(picture) for name, picture in drawn_layers(dungeon, level, theme).items()}
    kinds = square_kinds(level)
    grids["squares"] = [numbers[kinds.get(cell, "solid")] for cell in frame.cells()]
    size = {"width": frame.width, "height": frame.height}
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, "visible": True, **size, "data": data} | _UNSEEN.get(name, {})
        for name, data in grids.items()
    ]
    count = 0
    for name, objects in object_layers(dungeon, level, frame).items():
        numbered = [{"id": count + number, **each} for number, each in enumerate(objects, 1)]
        count += len(objects)
        # Switched off, or their outlines would cover the art. Engines read them all the same.
        layers.append(
            {"type": "objectgroup", "name": name, "visible": False, "draworder": "index", "objects": numbered}
        )
    picture_name = f"{options.stem}-tiles.png"
    picture, measures = tileset.sheet()
    tiles = [
        {"id": numbers[kind] - 1, "type": kind, "properties": properties(blocks=blocks, opaque=opaque)}
        for kind, (blocks, opaque) in _SQUARES.items()
    ]
    record = {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        "tilewidth": frame.pixels,
        "tileheight": frame.pixels,
        "backgroundcolor": theme.art.parchment,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": count + 1,
        "properties": properties(
            title=dungeon.name, story=dungeon.story, origin_x=frame.left, origin_y=frame.top, credits=ICON_CREDIT
        ),
        "tilesets": [{"firstgid": 1, "name": "delvekit", "image": picture_name, **measures, "tiles": tiles}],
        "layers": [{"id": number, "x": 0, "y": 0, "opacity": 1, **layer} for number, layer in enumerate(layers, 1)],
    }
    return {f"{options.stem}.tmx": to_tmx(record), f"{options.stem}.tmj": to_tmj(record), picture_name: picture}
