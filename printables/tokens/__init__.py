"""The loose pieces: tokens, templates and standees.

Pieces are drawn at one inch a square, and each sheet is scaled as a whole to the size that the host chose.
"""

from collections.abc import Sequence

from delvekit.layouts.model import Dungeon
from delvekit.printables.characters import teams
from delvekit.printables.characters.log import campaign_log
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import sheet_page, usable_box
from delvekit.printables.theme import PartyStyle
from delvekit.printables.tokens.counters import map_tokens, play_markers
from delvekit.printables.tokens.layout import Group, depth, lay_out
from delvekit.printables.tokens.measures import measures
from delvekit.printables.tokens.standees import critter_standees, hero_standees
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook

_ABOVE_LOG = 18.0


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
    """One party's named standees, above its campaign log."""
    box, scale = usable_box(options.paper), options.square / INCH
    groups = hero_standees([(party, style)], rulebook, options.theme)
    sheets = piece_sheets(groups, options)
    top = depth(groups, box.width / scale, box.height / scale) * scale + _ABOVE_LOG
    sheets[-1].place(campaign_log(party, style, options.theme.page, rulebook, (box.width, box.height - top)), 0, top)
    return _pages(sheets, f"{party.name}: standees and log", options)


def piece_pages(groups: Sequence[Group], title: str, options: PrintOptions) -> list[Picture]:
    return _pages(piece_sheets(groups, options), title, options)


def piece_sheets(groups: Sequence[Group], options: PrintOptions) -> list[Picture]:
    box, scale = usable_box(options.paper), options.square / INCH
    sheets = []
    for pieces in lay_out(groups, box.width / scale, box.height / scale, options.theme):
        sheets.append(Picture())
        sheets[-1].place(pieces, scale=scale)
    return sheets


def _pages(sheets: Sequence[Picture], title: str, options: PrintOptions) -> list[Picture]:
    return [
        sheet_page(sheet, options, title, number, len(sheets), lines=("cut", "mountain"), note="Best on card")
        for number, sheet in enumerate(sheets, 1)
    ]
