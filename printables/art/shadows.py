"""Soft shadows. They are opaque bands, so that they may go in shared pictures and print the same everywhere."""

from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

_BANDS = 8


def soft_shadow(lines: Path, reach: float, theme: Theme, ground: str | None = None) -> Picture:
    """The shadow of walls that stand on these lines, lit from the north-west. It fades out within `reach`."""
    shadow = Picture()
    for band in range(_BANDS):
        size = reach * (1 - 0.75 * band / (_BANDS - 1))
        shade = Picture()
        shade.draw(
            lines, stroke=blend(ground or theme.art.floor, theme.art.shadow, (band + 1) / _BANDS), width=size * 1.4
        )
        shadow.place(shade, size * 0.3, size * 0.3)
    return shadow
