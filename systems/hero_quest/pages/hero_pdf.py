"""A hero's printed pages."""

from delvekit.basics.checksums import sealed
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import PrintOptions, mounted
from delvekit.printables.theme import PartyStyle
from delvekit.systems.hero_quest.pages.cards import hero_card_pages
from delvekit.systems.hero_quest.pages.hero_creation import hero_creation_pages
from delvekit.systems.hero_quest.pages.sheet import BLANK_TITLE, hero_sheet
from delvekit.systems.hero_quest.rules.hero import Hero


def hero_pdf(hero: Hero | None, style: PartyStyle, options: PrintOptions) -> bytes:
    """The sheet and the cards. With no hero the sheet is empty, and a page says how to fill it."""
    making = [] if hero else hero_creation_pages(options)
    pages = [hero_sheet(hero, style, options), *making, *hero_card_pages(hero, options)]
    return sealed(to_pdf(mounted(pages, options), hero.name if hero else BLANK_TITLE))
