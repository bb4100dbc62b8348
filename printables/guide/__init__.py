"""guide.pdf: what to print, how to build it, and how this game is played."""

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.guide.assembly import assembly_page, token_page
from delvekit.printables.guide.cover import Contents, cover_page
from delvekit.printables.guide.fairness import again_section, fairness_section
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.play import play_sections
from delvekit.printables.guide.workshop import workshop_sections
from delvekit.printables.paper import PrintOptions
from delvekit.rules.rulebook import Rulebook

__all__ = ["Contents", "guide_pages"]


def guide_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, contents: Contents) -> list[Picture]:
    layout = Layout(options)
    closing = [*fairness_section(layout, contents.fairness), again_section(layout, contents.commands, rulebook)]
    bodies = [
        *layout.flow(workshop_sections(layout, contents.tiles)),
        assembly_page(layout, dungeon, contents.tiles),
        token_page(layout, dungeon),
        *layout.flow(play_sections(layout, dungeon, rulebook)),
        *layout.flow(closing),
    ]
    bodies.insert(0, cover_page(layout, dungeon, contents, len(bodies) + 1))
    return [layout.page(body, dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]
