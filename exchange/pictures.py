"""The map as a PNG whose squares lie exactly on a client's grid."""

from typing import Literal

import shapely
from msgspec.structs import replace

from delvekit.exchange.credits import credited
from delvekit.exchange.frame import Frame
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.tokens import tokens_on
from delvekit.layouts.model import Dungeon, Level
from delvekit.printables.art.ground import ground_of
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.pdf import to_png
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.labels import Label, place_labels
from delvekit.printables.maps.plan import plan_picture
from delvekit.printables.maps.signs import sign_picture, signed
from delvekit.printables.maps.views import shown

# "explored" is the players' view once they have been everywhere, for clients that hide what is out of sight.
Audience = Literal["host", "player", "explored"]
LABEL_SCALE = 20  # points to a square, at which labels are laid out whatever the pixels


def explored(level: Level) -> Level:
    """The players' view, with the sealed rooms too: a party that gets into one needs a floor to stand on."""
    return shown(replace(level, spaces=tuple(replace(space, sealed=False) for space in level.spaces)), "player")


def room_labels(dungeon: Dungeon, level: Level) -> list[Label]:
    taken = [
        shapely.Point(token.middle).buffer(token.size / 2, cap_style="square") for token in tokens_on(dungeon, level)
    ]
    return place_labels(level, ground_of(level), taken, LABEL_SCALE)


def map_png(dungeon: Dungeon, level: Level, frame: Frame, options: ExportOptions, audience: Audience) -> bytes:
    theme, table = options.theme, Picture()
    seen = explored(level) if audience == "explored" else shown(level, audience)
    table.draw(Path().rect(frame.left - 1, frame.top - 1, frame.across + 2, frame.down + 2), fill=theme.art.parchment)
    table.place(plan_picture(seen, theme, gridded=options.grid))
    for marker in signed(seen):
        if not marker.host_only:
            table.place(sign_picture(marker, theme))
    if audience == "host":
        for token in tokens_on(dungeon, level):
            table.place(token.face(theme), *token.middle, scale=token.size)
        for label in room_labels(dungeon, level):
            table.place(label.picture(theme), *label.middle, scale=1 / LABEL_SCALE)
    # A point to a pixel: at any other scale the renderer may round the size up by one.
    picture = Picture(frame.across * frame.pixels, frame.down * frame.pixels)
    picture.place(table, -frame.left * frame.pixels, -frame.top * frame.pixels, scale=frame.pixels)
    return credited(to_png(picture, 1))
