"""The pages of a poster: the map's sheets, and then the doors'."""

import shapely

from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.poster.art import MapArt
from delvekit.printables.poster.plan import OVERLAP, PosterPlan, PosterSheet
from delvekit.printables.sheet import Line, draw_line, sheet_page
from delvekit.printables.theme import Theme
from delvekit.printables.tiles import tile_pages

_BLEED = OVERLAP / 2
_DIAMOND = 4.5
_NOTE = 7.0
# Each side's neighbour, and the turn that lays a line along x on that side.
_SIDES = (("north", 0, -1, 0), ("east", 1, 0, -90), ("south", 0, 1, 0), ("west", -1, 0, -90))


def poster_pages(plan: PosterPlan, options: PrintOptions) -> list[Picture]:
    """The pages of tiles.pdf."""
    art, square, box = MapArt(plan.level, options.theme), options.square, plan.box
    count, bleed = len(plan.sheets) + plan.doors.open_sheets, _BLEED / square
    pages = []
    for number, sheet in enumerate(plan.sheets, 1):
        window = shapely.box(sheet.x, sheet.y, sheet.x + plan.width, sheet.y + plan.height).buffer(bleed).envelope
        face, content = Picture(), Picture()
        x, y = _BLEED - sheet.x * square, _BLEED - sheet.y * square
        face.place(art.picture(window), x, y, scale=square, clip=Path().geometry(window))
        face.place(_seams(plan, sheet, options), _BLEED, _BLEED)
        content.place(face, box.width if plan.turned else 0.0, 0, turn=90 if plan.turned else 0)
        lines: tuple[Line, ...] = ("cut", "match")
        note = f"North is {'to the right' if plan.turned else 'at the top'} of the page"
        title = f"{plan.name}: {sheet.name}"
        pages.append(sheet_page(content, options.for_floors(), title, number, count, lines=lines, note=note, box=box))
    return pages + tile_pages(plan.doors, options, after=len(pages))


def _seams(plan: PosterPlan, sheet: PosterSheet, options: PrintOptions) -> Picture:
    """Trim lines, diamonds and names, in points from the corner of the sheet's own part.

    Names lie outside that part, where they are cut off or covered.
    """
    theme, width, height = options.theme, plan.width * options.square, plan.height * options.square
    trimmed = dict(zip(("north", "west"), plan.trims(sheet), strict=True))
    seams = Picture()
    for side, east, south, turn in _SIDES:
        neighbour, length, seam = plan.beside(sheet, east, south), height if east else width, Picture()
        line, outward = Path().segment(-length / 2 - _BLEED, 0, length / 2 + _BLEED, 0), (east + south) * _BLEED * 0.54
        if neighbour or trimmed.get(side):
            # Wholly on the side that is cut off or covered, so that no line is left across the floor.
            clear = Path().rect(
                -length / 2 - _BLEED, 0, length + OVERLAP, (east + south) * (2.0 if side in trimmed else 0.9)
            )
            seam.draw(clear, fill=theme.page.paper)
            stroke = Picture()
            draw_line(stroke, line, "cut" if side in trimmed else "match", theme)
            seam.place(stroke, 0, (east + south) * 0.45)
        if neighbour:
            seam.draw(_diamonds(length), fill=theme.page.accent, stroke=theme.page.paper, width=0.6)
            job = f"cut, and lay over {neighbour.name}" if side in trimmed else f"{neighbour.name} lies over this edge"
            _plate(seam, outward, f"{sheet.name} {side}: {job}", theme)
        seams.place(seam, width * (1 + east) / 2, height * (1 + south) / 2, turn=turn)
    return seams


def _diamonds(length: float) -> Path:
    path = Path()
    for x in (-length * 0.42, length * 0.42):
        path.polygon(((x - _DIAMOND, 0), (x, -_DIAMOND), (x + _DIAMOND, 0), (x, _DIAMOND)))
    return path


def _plate(seam: Picture, y: float, words: str, theme: Theme) -> None:
    width, colours = text_width(words, "bold", _NOTE) + 10, theme.page
    seam.draw(Path().rect(-width / 2, y - 5, width, 10, 2), fill=colours.paper, stroke=colours.accent, width=0.5)
    seam.label(0, y, words, _NOTE, colours.ink)
