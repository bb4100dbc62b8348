"""The host's pages: building the floor, the map that shows everything, and the entries of its key."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from delvekit.layouts.feature_tags import feature_markers
from delvekit.layouts.model import Dungeon, Level, Space
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.windows import map_parts
from delvekit.printables.maps import fit_map, legend, level_map

_INDENT = 22.0


def host_map_pages(layout: Layout, dungeon: Dungeon, lead: str) -> list[Picture]:
    title = layout.title("The host’s map", lead)
    panel = layout.panel(legend(dungeon, layout.theme, layout.width - 12), 6)
    height = layout.height - title.height - panel.height - 8
    parts = map_parts(layout, dungeon, height, partial(_lettered_map, layout, dungeon))
    return [stack([title, part, panel], 4) for part in parts]


def _lettered_map(layout: Layout, dungeon: Dungeon, width: float, height: float) -> Picture:
    """The key speaks of passages too, so here they are lettered as their tiles are."""
    level, fit = dungeon.levels[0], fit_map(dungeon, width, height)
    picture, size = level_map(dungeon, layout.theme, width, height, hatched=False), max(7.0, 0.72 * fit.scale)
    taken = {cell for marker in level.markers if marker.kind != "dressing" for cell in marker.cells}
    for space in level.spaces:
        if space.kind == "corridor":
            left, top = (sum(axis) / len(axis) for axis in zip(*space.cells, strict=True))
            cell = min(space.cells, key=lambda c: (c in taken, abs(c[0] - left) + abs(c[1] - top), c))
            picture.place(layout.plate(space.id, size), *fit.point(cell[0] + 0.5, cell[1] + 0.5))
    return picture


def fact(heading: str, text: str) -> Marked:
    """A line of the key. The text may come from an edited file, so it loses any markup."""
    return Marked(f"**{heading.replace('*', '')}** {text.replace('**', '')}")


def feature_facts(level: Level, space: Space) -> list[Marked]:
    here = (marker for marker in feature_markers(level) if marker.cells[0] in space.cells)
    names = dict.fromkeys(marker.name + (" (hidden)" if marker.hidden else "") for marker in here)
    return [fact("Features:", f"{', '.join(names)}. See features.pdf.")] if names else []


def key_entry(layout: Layout, letter: str, name: str, aloud: Iterable[str], facts: Iterable[Marked]) -> Picture:
    """One space: what to read aloud, in italics, and then what only the host knows."""
    width, colours = layout.half - _INDENT, layout.colours
    head, body = replace(layout.body, font="bold", size=10.5, leading=1.15), replace(layout.body, size=9, leading=1.17)
    parts = [paragraph(name, width, head)]
    parts += [paragraph(line, width, replace(body, font="italic", colour=colours.accent)) for line in aloud if line]
    parts += [paragraph(line, width, body) for line in facts]
    entry = Picture(layout.half, 3)
    entry.draw(Path().segment(0, 0, layout.half, 0), stroke=colours.rule, width=0.5)
    return stack([entry, beside([paragraph(letter, _INDENT, replace(head, colour=colours.accent)), stack(parts, 1.5)])])
