"""The host's key to a level, as the pages of a Foundry journal entry."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from typing import Any

from delvekit.exchange.credits import ICON_CREDIT
from delvekit.exchange.exits import exits_from
from delvekit.layouts.model import Dungeon, Level, Marker, Space

_HTML = 1
_AS_THE_ENTRY = -1  # who may read a page
_SORT_STEP = 100_000  # Foundry's own, which leaves room to drag a page between two others
_KINDS = {"special": "Special spot", "dressing": "Scenery"}


def journal_pages(dungeon: Dungeon, level: Level) -> list[dict[str, Any]]:
    pages = [("Story", _paragraph(dungeon.story))] if dungeon.story.strip() else []
    for space in level.spaces:
        text = _paragraph(space.note) + _list(Counter(_contents(dungeon, level, space)))
        if text or space.name.strip() or space.kind == "chamber":
            pages.append((title_of(space), text))
    pages.append(("Credits", _paragraph(ICON_CREDIT)))
    return [
        {
            "name": title,
            "type": "text",
            "title": {"show": True, "level": 1},
            "text": {"content": text, "format": _HTML},
            "sort": number * _SORT_STEP,
            "ownership": {"default": _AS_THE_ENTRY},
        }
        for number, (title, text) in enumerate(pages, 1)
    ]


def title_of(space: Space) -> str:
    return f"{space.id}. {space.name.strip() or space.kind.capitalize()}"


def _contents(dungeon: Dungeon, level: Level, space: Space) -> Iterator[str]:
    cells = set(space.cells)
    if space.sealed:
        yield "Sealed: it cannot be reached on foot"
    for marker in level.markers:
        scenery = marker.kind == "dressing" and not marker.note and not marker.host_only
        if marker.cells[0] in cells and not scenery:
            yield _describe(marker)
    space_at = {cell: each.id for each in level.spaces for cell in each.cells}
    for link in level.links:
        near, far = link.edges[0]
        if link.kind == "secret" and (near in cells or far in cells):
            yield f"Secret door to {space_at[far if near in cells else near]}"
    for way, number in exits_from(dungeon, level):
        if way.from_cell in cells:
            yield f"{way.kind.capitalize()} to level {number}{' (hidden)' if way.hidden else ''}"


def _describe(marker: Marker) -> str:
    words = _KINDS.get(marker.kind, marker.kind.capitalize())
    if marker.number is not None:
        words += f" {marker.number}"
    if marker.name not in ("", marker.kind):
        words += f": {marker.name}"
    if marker.hidden:
        words += " (hidden)"
    return f"{words} — {marker.note}" if marker.note else words


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text.strip() else ""


def _list(counts: Counter[str]) -> str:
    lines = (line if count == 1 else f"{count} × {line}" for line, count in counts.items())
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>" if counts else ""
