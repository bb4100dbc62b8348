"""The guide's first page: the dungeon's name, and what to print."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from delvekit.layouts.fairness import Fairness
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import Marked, stack
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.trial import MARGIN_ADVICE, scale_bar, trial_pieces
from delvekit.printables.job import Listing, guide_listing
from delvekit.printables.maps import View, level_map, map_heading
from delvekit.printables.poster import PosterPlan
from delvekit.printables.sheet import line_key
from delvekit.printables.tiles import TilePlan

Files = dict[str, tuple[str, str]]  # each file's stock, and what it holds

_FILES: Files = {
    "guide": ("Card for page 1, then paper", "How to set this dungeon out and play it"),
    "tiles": ("Thin card, 160–200 g/m²", "Floors, walls and doors"),
    "tokens": ("Thin card", "Tokens, markers and standees"),
    "templates": ("Paper or card", "Blasts, pits, a ruler and spare critters"),
    "characters": ("Plain paper", "A party sheet for each player"),
    "cards": ("Plain paper or card", "Player aids, and the charts for the table"),
    "features": ("Thin card, after the text", "Feature counters, cards and the host’s map"),
    "bestiary": ("Thin card; low tiers first", "Cards and standees for all critters"),
    "goodies": ("Thin card", "A card for every goodie"),
    "props": ("Thin card", "Fold-up furniture"),
}
_SOLITAIRE_FILES: Files = {
    "characters": ("Plain paper", "Your party sheet"),
    "cards": ("Plain paper or card", "Your player aid, and the charts"),
}
_DICE = "a pack of cards, a coin, and a d4, d6, d8, d10, d12 and d20"


class Contents(Struct, frozen=True):
    """What the guide has to know about the rest of the kit."""

    listings: dict[str, Listing]  # by file name, without `.pdf`
    tiles: TilePlan | PosterPlan | None  # none for a dungeon that is built from a box
    fairness: Fairness
    commands: list[str]  # each makes the kit again; the last one reads dungeon.json
    extra_pages: Sequence[Picture] = ()  # the bodies of the pages on Dungeon Features
    optional: tuple[str, ...] = ()  # documents that tonight can do without
    advice: str = ""  # on what to reuse


def trial_sheet(layout: Layout, dungeon: Dungeon, contents: Contents, later: Sequence[Picture]) -> list[Picture]:
    """The bodies of the first page. All above the trial may be set smaller, but that must keep its true size."""
    trial = stack([scale_bar(layout), trial_pieces(layout), line_key(layout.theme, ("cut", "valley", "mountain"))], 7)

    def words(page: Layout) -> list[Picture]:
        advice = [page.panel(page.text(contents.advice, page.width - 12), 6)] if contents.advice else []
        files = _SOLITAIRE_FILES if dungeon.settings.solitaire else {}
        table = printing_table(page, later, contents.listings, files, contents.optional)
        testing = page.text(
            f"{_paper_advice(page)} {MARGIN_ADVICE} Print it on the card that you mean to use, and try the "
            "pieces below, as page 2 shows."
        )
        return [
            stack(
                [
                    map_heading(dungeon, page.theme, page.width, square=page.options.square),
                    *advice,
                    table,
                    _needs(page, contents.tiles, _DICE),
                ],
                6,
            ),
            page.section("Print this page first", testing),
        ]

    above = layout.in_type(9.5)
    above.height -= trial.height + 6
    *spilt, last = above.squeezed(words)
    return [*spilt, stack([last, trial], 6)]


def cover(layout: Layout, dungeon: Dungeon, printing: Picture, view: View = "host") -> Picture:
    heading = map_heading(dungeon, layout.theme, layout.width, square=layout.options.square)
    room = layout.height - heading.height - printing.height - 16
    return stack([heading, level_map(dungeon, layout.theme, layout.width, room, view=view, tokens=False), printing], 8)


def printing_table(
    layout: Layout, later: Sequence[Picture], others: dict[str, Listing], files: Files, optional: Collection[str] = ()
) -> Picture:
    """`later` are the guide's other pages, and `files` has what differs from DungeonCrawl's."""
    listings = {"guide": guide_listing(later, layout.options), **others}

    def row(name: str) -> list[str]:
        (stock, holds), listing = (_FILES | files)[name], listings[name]
        holds = f"**Optional.** {holds}" if name in optional else holds
        return [Marked(f"**{name}.pdf**"), str(listing.sheets), str(listing.work.minutes or "–"), stock, Marked(holds)]

    needed = [name for name in listings if name not in optional]
    totals = (sum(listings[name].sheets for name in needed), sum(listings[name].work.minutes for name in needed))
    total = [Marked(f"**{each}**") for each in ("For tonight" if optional else "In all", *totals)]
    rows = [*map(row, needed), [*total, "", "Minutes of work for one person, as an estimate"], *map(row, optional)]
    widths = [76, 42, 48, 122, layout.width - 288]
    return layout.table(["File", "Sheets", "Minutes", "Print on", "It holds"], rows, widths, [1, 2])


def printing_section(layout: Layout, table: Picture, floor: TilePlan | PosterPlan | None, needs: str) -> Picture:
    check = f"{_paper_advice(layout)} Print one tile sheet first, and hold a ruler to its scale bar."
    return layout.section("What to print", table, layout.text(check), _needs(layout, floor, needs))


def _paper_advice(layout: Layout) -> str:
    options = layout.options
    words = f"Print on **{options.paper.name}**, **one-sided**, at **100% (actual size)**. Greyscale is fine."
    if options.square == INCH:
        return words
    return f"{words} A square is **{options.square_name}**: where the rules say inches, count squares."


def _needs(layout: Layout, floor: TilePlan | PosterPlan | None, more: str) -> Picture:
    clips = f"**{floor.tabs} small paper clips** (or tape), " if isinstance(floor, TilePlan) and floor.tabs else ""
    return layout.text(f"**You also need** scissors, a ruler, a glue stick, masking tape, {clips}pencils, {more}.")
