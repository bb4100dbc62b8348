"""The map as a picture that stands alone: title, plan, compass, scale and legend in a frame."""

import math

from delvekit.basics.phrases import counted
from delvekit.layouts.length import expected_minutes
from delvekit.layouts.model import Dungeon, Table
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import TextStyle, fitted_size, paragraph, stack
from delvekit.printables.maps.fitted import extent, level_map
from delvekit.printables.maps.key import legend, room_key
from delvekit.printables.maps.levels import each_level
from delvekit.printables.maps.views import View
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import Theme
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.rule_sets import system_named

_BORDER = 36.0
_NARROWEST = 480.0  # room for the legend beside the compass
_LONGEST = 1500.0
_SQUARE = 15.0
_LARGEST_SQUARE = 22.0
_LONGEST_BAR = 75.0
_BEARINGS = 128.0  # the width of the compass and scale


def map_sheet(dungeon: Dungeon, theme: Theme, view: View = "host", *, square: float = INCH) -> Picture:
    """The whole picture, in points. It takes its shape from the dungeon's. `square` is a tile's square, in points."""
    levels = each_level(dungeon)
    widths, depths = zip(*(extent(level, view)[2:] for level in levels), strict=True)
    across, down = max(widths), sum(depths)
    scale = min(max(_SQUARE, _NARROWEST / across), _LARGEST_SQUARE, _LONGEST / max(across, down))
    width = max(_NARROWEST, across * scale)
    plans = [
        stack([*_level_name(level, theme, width), level_map(level, theme, width, depth * scale, view=view)])
        for level, depth in zip(levels, depths, strict=True)
    ]
    parts = [
        map_heading(dungeon, theme, width, view, square=square),
        *plans,
        _footer(dungeon, theme, width, scale, view, square),
    ]
    content = stack(parts, 12)
    sheet = Picture(round(width + 2 * _BORDER), round(content.height + 2 * _BORDER - 6))
    sheet.draw(Path().rect(0, 0, sheet.width, sheet.height), fill=theme.art.parchment)
    _frame(sheet, theme)
    sheet.place(content, _BORDER, _BORDER)
    return sheet


def map_page(dungeon: Dungeon, options: PrintOptions, view: View) -> Picture:
    """One level on a sheet of paper, which is turned for a wide dungeon. The options give the square's size."""
    theme, (_, _, across, down) = options.theme, extent(dungeon, view)
    page = options.paper.page(landscape=across > 1.5 * down)
    width, height = page.width - 2 * _BORDER, page.height - 2 * _BORDER
    heading = map_heading(dungeon, theme, width, view, square=options.square)
    heading = stack([heading, *_level_name(dungeon, theme, width)], 10)
    height -= heading.height + _footer(dungeon, theme, width, 1, view, options.square).height + 24
    plan = level_map(dungeon, theme, width, height, view=view)
    footer = _footer(dungeon, theme, width, min(width / across, height / down), view, options.square)
    page.place(stack([heading, plan, footer], 12), _BORDER, _BORDER)
    return page


def _level_name(dungeon: Dungeon, theme: Theme, width: float) -> list[Picture]:
    style = TextStyle(max(15, width / 36), theme.page.accent, "title", align="middle")
    return [paragraph(name, width, style) for name in [dungeon.levels[0].name] if name]


def _frame(sheet: Picture, theme: Theme) -> None:
    """A bold line, and a fine one inside it that steps round each corner."""
    right, bottom, inner = sheet.width - 17, sheet.height - 17, Path()
    outer = Path().rect(13, 13, sheet.width - 26, sheet.height - 26)
    sheet.draw(outer, stroke=theme.art.line, width=1.6, rounded=False)
    for index, (x, y) in enumerate(((17, 17), (right, 17), (right, bottom), (17, bottom))):
        inner.arc(x, y, 9, 90 + 90 * index, 90 * index, joined=index > 0)
    sheet.draw(inner.close(), stroke=theme.art.line, width=0.5)


def map_heading(dungeon: Dungeon, theme: Theme, width: float, view: View = "host", *, square: float = INCH) -> Picture:
    settings, page, name = dungeon.settings, theme.page, " ".join(dungeon.name.split())
    scenario = load_rulebook().scenarios.get(settings.scenario)
    facts = [
        *(["Players’ map"] if view == "player" else []),
        counted(settings.players, "player"),
        (scenario.name if scenario else settings.scenario)
        if settings.has_scenario
        else system_named(settings.system).title,
        _table_size(dungeon.table, square),
        *([f"seed {settings.seed}"] if settings.seed is not None else []),
        *([f"an estimated {minutes} minutes of play"] if (minutes := expected_minutes(dungeon)) else []),
    ]
    # A long name shrinks so far, and then takes more lines.
    size = max(17, fitted_size(name, width - 24, "title", min(width / 15, 48)))
    title = paragraph(name, width, TextStyle(size, page.ink, "title", 1.15, "middle"))
    size = max(12, width / 55)
    story = (
        [_balanced(dungeon.story, width, TextStyle(size, page.ink, "italic", align="middle"))] if dungeon.story else []
    )
    subtitle = paragraph(" · ".join(facts), width, TextStyle(size * 0.78, page.faint, align="middle"))
    return stack([title, _divider(width, min(width / 2, 300), theme), *story, subtitle], 3)


def _balanced(text: str, width: float, style: TextStyle) -> Picture:
    """Centred text in lines of like length, so that no word is left alone on the last."""
    best, picture = paragraph(text, width, style), Picture(width)
    for share in range(95, 50, -5):
        if (narrower := paragraph(text, width * share / 100, style)).height == best.height:
            best = narrower
    picture.place(best, (width - best.width) / 2)
    picture.height = best.height
    return picture


def _metric(square: float) -> bool:
    """Whether a square's size is no whole number of eighths of an inch."""
    return abs(math.remainder(square, INCH / 8)) > 0.01


def _table_size(table: Table, square: float) -> str:
    unit, name = (INCH / 2.54, "cm") if _metric(square) else (INCH, "in")
    width, height = (math.ceil(round(side * square / unit, 2)) for side in (table.width, table.height))
    return f"{width} × {height} {name} table"


def _square_size(square: float) -> str:
    if _metric(square):
        return f"{square / INCH * 25.4:.3g} mm"
    return "1 inch" if square == INCH else f"{square / INCH:g} in"


def _divider(width: float, length: float, theme: Theme) -> Picture:
    """A rule that tapers away on each side of a lozenge."""
    divider, middle = Picture(width, 7), width / 2
    path = Path().polygon(((middle - 5, 3.5), (middle, 0.5), (middle + 5, 3.5), (middle, 6.5)))
    for way in (-1, 1):
        path.polygon(((middle + 9 * way, 2.8), (middle + length / 2 * way, 3.5), (middle + 9 * way, 4.2)))
    divider.draw(path, fill=theme.page.accent)
    return divider


def _footer(dungeon: Dungeon, theme: Theme, width: float, scale: float, view: View, square: float) -> Picture:
    key = legend(dungeon, theme, width - _BEARINGS - 4, view=view)
    squares = max(count for count in (1, 2, 3, 5, 10, 20, 50) if count == 1 or count * scale <= _LONGEST_BAR)
    footer = Picture(width, max(key.height, 56) + 10)
    middle = footer.height / 2 + 5
    footer.draw(Path().segment(0, 0, width, 0), stroke=theme.art.grid, width=0.5)
    footer.place(key, 0, middle - key.height / 2)
    footer.place(
        _scale_bar(squares, scale, square * dungeon.levels[0].cell_size, theme), width - _BEARINGS + 38, middle
    )
    footer.place(_compass(theme), width - 22, middle + 5)
    rooms = room_key(dungeon, theme, width, view=view)
    return stack([rooms, footer], 7) if rooms.height else footer


def _scale_bar(squares: int, scale: float, square: float, theme: Theme) -> Picture:
    """Centred on the origin."""
    bar, dark, left = Picture(), Path(), -squares * scale / 2
    for step in range(0, squares, 2):
        dark.rect(left + step * scale, 0, scale, 4)
    bar.draw(Path().rect(left, 0, -2 * left, 4), fill=theme.art.floor, stroke=theme.art.line, width=0.6, rounded=False)
    bar.draw(dark, fill=theme.art.line)
    bar.text(0, -4, f"{squares} squares", 8, theme.page.ink, anchor="middle")
    bar.text(0, 14, f"1 square = {_square_size(square)}", 8, theme.page.faint, "italic", "middle")
    return bar


def _compass(theme: Theme) -> Picture:
    art, rose, point = theme.art, Picture(), Picture()
    point.draw(Path().polygon(((0, 0), (-4, -4), (0, -21), (4, -4))), fill=art.floor, stroke=art.line, width=0.6)
    point.draw(Path().polygon(((0, 0), (0, -21), (4, -4))), fill=art.line)
    rose.draw(Path().circle(0, 0, 13).circle(0, 0, 15), stroke=art.line, width=0.45)
    for turn in (45, 135, 225, 315, 90, 180, 270, 0):
        rose.place(point, turn=turn, scale=0.6 if turn % 90 else 1)
    rose.label(0, -27, "N", 10, theme.page.accent, "title")
    return rose
