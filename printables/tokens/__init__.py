"""The loose pieces: tokens, templates and standees.

Pieces are drawn at one inch a square, and each sheet is scaled as a whole to the size that the host chose.
"""

from collections.abc import Sequence

from delvekit.layouts.model import Dungeon
from delvekit.printables.characters import teams
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import sheet_page, usable_box
from delvekit.printables.theme import PartyStyle
from delvekit.printables.tokens.counters import map_tokens, play_markers
from delvekit.printables.tokens.layout import Group, lay_out
from delvekit.printables.tokens.measures import measures
from delvekit.printables.tokens.standees import critter_standees, hero_standees
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook


def token_pages(
    dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, parties: Sequence[Party] = ()
) -> list[Picture]:
    """The pages of tokens.pdf."""
    theme, players = options.theme, dungeon.settings.players
    portals = any(level.markers_of("portal") for level in dungeon.levels)
    groups = [
        map_tokens(dungeon, rulebook, theme),
        play_markers(players, theme),
        *hero_standees(teams(parties, players, theme), rulebook, theme),
        *critter_standees(players, rulebook, theme),
        *measures(theme, portals=portals),
    ]
    return piece_pages(groups, f"{dungeon.name}: tokens", options)


def standee_pages(party: Party, style: PartyStyle, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """One party's named standees."""
    return piece_pages(hero_standees([(party, style)], rulebook, options.theme), f"{party.name}: standees", options)


def piece_pages(groups: Sequence[Group], title: str, options: PrintOptions) -> list[Picture]:
    box, scale = usable_box(options.paper), options.square / INCH
    sheets = lay_out(groups, box.width / scale, box.height / scale, options.theme)
    note = "Best on card" if scale == 1 else f"An inch in the rules is {scale * 25.4:.4g} mm here"
    pages = []
    for number, sheet in enumerate(sheets, 1):
        content = Picture()
        content.place(sheet, scale=scale)
        pages.append(sheet_page(content, options, title, number, len(sheets), lines=("cut", "mountain"), note=note))
    return pages
