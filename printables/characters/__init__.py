"""characters.pdf: a party sheet for each player."""

from collections.abc import Sequence
from itertools import zip_longest

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Setting
from delvekit.layouts.model import Dungeon
from delvekit.printables.characters.sheet import party_sheets
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import PartyStyle, Theme
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook


def teams(parties: Sequence[Party], players: int, theme: Theme) -> list[tuple[Party | None, PartyStyle]]:
    """Each player's party, if they brought one, and their colour."""
    if len(parties) > players:
        words = f" is given {len(parties)} files, and the dungeon is for {counted(players, 'player')}."
        raise DelvekitError(Setting("parties"), words, cause="conflict")
    return list(zip_longest(parties, theme.parties[:players]))


def character_pages(
    dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, parties: Sequence[Party] = ()
) -> list[Picture]:
    players = teams(parties, dungeon.settings.players, options.theme)
    return [page for party, style in players for page in party_sheets(party, style, options, rulebook)]
