"""What is laid over a floor or a gap: carpets, mosaics and bridges. Each fills a box from the origin, in squares."""

from itertools import pairwise

from delvekit.printables.art.pen import Pen
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture


def _squares(width: int, height: int, inset: float) -> Path:
    path = Path()
    for x in range(1, width):
        path.segment(x, inset, x, height - inset)
    for y in range(1, height):
        path.segment(inset, y, width - inset, y)
    return path


def _frame(width: int, height: int, inset: float) -> Path:
    return Path().rect(inset, inset, width - 2 * inset, height - 2 * inset)


def _lozenge(path: Path, x: float, y: float, size: float) -> Path:
    return path.polygon(((x - size, y), (x, y - size), (x + size, y), (x, y + size)))


def _border(width: int, height: int, inset: float, pitch: float) -> list[tuple[float, float]]:
    """Evenly spaced points round a box."""

    def along(side: int) -> list[float]:
        count = round((side - 2 * inset) / pitch)
        return [inset + (side - 2 * inset) * step / count for step in range(count + 1)]

    xs, ys = along(width), along(height)
    return [(x, y) for x in xs for y in ys if x in (xs[0], xs[-1]) or y in (ys[0], ys[-1])]


def carpet(pen: Pen, width: int, height: int) -> None:
    """A fringed runner that lies along y."""
    art, fringe, motifs, weave = pen.art, Path(), Path(), Path()
    count = round(width * (7 if pen.small else 18))
    for x in (0.13 + (width - 0.26) * tassel / count for tassel in range(count + 1)):
        fringe.segment(x, 0.12, pen.near(x, 0.015), 0.03).segment(x, height - 0.12, pen.near(x, 0.015), height - 0.03)
    pen.line(fringe, pen.dark(art.cloth, 0.2), 0.9)
    pen.part(_frame(width, height, 0.11), pen.pale(art.cloth, 0.3))
    pen.picture.draw(_frame(width, height, 0.3), fill=pen.pale(art.cloth, 0.68), stroke=art.cloth, width=0.02)
    for x, y in [] if pen.small else _border(width, height, 0.205, 0.16):
        _lozenge(motifs, x, y, 0.05)
    pen.picture.draw(motifs, fill=pen.pale(art.flame, 0.6), stroke=pen.dark(art.cloth, 0.2), width=0.006)
    for x in range(1, width):
        for y in range(1, height):
            for size in (0.24,) if pen.small else (0.3, 0.2, 0.08):
                _lozenge(weave, x, y, size)
    pen.line(weave, pen.dark(art.cloth, 0.05), 1 if pen.small else 1.8)
    pen.line(_squares(width, height, 0.11), pen.dark(art.cloth, 0.3), 0.9 if pen.small else 1.4)


def mosaic(pen: Pen, width: int, height: int) -> None:
    """A chequered border round tiles that meet in lozenges at the corners of the squares."""
    art, field, border = pen.art, Picture(), Path()
    grout = pen.pale(art.grid, 0.25)
    pen.picture.draw(_frame(width, height, 0.06), fill=art.floor, stroke=art.mortar, width=0.02)
    pitch = 0.25 if pen.small else 0.125
    for x, y in _border(width, height, 0.16, pitch * 1.6):
        border.rect(x - 0.055, y - 0.055, 0.11, 0.11)
    pen.picture.draw(border, fill=pen.pale(art.cloth, 0.25), stroke=grout, width=0.007)
    for size, colour in ((0.5, pen.pale(art.water, 0.5)), (0.32, art.floor), (0.18, pen.pale(art.flame, 0.45))):
        tiles = Path()
        for x in range(width + 1):
            for y in range(height + 1):
                _lozenge(tiles, x, y, size)
        field.draw(tiles, fill=colour, stroke=grout, width=0.012)
    if not pen.small:
        tesserae = Path()
        for x in (step / 10 for step in range(-height * 10, width * 10)):
            tesserae.segment(x, 0, x + height, height).segment(x + height, 0, x, height)
        field.draw(tesserae, stroke=pen.pale(art.grid, 0.6), width=0.004)
    pen.picture.place(field, clip=_frame(width, height, 0.26))
    pen.line(_frame(width, height, 0.26), art.mortar, 0.8)
    pen.line(_squares(width, height, 0.06), art.grid, 1 if pen.small else 1.8)


def bridge(pen: Pen, width: int, height: int, *, stone: bool) -> None:
    """A way that runs along y between two rails. It is of planks, unless they would burn."""
    art, rows = pen.art, 3 if pen.small else 4 if stone else 5
    colour = art.shadow if stone else art.wood
    for row in range(height * rows):
        y, ends = (row + 0.5) / rows, pen.near(0, 0.03)
        joints = (
            [0, *((n + row % 2 / 2) / 2 for n in range(1 - row % 2, width * 2)), width]
            if stone
            else [ends, width - ends]
        )
        for left, right in pairwise(joints):
            pen.picture.draw(
                pen.box((left + right) / 2, y, right - left, 1 / rows),
                fill=pen.pale(colour, pen.near(0.45, 0.15)),
                stroke=pen.dark(colour, 0.35),
                width=0.022 if pen.small else 0.01,
            )
        if not stone:
            pen.grain(width / 2, y, width, 1 / rows)
    pen.line(
        _squares(width, height, 0).segment(0, 0, width, 0).segment(0, height, width, height),
        pen.dark(colour, 0.6),
        1 if pen.small else 2,
    )
    for x in (0.03, width - 0.03):
        pen.body(pen.box(x, height / 2, 0.12, height + 0.1), colour)
        for y in range(height + 1):
            pen.body(pen.box(x, y, 0.19, 0.19), pen.dark(colour, 0.12))
