"""The guide's page on cutting and folding."""

import math

from delvekit.basics.phrases import counted
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph, stack
from delvekit.printables.guide.folding import folding_steps
from delvekit.printables.guide.layout import Layout
from delvekit.printables.tiles import TilePlan
from delvekit.printables.tiles.pages import sheet_contents

_COLUMNS = 4
_ROWS = 30  # in one section, so that a long list can run on to another page


def workshop_sections(layout: Layout, tiles: TilePlan, *, laid_in_play: bool = False) -> list[Picture]:
    lead = f"This dungeon is **{len(tiles.pieces)} pieces** and **{len(tiles.doors)} doors**. "
    if laid_in_play:
        lead += "Make them before the game, but **lay and stick down each piece only in play**, when the key says."
        lead += " Players who help will see the rooms."
    elif tiles.sheets:
        lead += f"With several pairs of scissors, share the {counted(len(tiles.sheets), 'sheet')} out."
    else:
        lead += "You have them all already."
    if tiles.open_sheets < len(tiles.sheets):
        lead += f" **Keep back all after sheet {tiles.open_sheets}:** they hold the hidden rooms."
    sections = [layout.title("Cut and fold", lead), folding_steps(layout.options, layout.width)]
    style, width = TextStyle(9, layout.colours.ink), layout.width / _COLUMNS
    lines = []
    for number, sheet in enumerate(tiles.sheets, 1):
        holds = sheet_contents(sheet)
        lines.append(beside([paragraph(Marked(f"**{number}**"), 17, style), paragraph(holds, width - 23, style)]))
    for start in range(0, len(lines), _COLUMNS * _ROWS):
        part = lines[start : start + _COLUMNS * _ROWS]
        rows = math.ceil(len(part) / _COLUMNS)
        columns = beside([stack(part[top : top + rows], 2) for top in range(0, len(part), rows)], 6)
        columns.width = layout.width
        sections.append(layout.section("What is on each tile sheet", columns))
    return sections
