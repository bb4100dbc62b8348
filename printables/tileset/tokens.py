"""A set's tokens, which serve every scenario."""

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon, Level
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tokens import piece_pages, pieces_for_any_floor, template_groups
from delvekit.printables.tokens.counters import map_tokens
from delvekit.printables.tokens.layout import Group
from delvekit.rules.rulebook import Rulebook


def set_token_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """The tokens of a dungeon with a flag, and a lair for each of the flag's sites."""
    theme = options.theme
    sites = Level((), markers=tuple(dungeon.levels[0].markers_of("objective")))
    crusade = replace(dungeon, settings=replace(dungeon.settings, scenario="crusade", players=0), levels=(sites,))
    groups = [
        map_tokens(dungeon, rulebook, theme),
        Group("Lairs", "For a Crusade, in place of the flag sites.", map_tokens(crusade, rulebook, theme).pieces),
        *pieces_for_any_floor(dungeon, options, rulebook),
        *template_groups(dungeon, options, rulebook),
    ]
    return piece_pages(groups, f"{dungeon.name}: tokens", options)
