"""A set's tokens, which serve every scenario."""

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon, Level
from delvekit.printables.characters import teams
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tokens import piece_pages
from delvekit.printables.tokens.counters import map_tokens, play_markers
from delvekit.printables.tokens.layout import Group
from delvekit.printables.tokens.measures import measures
from delvekit.printables.tokens.standees import critter_standees, hero_standees
from delvekit.rules.rulebook import Rulebook


def set_token_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """The tokens of a dungeon with a flag, and a lair for each of the flag's sites."""
    theme, players = options.theme, dungeon.settings.players
    sites = Level((), markers=tuple(dungeon.levels[0].markers_of("objective")))
    crusade = replace(dungeon, settings=replace(dungeon.settings, scenario="crusade", players=0), levels=(sites,))
    groups = [
        map_tokens(dungeon, rulebook, theme),
        Group("Lairs", "For a Crusade, in place of the flag sites.", map_tokens(crusade, rulebook, theme).pieces),
        play_markers(players, theme),
        *hero_standees(teams((), players, theme), rulebook, theme),
        *critter_standees(players, rulebook, theme),
        *measures(theme, portals=True),
    ]
    return piece_pages(groups, f"{dungeon.name}: tokens", options)
