"""The signs of a plan, in squares, each centred on the origin. The legend shows these same pictures."""

from functools import cache

from delvekit.layouts.model import LinkKind, Marker
from delvekit.printables.art.props import prop_picture
from delvekit.printables.art.terrain import patch_picture, sample_patches
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

THIN_WALL = 0.17
_JAMB = 0.26


@cache
def doorway_sign(kind: LinkKind, width: float, theme: Theme) -> Picture:
    """What stands in a gap that lies along x."""
    art, sign, half = theme.art, Picture(shared=True), width / 2
    if kind == "secret":
        letter = Path().arc(0, -0.15, 0.15, -20, -270).arc(0, 0.15, 0.15, -90, 160, joined=True)
        sign.draw(Path().circle(0, 0, 0.48), fill=art.floor, stroke=art.line, width=0.06)
        sign.draw(letter, stroke=art.line, width=0.1)
        return sign
    clear = half - min(_JAMB, width / 8)
    if kind == "door":
        sign.draw(Path().rect(-clear, -0.21, 2 * clear, 0.42), fill=art.wood, stroke=art.line, width=0.08)
        sign.draw(Path().segment(0, -0.21, 0, 0.21), stroke=art.line, width=0.05)
    elif kind == "portcullis":
        bars, count = Path(), round(width * 2)
        for bar in range(count):
            bars.circle(clear * ((2 * bar + 1) / count - 1), 0, 0.115)
        sign.draw(bars, fill=art.line)
    else:
        sign.draw(Path().segment(-clear, 0, clear, 0), stroke=art.line, width=0.05, dash=(0.1, 0.13))
    jambs = Path()
    for x in (-half - 0.04, clear):
        jambs.rect(x, -0.27, half - clear + 0.04, 0.54, 0.04)
    sign.draw(jambs, fill=art.line)
    return sign


@cache
def pillar_sign(theme: Theme) -> Picture:
    """A plain block in the ink of the walls. Every token is larger, and has a device on it."""
    art, sign = theme.art, Picture(shared=True)
    shadow = ((-0.26, 0.26), (0.26, -0.26), (0.48, -0.04), (0.48, 0.48), (-0.04, 0.48))
    sign.draw(Path().polygon(shadow), fill=art.shadow)
    sign.draw(Path().rect(-0.26, -0.26, 0.52, 0.52), fill=art.line)
    return sign


@cache
def stairs_sign(width: int, length: int, theme: Theme) -> Picture:
    """Steps that narrow and darken as they come down along y, from the origin in the middle of the top one."""
    art, sign, treads, count = theme.art, Picture(shared=True), Path(), length * 3
    for step in range(count):
        half, y = width / 2 * (1 - 0.5 * step / count), step / 3
        sign.draw(Path().rect(-half, y, 2 * half, 0.15), fill=blend(art.floor, art.shadow, 0.5 + step / count / 2))
        treads.segment(-half, y, half, y)
    sign.draw(treads, stroke=art.line, width=0.055)
    return sign


@cache
def terrain_sign(kind: str, theme: Theme, *, passable: bool = False) -> Picture:
    """A swatch of two squares by one. "furniture" stands for props that block. `passable` is for unknown kinds."""
    art, swatch, sign = theme.art, Picture(), Picture(shared=True)
    swatch.draw(Path().rect(0, 0, 1, 1).rect(1, 0, 1, 1), fill=art.floor, stroke=art.grid, width=0.028)
    if kind == "furniture":
        swatch.place(prop_picture(Marker("dressing", ((0, 0), (1, 0)), name="table", blocks=True), theme, small=True))
    elif kind == "pillar":
        for x in (0.5, 1.5):
            swatch.place(pillar_sign(theme), x, 0.5)
    else:
        for patch in sample_patches(kind, passable):
            swatch.place(patch_picture(patch, theme, True))
    if kind == "shallow-water":
        swatch.draw(Path().segment(1, 0, 1, 1), stroke=art.grid, width=0.028)
    sign.place(swatch, -1, -0.5, clip=Path().rect(-0.02, -0.1, 2.04, 1.2))
    return sign


@cache
def way_in_sign(theme: Theme) -> Picture:
    """An arrow that points along y at the origin."""
    sign = Picture(shared=True)
    sign.draw(Path().polygon(((0, -0.25), (-0.42, -1.05), (0, -0.85), (0.42, -1.05))), fill=theme.tokens["entrance"])
    return sign
