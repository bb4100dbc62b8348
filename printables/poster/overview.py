"""The guide's picture of a poster: the map, with the outline and name of every sheet."""

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.plan import MARGIN, plan_picture
from delvekit.printables.paper import SMALLEST_TEXT, PrintOptions
from delvekit.printables.poster.plan import PosterPlan


def poster_overview(plan: PosterPlan, dungeon: Dungeon, options: PrintOptions, width: float, height: float) -> Picture:
    """Centred in a box of this many points."""
    xs, ys, colours = [sheet.x for sheet in plan.sheets], [sheet.y for sheet in plan.sheets], options.theme.page
    across, down = max(xs) - min(xs) + plan.width, max(ys) - min(ys) + plan.height
    scale = min(width / (across + 2 * MARGIN), height / (down + 2 * MARGIN))
    left, top = width / 2 - (min(xs) + across / 2) * scale, height / 2 - (min(ys) + down / 2) * scale
    corners, outlines = [(left + x * scale, top + y * scale) for x, y in zip(xs, ys, strict=True)], Path()
    for x, y in corners:
        outlines.rect(x, y, plan.width * scale, plan.height * scale)
    picture = Picture(width, height)
    picture.draw(outlines, fill=colours.tint)
    picture.place(plan_picture(dungeon.levels[0], options.theme, hatched=False), left, top, scale=scale)
    picture.draw(outlines, stroke=colours.accent, width=0.9, rounded=False)
    size = min(11, max(SMALLEST_TEXT, scale))
    for sheet, (x, y) in zip(plan.sheets, corners, strict=True):
        wide, tall = text_width(sheet.name, "bold", size) + 0.7 * size, 1.4 * size
        picture.draw(Path().rect(x, y, wide, tall), fill=colours.accent)
        picture.label(x + wide / 2, y + tall / 2, sheet.name, size, colours.paper)
    return picture
