"""Each player's party file, advanced by the game that has ended."""

from delvekit.basics.errors import DelvekitError
from delvekit.game.companion.fates import events_of
from delvekit.game.state import Side
from delvekit.rules.parties.recording import Recorded, record_game
from delvekit.web.companion.store import SavedGame


def recorded(game: SavedGame, side: Side) -> Recorded:
    table = game.companion.table
    if not table.ended:
        raise DelvekitError("A party's file is handed out when the game ends.")
    return record_game(
        game.deal.parties[side.place],
        events_of(table, side, game.companion.parties[side.place]),
        dungeon=table.setting.dungeon.name,
        date=game.played.partition("T")[0],
        winner=table.side(table.ended.winner).name if table.ended.winner else None,
        gold=table.score(side),
        rulebook=table.rulebook,
    )
