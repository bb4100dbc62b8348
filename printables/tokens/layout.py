"""Groups of pieces, set out on sheets in captioned grids that come apart with straight cuts."""

import math
import random
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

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


class Group(Struct, frozen=True):
    """Pieces of one size, under one caption. With neither hint nor grid, it is a note on the groups either side."""

    title: str
    hint: str  # printed where there is room for it
    pieces: Sequence[Picture]
    spare: Picture | None = None  # fills up the last row
    gridded: bool = True  # false for pieces that draw their own cuts
    runs: Sequence[int] = ()  # the lengths of the sets of pieces that stay together, such as parties
    about: Sequence[Picture] = ()  # the pieces that the hint is for, if not all


class Strip(Picture):
    """A piece that is folded and glued with all its row, before the row is cut apart."""


class Area(NamedTuple):
    sheet: int
    y: float
    x: float
    width: float
    height: float


Block = tuple[Group, Area, list[Sequence[Picture]]]


def _fill(area: Area, group: Group, left: list[Picture], whole: Area) -> tuple[Block, list[Area]] | None:
    """Put pieces in an area's corner, and say what stays free. A group is split only into whole rows or runs."""
    width, height = left[0].width, left[0].height
    columns = int(area.width / width + _SLACK)
    depth = int((area.height - _CAPTION) / height + _SLACK)
    if columns < 1 or depth < 1 or (columns * depth < len(left) and area.width < whole.width):
        return None
    caption = text_width(group.title, "bold", _TITLE) + 3 * _INDENT
    if caption > area.width:
        return None
    done = len(group.pieces) - len(left)
    ends = [end - done for end in accumulate(group.runs) if 0 < end - done <= columns * depth]
    # Only a run that no sheet can hold is broken.
    if group.runs and not ends and area is not whole:
        return None
    taken = left[: max(ends, default=columns * depth)]
    columns = min(columns, len(taken))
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
        left, last = list(group.pieces), Area(0, 0, 0, 0, 0)
        while left:
            fresh = Area(sheets, 0, 0, width, height)
            # The rest of a group comes after its start, so that numbers stay in order.
            later = [area for area in sorted(free) if area > last]
            fits = ((area, fit) for area in [*later, fresh] if (fit := _fill(area, group, left, fresh)))
            area, (block, rest) = next(fits)
            last = area
            sheets += area is fresh
            free = [other for other in free if other is not area]
            free += [part for part in rest if part.width > _SLACK and part.height > _CAPTION]
            blocks.append(block)
            left = left[sum(map(len, block[2])) :]
    return blocks


def _draw(sheet: Picture, block: Block, theme: Theme) -> None:
    group, area, rows = block
    baseline, top = area.y + _CAPTION - 3, area.y + _CAPTION
    sheet.text(area.x + _INDENT, baseline, group.title, _TITLE, theme.page.accent, "bold")
    indent = text_width(group.title, "bold", _TITLE) + 4 * _INDENT
    wanted = not group.about or any(piece in group.about for row in rows for piece in row)
    if wanted and indent + text_width(group.hint, "regular", SMALL) <= area.width:
        sheet.text(area.x + indent, baseline, group.hint, SMALL, theme.page.faint)
    width, height = rows[0][0].width, rows[0][0].height
    cuts = Path().segment(area.x, top, area.x + len(rows[0]) * width, top)
    for row in rows:
        for column, piece in enumerate(row):
            sheet.place(piece, area.x + column * width, top)
        for column in range(len(row) + 1):
            cuts.segment(area.x + column * width, top, area.x + column * width, top + height)
        if isinstance(row[0], Strip):
            sheet.chores["joints"] = sheet.chores.get("joints", 0) + 1
        top += height
        cuts.segment(area.x, top, area.x + len(row) * width, top)
    if group.gridded:
        draw_line(sheet, cuts, "cut", theme)


def _arranged(groups: Sequence[Group], width: float, height: float) -> list[Block]:
    """The groups in their own order, unless another is better.

    The first group always leads. Saving paper comes first, then keeping notes with what they explain,
    then keeping groups whole, then filling the early sheets.
    """
    filled = [group for group in groups if group.pieces]
    chance = random.Random(0)

    @cache  # with few groups, the same orders come up again
    def tried(*order: int) -> tuple[list[Block], tuple[int, ...]]:
        packed = _pack([filled[index] for index in order], width, height)
        return packed, _cost(packed, filled)

    order = list(range(len(filled)))
    blocks, least = tried(*order)
    for _ in range(_TRIALS if len(filled) > 2 else 0):
        trial = list(order)
        for _ in range(chance.randint(1, 3)):
            trial.insert(chance.randrange(1, len(trial)), trial.pop(chance.randrange(1, len(trial))))
        packed, cost = tried(*trial)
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
    return [sheets[number] for number in sorted(sheets)]


def _cost(blocks: Sequence[Block], groups: Sequence[Group]) -> tuple[int, int, int, int]:
    sheets = [{area.sheet for owner, area, _ in blocks if owner is group} for group in groups]
    strays = sum(
        not any(sheets[index] & near for near in (*sheets[:index][-1:], *sheets[index + 1 :][:1]))
        for index, group in enumerate(groups)
        if not group.hint and not group.gridded
    )
    late = sum(area.sheet * area.width * area.height for _, area, _ in blocks)
    return len(set().union(*sheets)), strays, sum(map(len, sheets)), round(late)
