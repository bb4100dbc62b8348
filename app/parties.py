"""A party's printed pages, for the command line and the page alike."""

from delvekit.basics.checksums import sealed
from delvekit.printables.characters.league import TITLE, league_pages
from delvekit.printables.characters.sheet import party_sheets
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import PrintOptions, mounted
from delvekit.printables.theme import PartyStyle, Theme
from delvekit.printables.tokens import standee_pages
from delvekit.rules.parties import Party
from delvekit.rules.parties.league import League
from delvekit.rules.parties.words import look_up
from delvekit.rules.rulebook import Rulebook

BLANK_TITLE = "Party sheet"


def party_style(colour: str, theme: Theme) -> PartyStyle:
    """One of the theme's parties, by its colour, its full name or its number."""
    names = {style.name.split()[0].lower(): style for style in theme.parties}
    others = {name: style for n, style in enumerate(theme.parties, 1) for name in (str(n), style.name)}
    return others.get(colour.strip().title()) or look_up(colour, names, "one of this theme's party colours")


def party_pdf(party: Party | None, style: PartyStyle, options: PrintOptions, rulebook: Rulebook) -> bytes:
    """The sheet and the named standees, or with no party a blank sheet."""
    pages = party_sheets(party, style, options, rulebook)
    if party:
        pages += standee_pages(party, style, options, rulebook)
    return sealed(to_pdf(mounted(pages, options), party.name if party else BLANK_TITLE))


def league_pdf(league: League, options: PrintOptions) -> bytes:
    return sealed(to_pdf(mounted(league_pages(league, options), options), TITLE))
