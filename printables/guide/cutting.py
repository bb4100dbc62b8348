"""The guide's page on cutting and folding."""

import math

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph, stack
from delvekit.printables.guide.folding import folding_steps
from delvekit.printables.guide.layout import Layout
from delvekit.printables.tiles import TilePlan
from delvekit.printables.tiles.pieces import Piece

_COLUMNS = 4
_ROWS = 30  # in one section, so that a long list can run on to another page


def workshop_sections(layout: Layout, tiles: TilePlan) -> list[Picture]:
    lead = (
        f"This dungeon is **{len(tiles.pieces)} pieces** and **{len(tiles.doors)} doors**, on {len(tiles.sheets)} "
        "sheets. With several pairs of scissors, share the sheets out."
    )
    if tiles.open_sheets < len(tiles.sheets):
        lead += f" **Keep back all after sheet {tiles.open_sheets}:** they hold the hidden rooms."
    sections = [layout.title("Cut and fold", lead), folding_steps(layout.options, layout.width)]
    style, width = TextStyle(9, layout.colours.ink), layout.width / _COLUMNS
    lines = []
    for number, sheet in enumerate(tiles.sheets, 1):
        labels = sorted(at.item.label for at in sheet.placements if isinstance(at.item, Piece))
        doors = len(sheet.placements) - len(labels)
        labels.sort(key=lambda label: label[:1].islower())
        holds = ", ".join(labels + ([f"{doors}\N{NO-BREAK SPACE}door{'s' if doors > 1 else ''}"] if doors > 0 else []))
        lines.append(beside([paragraph(Marked(f"**{number}**"), 17, style), paragraph(holds, width - 23, style)]))
    for start in range(0, len(lines), _COLUMNS * _ROWS):
        part = lines[start : start + _COLUMNS * _ROWS]
        rows = math.ceil(len(part) / _COLUMNS)
        columns = beside([stack(part[top : top + rows], 2) for top in range(0, len(part), rows)], 6)
        columns.width = layout.width
        sections.append(layout.section("What is on each tile sheet", columns))
    return sections
