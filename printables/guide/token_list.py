"""Where every token goes, as a list of grid references."""

from collections import defaultdict

from msgspec.structs import replace

from delvekit.layouts.grid import grid_reference
from delvekit.layouts.model import TOKEN_KINDS, Level, Marker
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, paragraph
from delvekit.printables.guide.layout import Layout
from delvekit.printables.tiles.faces import KIND_WORDS

_NAMES = {"chest": "container", "objective": "candidate"}


def _name(token: Marker) -> str:
    if token.kind == "special" or token.name == "prize":
        return token.name.replace("*", "") or "special spot"
    return _NAMES.get(token.kind, token.kind) + (f"\N{NO-BREAK SPACE}{token.number}" if token.number else "")


def token_entries(layout: Layout, level: Level, width: float) -> list[Picture]:
    """One for each room or passage that has any. An entrance's token goes on the top step of its stairs."""
    entries, style = [], replace(layout.body, size=9.2, leading=1.15)
    tokens = [token for kind in TOKEN_KINDS[1:] for token in level.markers_of(kind) if not token.host_only]
    for space in level.spaces:
        squares: dict[str, list[str]] = defaultdict(list)
        for token in tokens:
            if token.cells[0] in space.cells:
                squares[_name(token)].append(grid_reference(token.cells[0], space.cells))
        if squares:
            title = f"{KIND_WORDS[space.kind].capitalize()} {space.id.replace('*', '')}"
            places = (
                f"{name}\N{NO-BREAK SPACE}at\N{NO-BREAK SPACE}**{', '.join(sorted(each))}**"
                for name, each in squares.items()
            )
            entries.append(paragraph(Marked(f"**{title}:** {'; '.join(places)}"), width, style))
    return entries
