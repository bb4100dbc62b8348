"""Groups of pieces, set out on sheets in captioned grids that come apart with straight cuts."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.sheet import draw_line
from delvekit.printables.theme import Theme

SMALL = 6.2  # still 6 pt when squares are 25 mm
_CAPTION = 12.5
_TITLE = 7.5
_INDENT = 2.0
_SLACK = 1e-6
_TRIALS = 150


@dataclass(frozen=True)
class Group:
    """Pieces of one size, under one caption. With neither hint nor grid, it is a note on the groups either side."""

    title: str
    hint: str  # printed where there is room for it
    pieces: Sequence[Picture]
    spare: Picture | None = None  # fills up the last row
    gridded: bool = True  # false for pieces that draw their own cuts


@dataclass(frozen=True, order=True)
class Area:
    sheet: int
    y: float
    x: float
    width: float
    height: float


Block = tuple[Group, Area, list[Sequence[Picture]]]


def _fill(area: Area, group: Group, left: list[Picture], full_width: float) -> tuple[Block, list[Area]] | None:
    """Put pieces in an area's corner, and say what stays free. A group is split only into whole rows."""
    width, height = left[0].width, left[0].height
    columns = int(area.width / width + _SLACK)
    depth = int((area.height - _CAPTION) / height + _SLACK)
    caption = text_width(group.title, "bold", _TITLE) + 3 * _INDENT
    if columns < 1 or depth < 1 or caption > area.width:
        return None
    if columns * depth < len(left) and area.width < full_width:
        return None
    columns = min(columns, len(left))
    taken = left[: columns * depth]
    if group.spare:
        taken += [group.spare] * (-len(taken) % columns)
    rows: list[Sequence[Picture]] = [taken[start : start + columns] for start in range(0, len(taken), columns)]
    across = min(area.width, max(columns, math.ceil(caption / width)) * width)
    down = _CAPTION + len(rows) * height
    last = len(rows[-1]) * width
    free = [
        Area(area.sheet, area.y, area.x + across, area.width - across, down),
        Area(area.sheet, area.y + down, area.x, area.width, area.height - down),
        Area(area.sheet, area.y + down - height, area.x + last, across - last, height),
    ]
    return (group, Area(area.sheet, area.y, area.x, across, down), rows), free


def _pack(groups: Sequence[Group], width: float, height: float) -> list[Block]:
    """Each group takes the first free area that suits it, so small pieces fill the gaps among large ones."""
    blocks: list[Block] = []
    free: list[Area] = []
    sheets = 0
    for group in groups:
        left = list(group.pieces)
        while left:
            fresh = Area(sheets, 0, 0, width, height)
            fits = ((area, fit) for area in [*sorted(free), fresh] if (fit := _fill(area, group, left, width)))
            area, (block, rest) = next(fits)
            sheets += area is fresh
            free = [other for other in free if other is not area] + rest
            blocks.append(block)
            left = left[sum(map(len, block[2])) :]
    return blocks


def _draw(sheet: Picture, block: Block, theme: Theme) -> None:
    group, area, rows = block
    baseline, top = area.y + _CAPTION - 3, area.y + _CAPTION
    sheet.text(area.x + _INDENT, baseline, group.title, _TITLE, theme.page.accent, "bold")
    indent = text_width(group.title, "bold", _TITLE) + 4 * _INDENT
    if indent + text_width(group.hint, "regular", SMALL) <= area.width:
        sheet.text(area.x + indent, baseline, group.hint, SMALL, theme.page.faint)
    width, height = rows[0][0].width, rows[0][0].height
    cuts = Path().segment(area.x, top, area.x + len(rows[0]) * width, top)
    for row in rows:
        for column, piece in enumerate(row):
            sheet.place(piece, area.x + column * width, top)
        for column in range(len(row) + 1):
            cuts.segment(area.x + column * width, top, area.x + column * width, top + height)
        top += height
        cuts.segment(area.x, top, area.x + len(row) * width, top)
    if group.gridded:
        draw_line(sheet, cuts, "cut", theme)


def _arranged(groups: Sequence[Group], width: float, height: float) -> list[Block]:
    """The groups in their own order, unless another is better.

    Saving paper comes first, then keeping the first group on one sheet, then keeping notes with what they explain.
    """
    filled = [group for group in groups if group.pieces]
    chance = random.Random(0)
    order, blocks = filled, _pack(filled, width, height)
    least = _cost(blocks, filled)
    for _ in range(_TRIALS * (len(filled) > 1)):
        trial = list(order)
        trial.insert(chance.randrange(len(trial)), trial.pop(chance.randrange(len(trial))))
        packed = _pack(trial, width, height)
        cost = _cost(packed, filled)
        # An order that is only as good is a step to try others from, but no reason to change the sheets.
        if cost <= least:
            order, blocks, least = trial, packed if cost < least else blocks, cost
    return sorted(blocks, key=lambda block: filled.index(block[0]))


def depth(groups: Sequence[Group], width: float, height: float) -> float:
    """How far down the last sheet the groups reach."""
    return max((area.sheet, area.y + area.height) for _, area, _ in _arranged(groups, width, height))[1]


def lay_out(groups: Sequence[Group], width: float, height: float, theme: Theme) -> list[Picture]:
    """Sheets of this size, in order."""
    sheets: dict[int, Picture] = {}
    for block in _arranged(groups, width, height):
        _draw(sheets.setdefault(block[1].sheet, Picture(width, height)), block, theme)
    return list(sheets.values())


def _cost(blocks: Sequence[Block], groups: Sequence[Group]) -> tuple[int, int, int]:
    sheets = [{area.sheet for owner, area, _ in blocks if owner is group} for group in groups]
    strays = sum(
        not any(sheets[index] & near for near in (*sheets[:index][-1:], *sheets[index + 1 :][:1]))
        for index, group in enumerate(groups)
        if not group.hint and not group.gridded
    )
    return len(set().union(*sheets)), len(sheets[0]), strays
