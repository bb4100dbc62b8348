"""A hero's printed pages."""

from delvekit.basics.checksums import sealed
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.guide.layout import Layout
from delvekit.printables.paper import PrintOptions, mounted
from delvekit.printables.theme import PartyStyle
from delvekit.systems.hero_quest.pages.between_quests import between_quests
from delvekit.systems.hero_quest.pages.cards import hero_card_pages
from delvekit.systems.hero_quest.pages.hero_creation import hero_creation_pages
from delvekit.systems.hero_quest.pages.sheet import BLANK_TITLE, hero_sheets
from delvekit.systems.hero_quest.rules.hero import Hero


def hero_pdf(hero: Hero | None, style: PartyStyle, options: PrintOptions) -> bytes:
    """The sheet, the prices and the cards. With no hero the sheet is empty, and a page says how to fill it."""
    making = [] if hero else hero_creation_pages(options)
    layout = Layout(options)
    bodies = between_quests(layout)
    between = [layout.page(body, "Hero rules", n, len(bodies), "Between quests") for n, body in enumerate(bodies, 1)]
    pages = [*hero_sheets(hero, style, options), *making, *between, *hero_card_pages(hero, options)]
    return sealed(to_pdf(mounted(pages, options), hero.name if hero else BLANK_TITLE))
