"""The guide's first page: the dungeon's name and map, and what to print."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from delvekit.layouts.fairness import Fairness
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import Marked, stack
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps import View, level_map, map_heading
from delvekit.printables.poster import PosterPlan
from delvekit.printables.tiles import TilePlan

Files = dict[str, tuple[str, str]]  # each file's stock, and what it holds

_FILES: Files = {
    "guide": ("Plain paper, or read on screen", "How to build this dungeon and play it"),
    "tiles": ("Thin card, 160–200 g/m²", "Floors, walls and doors"),
    "tokens": ("Thin card", "Tokens, templates and standees"),
    "characters": ("Plain paper", "A party sheet for each player"),
    "cards": ("Plain paper or card", "Player aids, and the charts for the table"),
    "features": ("Thin card, after the text pages", "Feature counters, cards and the host’s map"),
    "bestiary": ("Thin card; low tiers first", "A card and standees for every critter"),
}


@dataclass(frozen=True)
class Contents:
    """What the guide has to know about the rest of the kit."""

    sheets: dict[str, int]  # by file name, without `.pdf`
    tiles: TilePlan | PosterPlan | None  # none for a dungeon that is built from a box
    fairness: Fairness
    commands: list[str]  # each makes the kit again; the last one reads dungeon.json
    extra_pages: Sequence[Picture] = ()  # the bodies of the pages on Dungeon Features
    in_the_box: tuple[str, ...] = ()  # documents that the host's tile set has already


def cover_page(layout: Layout, dungeon: Dungeon, contents: Contents, own_sheets: int) -> Picture:
    needs = "a pack of cards, a coin, and dice: d4, d6, d8, d10, d12 and d20"
    return cover(layout, dungeon, printing_section(layout, {"guide": own_sheets, **contents.sheets}, {}, needs))


def cover(layout: Layout, dungeon: Dungeon, printing: Picture, view: View = "host") -> Picture:
    heading = map_heading(dungeon, layout.theme, layout.width, square=layout.options.square)
    room = layout.height - heading.height - printing.height - 16
    return stack([heading, level_map(dungeon, layout.theme, layout.width, room, view=view, tokens=False), printing], 8)


def printing_section(
    layout: Layout, sheets: dict[str, int], files: Files, needs: str, optional: Collection[str] = ()
) -> Picture:
    """`files` has what differs from DungeonCrawl's. The `optional` ones are listed below the total."""

    def row(name: str) -> list[str]:
        return [Marked(f"**{name}.pdf**"), str(sheets[name]), *map(Marked, (_FILES | files)[name])]

    needed = [name for name in sheets if name not in optional]
    total = (
        Marked(f"**{'For this game' if optional else 'In all'}**"),
        Marked(f"**{sum(map(sheets.__getitem__, needed))}**"),
    )
    rows = [*map(row, needed), [*total, "", ""], *map(row, optional)]
    scaled = ""
    if layout.options.square != INCH:
        scaled = f" A square is **{layout.options.square_name}**: where the rules say inches, count squares."
    return layout.section(
        "What to print",
        layout.table(["File", "Sheets", "Print on", "It holds"], rows, [95, 55, 160, layout.width - 310], [1]),
        layout.text(
            f"Print on **{layout.options.paper.name}**, **one-sided**, at **100% (actual size)**, never “fit to page”. "
            "Greyscale is fine. Print one tile sheet first, and hold a ruler to its scale bar." + scaled
        ),
        layout.text(f"**You also need** scissors, a ruler, tape or a glue stick, pencils, {needs}."),
    )
