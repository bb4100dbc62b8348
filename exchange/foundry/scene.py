"""A Foundry scene. Lengths are in pixels."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from delvekit.exchange.barriers import barriers_of
from delvekit.exchange.foundry.captions import captions
from delvekit.exchange.frame import Frame
from delvekit.exchange.lights import Light, lights_of
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.pictures import explored
from delvekit.exchange.tokens import Token, tokens_on
from delvekit.layouts.model import Dungeon, Level, Point

_FEET = 5  # to a square
_WALL, _DOOR, _SECRET_DOOR = 0, 1, 2
_PASSES, _BLOCKS = 0, 20
_SQUARE_GRID = 1


def scene_of(dungeon: Dungeon, level: Level, frame: Frame, folder: str, options: ExportOptions) -> dict[str, Any]:
    """`folder` is where its pictures lie."""
    tokens, theme = tokens_on(dungeon, level), options.theme
    return {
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
        "drawings": list(captions(dungeon, level, frame, theme)),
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
