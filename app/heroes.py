"""A hero's printed pages."""

from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import PrintOptions
from delvekit.printables.systems.hero_quest.cards import hero_card_pages
from delvekit.printables.systems.hero_quest.making import making_pages
from delvekit.printables.systems.hero_quest.sheet import BLANK_TITLE, hero_sheet
from delvekit.printables.theme import PartyStyle
from delvekit.rules.checksums import sealed
from delvekit.rules.hero_quest.hero import Hero


def hero_pdf(hero: Hero | None, style: PartyStyle, options: PrintOptions) -> bytes:
    """The sheet and the cards. With no hero the sheet is empty, and a page says how to fill it."""
    making = [] if hero else making_pages(options)
    pages = [hero_sheet(hero, style, options), *making, *hero_card_pages(hero, options)]
    return sealed(to_pdf(pages, hero.name if hero else BLANK_TITLE))
