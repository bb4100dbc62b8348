"""A Foundry scene, and the folder of pictures that it names. Lengths are in pixels."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from delvekit.exchange.barriers import barriers_of
from delvekit.exchange.frame import Frame, frame_for
from delvekit.exchange.lights import Light, lights_of
from delvekit.exchange.options import MARK, ExportOptions
from delvekit.exchange.pictures import explored, map_png, room_labels
from delvekit.exchange.tokens import Token, token_files, tokens_on
from delvekit.layouts.model import Dungeon, Level, Point
from delvekit.printables.maps.labels import Label
from delvekit.printables.theme import Theme

_PIXELS = 100
_FEET = 5  # to a square
_OLDEST_FOUNDRY = "12.331"  # a host migrates older data, and refuses newer
_WALL, _DOOR, _SECRET_DOOR = 0, 1, 2
_PASSES, _BLOCKS = 0, 20
_SQUARE_GRID = 1


def level_files(dungeon: Dungeon, level: Level, options: ExportOptions) -> dict[str, bytes]:
    frame, tokens, theme = frame_for(level, options.pixels, _PIXELS), tokens_on(dungeon, level), options.theme
    # The same path leads to a picture from the export's folder and from Foundry's Data folder.
    folder = f"delvekit/{options.stem}"
    which = f", level {dungeon.levels.index(level) + 1}" if len(dungeon.levels) > 1 else ""
    scene = {
        "name": (dungeon.name.strip() or "Dungeon") + which,
        "width": frame.across * frame.pixels,
        "height": frame.down * frame.pixels,
        "padding": 0,  # any other would push the picture away from its walls
        "background": {"src": f"{folder}/map.png"},
        "backgroundColor": theme.art.line.lower(),
        "grid": {
            "type": _SQUARE_GRID,
            "size": frame.pixels,
            "distance": _FEET,
            "units": "ft",
            "alpha": 0 if options.grid else 0.2,
        },
        "tokenVision": True,
        # Every room is lit well enough to see, so tokens need no torch; walls still hide what is out of sight.
        "environment": {"darknessLevel": 0.25, "globalLight": {"enabled": True}},
        "walls": list(_walls(level, frame)),
        "lights": [_light(light, frame) for light in lights_of(explored(level), theme)],
        # Tiles and drawings, since a note cannot be hidden and a token needs an actor.
        "tiles": [_tile(token, f"{folder}/{token.name}.png", frame) for token in tokens],
        "drawings": [_drawing(label, frame, theme) for label in room_labels(dungeon, level)],
        "flags": {"delvekit": {"software": MARK}},
        "_stats": {"coreVersion": _OLDEST_FOUNDRY},
    }
    return {
        f"{options.stem}-scene.json": json.dumps(scene, indent=1, allow_nan=False).encode() + b"\n",
        f"{folder}/map.png": map_png(dungeon, level, frame, options, "explored"),
        **{f"{folder}/{name}.png": png for name, png in token_files(tokens, theme).items()},
    }


def _walls(level: Level, frame: Frame) -> Iterator[dict[str, Any]]:
    def wall(start: Point, end: Point, door: int, senses: int) -> dict[str, Any]:
        ends = [*frame.pixel(start), *frame.pixel(end)]
        return {"c": ends, "door": door, "ds": 0, "move": _BLOCKS, "sight": senses, "light": senses, "sound": senses}

    barriers = barriers_of(level)
    for lines, senses in ((barriers.walls + barriers.pillars, _BLOCKS), (barriers.fences, _PASSES)):
        pieces = (piece for line in lines for piece in pairwise(line))
        yield from (wall(a, b, _WALL, senses) for a, b in pieces if frame.pixel(a) != frame.pixel(b))
    for door in barriers.doors:
        kind = _SECRET_DOOR if door.kind == "secret" else _DOOR
        yield wall(door.start, door.end, kind, _PASSES if door.kind == "portcullis" else _BLOCKS)


def _light(light: Light, frame: Frame) -> dict[str, Any]:
    x, y = frame.pixel(light.middle)
    feet = light.reach * _FEET
    animation = {"type": "torch" if light.flickers else None, "speed": 2, "intensity": 2}
    config = {"dim": feet, "bright": feet / 2, "color": light.colour, "alpha": 0.25, "animation": animation}
    return {"x": x, "y": y, "walls": True, "config": config}


def _tile(token: Token, picture: str, frame: Frame) -> dict[str, Any]:
    x, y = frame.pixel((token.middle[0] - token.size / 2, token.middle[1] - token.size / 2))
    side, marker = round(token.size * frame.pixels), token.marker
    about = {"kind": marker.kind, "name": marker.name, "number": marker.number}
    place = {"x": x, "y": y, "width": side, "height": side}
    return {**place, "texture": {"src": picture}, "hidden": True, "flags": {"delvekit": about}}


def _drawing(label: Label, frame: Frame, theme: Theme) -> dict[str, Any]:
    width = len(label.text) + 1
    x, y = frame.pixel((label.middle[0] - width / 2, label.middle[1] - 0.5))
    return {
        "x": x,
        "y": y,
        "shape": {"type": "r", "width": width * frame.pixels, "height": frame.pixels},
        "strokeWidth": 0,
        "text": label.text,
        "fontSize": round(frame.pixels * 0.7),
        "textColor": theme.page.accent.lower(),
        "hidden": True,
    }
