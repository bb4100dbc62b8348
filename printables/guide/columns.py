"""Entries in two columns, for as many pages as it takes."""

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside, stack
from delvekit.printables.guide.layout import GUTTER, Layout

_GAP = 7.0


def in_columns(layout: Layout, title: Picture, entries: list[Picture]) -> list[Picture]:
    """A section for each page. Entries are `layout.half` wide, and none is split."""
    sections: list[Picture] = []
    while entries:
        above = [] if sections else [title]
        room = layout.height - sum(part.height + 6 for part in above)
        first = _fitting(entries, room)
        taken = first + _fitting(entries[first:], room)
        page, entries = entries[:taken], entries[taken:]
        # The last page's columns are levelled.
        first = min(range(1, taken + 1), key=lambda n: (max(_height(page[:n]), _height(page[n:])), -n))
        columns = [stack(part, _GAP) for part in (page[:first], page[first:]) if part]
        sections.append(stack([*above, beside(columns, GUTTER)], 6))
    return sections


def _height(entries: list[Picture]) -> float:
    return sum(entry.height + _GAP for entry in entries) - _GAP


def _fitting(entries: list[Picture], room: float) -> int:
    """How many of the first entries go in one column: one at least."""
    return next((n for n in range(1, len(entries)) if _height(entries[: n + 1]) > room), len(entries))
