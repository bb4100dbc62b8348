"""The notes that came with an imported map, for the host."""

from collections import defaultdict

from msgspec.structs import replace

from delvekit.layouts.model import Level
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import paragraph, stack
from delvekit.printables.guide.columns import in_columns
from delvekit.printables.guide.layout import Layout

_MAKERS = {"watabou": "Watabou’s One Page Dungeon", "donjon": "donjon"}
_MOST_NAMED = 40  # passages under one heading


def note_sections(layout: Layout, level: Level, source: str) -> list[Picture]:
    headed = [
        (f"{s.id} · {s.name}" if s.name else f"Room {s.id}", s.note)
        for s in level.spaces
        if s.note and s.kind == "chamber"
    ]
    passages: dict[str, list[str]] = defaultdict(list)
    for space in level.spaces:
        if space.note and space.kind != "chamber":
            passages[space.note].append(space.id)
    for note, ids in passages.items():
        for some in (ids[start : start + _MOST_NAMED] for start in range(0, len(ids), _MOST_NAMED)):
            headed.append((f"Passage{'s' if len(some) > 1 else ''} {', '.join(some)}", note))
    if not headed:
        return []
    head = replace(layout.body, font="bold", colour=layout.colours.accent, leading=1.1)
    body = replace(layout.body, size=9, leading=1.15)
    entries = [stack([paragraph(a, layout.half, head), paragraph(b, layout.half, body)]) for a, b in headed]
    title = layout.title(
        "Notes from the map",
        f"These came with the map from {_MAKERS.get(source, 'elsewhere')}, and are "
        "**for the host’s eyes**. Use what you like as colour: the tokens and dice "
        "decide what a party meets and finds." + (" Passages are lettered as their tiles are." if passages else ""),
    )
    return in_columns(layout, title, entries)
