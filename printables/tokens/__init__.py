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
from delvekit.printables.tokens.standees import (
    critter_counters,
    critter_standees,
    critters_needed,
    hero_standees,
    how_it_stands,
    with_large_critters,
)
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook

_ABOVE_LOG = 18.0
_STANDING_CRITTERS = 20  # any more are flat


def token_pages(
    dungeon: Dungeon,
    options: PrintOptions,
    rulebook: Rulebook,
    parties: Sequence[Party] = (),
    earlier: Dungeon | None = None,
) -> list[Picture]:
    """The pages of tokens.pdf, without what the kit of an `earlier` dungeon has."""
    theme, players = options.theme, teams(parties, dungeon.settings.players, options.theme)
    groups = [map_tokens(dungeon, rulebook, theme, earlier)]
    if earlier:
        newcomers = [team for n, team in enumerate(players) if team[0] or n >= earlier.settings.players]
        groups.append(hero_standees(newcomers, rulebook, theme))
    else:
        groups += pieces_for_any_floor(dungeon, options, rulebook, parties)
    return piece_pages(groups, f"{dungeon.name}: tokens", options)


def pieces_for_any_floor(
    dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, parties: Sequence[Party] = ()
) -> list[Group]:
    theme, players, level = options.theme, dungeon.settings.players, dungeon.levels[0]
    return [
        play_markers(players, len(level.markers_of("special")), theme),
        with_large_critters(hero_standees(teams(parties, players, theme), rulebook, theme), theme),
        how_it_stands(theme),
        critter_standees(_STANDING_CRITTERS, theme),
    ]


def template_groups(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Group]:
    box, scale = usable_box(options.paper), options.square / INCH
    portals = bool(dungeon.levels[0].markers_of("portal"))
    numbers = range(_STANDING_CRITTERS + 1, critters_needed(dungeon.settings.players, rulebook) + 1)
    room = box.width / scale, box.height / scale
    return [*measures(options.theme, room, portals=portals), critter_counters(numbers, options.theme)]


def template_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """The pages of templates.pdf. A game can do without them, by counting squares and reusing fallen critters."""
    return piece_pages(template_groups(dungeon, options, rulebook), f"{dungeon.name}: templates", options)


def standee_pages(party: Party, style: PartyStyle, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """One party's named standees, above its campaign log."""
    box, scale = usable_box(options.paper), options.square / INCH
    groups = [hero_standees([(party, style)], rulebook, options.theme), how_it_stands(options.theme)]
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
        sheet_page(sheet, options, title, number, len(sheets), note="Best on card")
        for number, sheet in enumerate(sheets, 1)
    ]
