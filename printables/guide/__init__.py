"""guide.pdf: what to print, how to build it, and how this game is played."""

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.guide.assembly import building_pages, token_pages
from delvekit.printables.guide.box import box_bodies
from delvekit.printables.guide.cover import Contents, trial_sheet
from delvekit.printables.guide.fairness import again_section, fairness_section
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.places import ground_page, room_sections
from delvekit.printables.guide.play import play_sections
from delvekit.printables.guide.trial import margin_ladders
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tiles import TilePlan
from delvekit.rules.rulebook import Rulebook

__all__ = ["Contents", "guide_pages"]


def guide_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, contents: Contents) -> list[Picture]:
    layout = Layout(options)
    if not contents.tiles:
        bodies = box_bodies(layout, dungeon, rulebook, contents)
        return [layout.page(body, dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]
    front, later = layout.inside_ladders(), _later_bodies(layout, dungeon, rulebook, contents)
    first = trial_sheet(front, dungeon, contents, later)
    framed = [*((front, body) for body in first), *((layout, body) for body in later)]
    pages = [frame.page(body, dungeon.name, number, len(framed)) for number, (frame, body) in enumerate(framed, 1)]
    margin_ladders(pages[0], options)
    return pages


def _later_bodies(layout: Layout, dungeon: Dungeon, rulebook: Rulebook, contents: Contents) -> list[Picture]:
    def closing(page: Layout) -> list[Picture]:
        again = again_section(page, contents.commands, rulebook.credit)
        fairness = fairness_section(page, contents.fairness, solitaire=dungeon.settings.solitaire)
        return [*room_sections(page, dungeon), *fairness, again]

    built = (
        replace(dungeon, levels=contents.tiles.levels)
        if isinstance(contents.tiles, TilePlan) and contents.tiles.levels
        else dungeon
    )
    return [
        *building_pages(layout, dungeon, contents.tiles),
        ground_page(layout, built, rulebook),
        *token_pages(layout, dungeon),
        *contents.extra_pages,
        *layout.snug(lambda page: play_sections(page, dungeon, rulebook)),
        *layout.snug(closing),
    ]
