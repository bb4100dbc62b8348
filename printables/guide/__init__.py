"""guide.pdf: what to print, how to build it, and how this game is played."""

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.guide.assembly import building_pages, token_pages
from delvekit.printables.guide.box import box_bodies
from delvekit.printables.guide.cover import Contents, cover_page
from delvekit.printables.guide.fairness import again_section, fairness_section
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.places import ground_page, room_sections
from delvekit.printables.guide.play import play_sections
from delvekit.printables.paper import PrintOptions
from delvekit.rules.rulebook import Rulebook

__all__ = ["Contents", "guide_pages"]


def guide_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, contents: Contents) -> list[Picture]:
    layout = Layout(options)
    bodies = (_full_bodies if contents.tiles else box_bodies)(layout, dungeon, rulebook, contents)
    return [layout.page(body, dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]


def _full_bodies(layout: Layout, dungeon: Dungeon, rulebook: Rulebook, contents: Contents) -> list[Picture]:
    def closing(page: Layout) -> list[Picture]:
        again = again_section(page, contents.commands, rulebook.credit)
        return [*room_sections(page, dungeon), *fairness_section(page, contents.fairness), again]

    bodies = [
        *building_pages(layout, dungeon, contents.tiles),
        ground_page(layout, dungeon, rulebook),
        *token_pages(layout, dungeon),
        *contents.extra_pages,
        *layout.flow(play_sections(layout, dungeon, rulebook)),
        *layout.snug(closing),
    ]
    return [cover_page(layout, dungeon, contents, len(bodies) + 1), *bodies]
