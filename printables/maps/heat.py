"""Heat maps of a playtest: where parties walk, fight and die."""

import math
from collections.abc import Sequence

from delvekit.layouts.model import Cell, Dungeon
from delvekit.layouts.playtest import Playtest
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import TextStyle, beside, paragraph, stack
from delvekit.printables.maps.fitted import Fitting, extent, fit_map, level_map
from delvekit.printables.theme import Theme

_GAP = 8.0
_SHEET = (1100.0, 620.0)
_SMALLEST_SHOWN = 0.01  # of the hottest square
_HOTTEST = 0.98  # the rank from which a square has the largest spot, so that one doorway cannot dwarf the rest
_INKS = ("#1f5fa8", "#c25a00", "#b0101c")  # all dark, as size alone must do in greyscale


def heat_maps(dungeon: Dungeon, report: Playtest, theme: Theme, width: float, most_height: float) -> Picture:
    """Three maps in a row, on which the area of a spot follows the count."""
    _, _, across, down = extent(dungeon, "host")
    each = (width - 2 * _GAP) / 3
    height = min(most_height, each * down / across)
    plan, fit = level_map(dungeon, theme, each, height, tokens=False, hatched=False), fit_map(dungeon, each, height)
    layers = {
        "Where heroes walk" if report.solitaire else "Where parties walk": report.heat.walks,
        "Where blows fall": report.heat.fights,
        "Where heroes fall": report.heat.deaths,
    }
    maps = []
    for (title, counts), ink in zip(layers.items(), _INKS, strict=True):
        picture, head = Picture(each, height), Picture(each, each / 14)
        head.label(each / 2, head.height / 2, title, each / 19, theme.page.ink)
        picture.place(plan)
        picture.draw(_spots(counts, fit), fill=ink)
        _number_entrances(picture, dungeon, fit, theme)
        maps.append(stack([head, picture], 2))
    return beside(maps, _GAP)


def _spots(counts: Sequence[tuple[Cell, int]], fit: Fitting) -> Path:
    spots, ranked = Path(), sorted(count for _, count in counts)
    for (x, y), count in counts:
        if (heat := min(1, count / ranked[int(_HOTTEST * (len(ranked) - 1))])) >= _SMALLEST_SHOWN:
            spots.circle(*fit.point(x + 0.5, y + 0.5), 0.5 * fit.scale * math.sqrt(heat))
    return spots


def _number_entrances(picture: Picture, dungeon: Dungeon, fit: Fitting, theme: Theme) -> None:
    radius = max(4.5, 0.8 * fit.scale)
    for marker in dungeon.levels[0].markers_of("entrance"):
        x, y = fit.point(*(sum(axis) / len(axis) + 0.5 for axis in zip(*marker.cells, strict=True)))
        picture.draw(Path().circle(x, y, radius), fill=theme.page.ink)
        picture.label(x, y, str(marker.number), 1.4 * radius, theme.page.paper)


def heat_sheet(dungeon: Dungeon, report: Playtest, theme: Theme) -> Picture:
    width, margin = _SHEET[0], 20.0
    words = f"A larger spot means more often. {report.room_words} {report.method_words}"
    body = stack(
        [
            paragraph(dungeon.name, width, TextStyle(22, theme.page.accent, "title")),
            heat_maps(dungeon, report, theme, *_SHEET),
            paragraph(words, width, TextStyle(12, theme.page.ink)),
        ],
        10,
    )
    sheet = Picture(width + 2 * margin, body.height + 2 * margin)
    sheet.draw(Path().rect(0, 0, sheet.width, sheet.height), fill=theme.page.paper)
    sheet.place(body, margin, margin)
    return sheet
