"""A counter for each feature, as large as the squares that it covers."""

from collections import Counter, defaultdict
from functools import cache

from msgspec.structs import replace

from delvekit.layouts.feature_tags import feature_markers, is_further_counter
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.fitting import fitted_lines
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.features.art import feature_art, icon_of
from delvekit.printables.icons import icon
from delvekit.printables.theme import Theme, blend
from delvekit.printables.tokens.layout import Group
from delvekit.rules.features.model import Feature
from delvekit.rules.features.tables import catalogue

_NAMED = 50.0  # points across, below which a counter has only the map's icon
_LINE = 7.5
_BLANKS = 2
_ON_A_TILE = 0.75 * INCH
_MOST_ALIKE = 3  # on tiles, most of which are never seen in one game
_LARGEST_SIDE = 5.5 * INCH  # still fits a sheet at the largest scale


def counter_groups(dungeon: Dungeon, spare: list[Feature], theme: Theme) -> list[Group]:
    """One for each marker, and enough to lay each of the `spare` features once. Drawn at an inch a square."""
    known = catalogue(dungeon.settings.own_features)
    wanted: Counter[tuple[str, int, int, float]] = Counter()
    for level in dungeon.levels:
        for marker in feature_markers(level):
            left, top, right, bottom = bounds(marker.cells)
            wanted[marker.name, *_lying(right - left, bottom - top), level.cell_size] += 1
    cell = dungeon.levels[0].cell_size
    wanted |= Counter({(feature.name, *_lying(*feature.size), cell): feature.most for feature in spare})
    sizes: dict[tuple[int, int, float], list[Picture]] = defaultdict(list)
    order = list(known)
    for (name, across, down, size), count in sorted(wanted.items(), key=lambda item: order.index(item[0][0])):
        sizes[across, down, size] += [_counter(known[name], across, down, _side(size, across), theme)] * count
    sizes[1, 1, cell] += [_blank(1, 1, _side(cell, 1), theme)] * _BLANKS
    hint = "Dark label: it blocks. Pale: it can be crossed. Blanks are for your own."
    return [
        Group(
            f"{across} × {down}", hint, pieces, _blank(across, down, _side(size, across), theme) if down == 1 else None
        )
        for (across, down, size), pieces in sorted(sizes.items())
    ]


def tile_counter_groups(dungeon: Dungeon, spare: list[Feature], theme: Theme) -> list[Group]:
    """For a game in which a feature belongs to a whole tile: all of one size, which has room for a name."""
    markers = (marker for level in dungeon.levels for marker in feature_markers(level))
    wanted = Counter(marker.name for marker in markers if not is_further_counter(marker))
    wanted |= Counter(feature.name for feature in spare)
    pieces = [
        _counter(replace(feature, blocks=False), 1, 1, _ON_A_TILE, theme)
        for name, feature in catalogue(dungeon.settings.own_features).items()
        for _ in range(min(wanted[name], _MOST_ALIKE))
    ]
    blank = _blank(1, 1, _ON_A_TILE, theme)
    hint = "Short of one? Move it from the tile that is furthest from any hero."
    return [Group("Features", hint, pieces + [blank] * _BLANKS, blank)]


def _lying(across: int, down: int) -> tuple[int, int]:
    return max(across, down), min(across, down)


def _side(cell_size: float, across: int) -> float:
    return min(cell_size * INCH, _LARGEST_SIDE / across)


def _blank(across: int, down: int, side: float, theme: Theme) -> Picture:
    blank = Picture(across * side, down * side)
    blank.draw(
        Path().segment(5, blank.height - 6, blank.width - 5, blank.height - 6), stroke=theme.page.rule, width=0.5
    )
    return blank


@cache
def _counter(feature: Feature, across: int, down: int, side: float, theme: Theme) -> Picture:
    page, width, height = theme.page, across * side, down * side
    counter = Picture(width, height)
    ground, ink = (page.accent, page.paper) if feature.blocks else (blend(page.paper, page.accent, 0.13), page.accent)
    if side < _NAMED:
        counter.draw(Path().rect(0, 0, width, height), fill=ground)
        counter.place(icon(icon_of(feature), ink), width / 2, height / 2, scale=0.72 * height)
        return counter
    counter.draw(Path().rect(0, 0, width, height), fill=theme.art.floor)
    lines, size = fitted_lines(feature.name, width - 17, "bold", 8, one_line_to=6.4)
    top = height - _LINE * len(lines) - 4
    counter.place(feature_art(feature, across, down, theme), width / 2, top / 2, scale=(top - 2) / down)
    counter.draw(Path().rect(0, top, width, height - top), fill=ground)
    counter.place(icon(icon_of(feature), ink), 7.5, (top + height) / 2, scale=8)
    for row, line in enumerate(lines):
        counter.label((width + 11) / 2, top + 2 + _LINE * (row + 0.5), line, size, ink)
    return counter
