"""What each tile layer draws, in squares of the table."""

import math

from msgspec.structs import replace

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import TOKEN_KINDS, Cell, Dungeon, Level, Marker
from delvekit.layouts.routes import blocked_cells
from delvekit.printables.art import FloorArt, prop_picture
from delvekit.printables.art.fixtures import pillar
from delvekit.printables.art.ground import Ground, ground_of
from delvekit.printables.art.hatching import hatching
from delvekit.printables.art.terrain import terrain_layer
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.symbols import THIN_WALL, doorway_sign, stairs_sign
from delvekit.printables.maps.views import seeks_lair
from delvekit.printables.theme import Theme
from delvekit.printables.tokens.faces import token_face

_OUTER_WALL = 0.2  # how far the wall stands out from the floor
_ROCK = 0.8  # and the hatching
_GRAIN = 0.5
_LONG_OUTLINE = 1000  # past this the hatching gets coarser, to keep the export quick


def drawn_layers(dungeon: Dungeon, level: Level, theme: Theme) -> dict[str, Picture]:
    """By name, from the bottom up. What players must not see is in the last two."""
    ground, art = ground_of(level), theme.art
    layers = {name: Picture() for name in ("rock", "floor", "terrain", "props", "walls", "doors", "secrets", "tokens")}
    band = ground.floor.buffer(_ROCK, quad_segs=3)
    grain = _GRAIN * max(1, math.sqrt(ground.floor.length / _LONG_OUTLINE))
    outside = Path().geometry(band.buffer(1).difference(ground.floor))
    rock = Picture()
    rock.draw(Path().geometry(band.buffer(0.1)), fill=art.rock)
    rock.draw(hatching(band.difference(ground.floor), grain), stroke=art.hatch, width=0.025)
    layers["rock"].place(rock, clip=outside)
    layers["floor"].place(_bare_floor(level, theme), clip=Path().geometry(ground.floor))
    patches = sorted(ground.patches, key=lambda patch: not patch.under_grid)
    layers["terrain"].place(terrain_layer(patches, ground.floors, theme, small=False))
    for x, y in ground.pillars:
        layers["props"].place(pillar(theme), x + 0.5, y + 0.5)
    for marker, room in ground.props:
        layers["secrets" if marker.host_only else "props"].place(prop_picture(marker, theme, room))
    _draw_walls(layers["walls"], ground, theme)
    for doorway in ground.doorways:
        sign = doorway_sign(doorway.kind, doorway.width, theme)
        if doorway.kind == "secret":
            layers["secrets"].place(sign, *doorway.middle)
        elif doorway.kind != "open":
            layers["doors"].place(sign, *doorway.middle, turn=doorway.turn)
    drawn = {marker for marker, _ in ground.props}
    for marker in level.markers:
        if marker not in drawn:
            left, top, right, bottom = bounds(marker.cells)
            name = "secrets" if marker.host_only else "tokens" if marker.kind in TOKEN_KINDS else "props"
            size = 0.9 * min(right - left, bottom - top, 1.5)
            layers[name].place(_face(marker, dungeon, theme), (left + right) / 2, (top + bottom) / 2, scale=size)
    return layers


def _bare_floor(level: Level, theme: Theme) -> Picture:
    """Paving, stairs and shadows alone, so that rubbing out a pool or a table leaves floor."""
    bare = replace(level, terrain=tuple(area for area in level.terrain if area.kind == "rock"), markers=())
    return FloorArt(bare, theme).picture(cell for space in level.spaces for cell in space.cells)


def _draw_walls(layer: Picture, ground: Ground, theme: Theme) -> None:
    outer = ground.floor.buffer(_OUTER_WALL, join_style="mitre", mitre_limit=1.5).difference(ground.floor)
    layer.draw(Path().geometry(outer), fill=theme.art.line)
    layer.draw(Path().geometry(ground.walls), stroke=theme.art.line, width=THIN_WALL, rounded=False)


def _face(marker: Marker, dungeon: Dungeon, theme: Theme) -> Picture:
    if marker.kind in TOKEN_KINDS:
        return token_face(marker, theme, lair=seeks_lair(dungeon))
    face = Picture()
    if marker.kind == "stairs":
        face.place(stairs_sign(1, 1, theme), 0, -0.4)
        return face
    face.draw(Path().circle(0, 0, 0.45), fill=theme.page.paper, stroke=theme.page.accent, width=0.08)
    face.label(0, 0, marker.kind[0].upper(), 0.6, theme.page.accent)
    return face


def square_kinds(level: Level) -> dict[Cell, str]:
    """Each square of floor as "free", "blocked", or "solid" if it blocks sight too."""
    kinds = {cell: "free" for space in level.spaces for cell in space.cells}
    solid = [area.cells for area in level.terrain if area.opaque and not area.passable]
    solid += [marker.cells for marker in level.markers if marker.opaque and marker.blocks]
    return kinds | dict.fromkeys(blocked_cells(level), "blocked") | {cell: "solid" for cells in solid for cell in cells}


def square_swatch(kind: str, theme: Theme) -> Picture:
    """A tint for each kind of square. Their strengths differ too, so no theme can make two alike."""
    colour, opacity = {
        "free": (theme.tokens["entrance"], 0.2),
        "blocked": (theme.tokens["objective"], 0.45),
        "solid": (theme.art.line, 0.6),
    }[kind]
    swatch = Picture()
    swatch.draw(Path().rect(0, 0, 1, 1), fill=colour, opacity=opacity)
    return swatch
