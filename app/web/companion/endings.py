"""Each player's party file, advanced by the game that has ended."""

from collections.abc import Iterator

from delvekit.basics.errors import DelvekitError
from delvekit.game.companion.fates import events_of
from delvekit.game.state import Side
from delvekit.rules.parties.recording import Recorded, record_game
from delvekit.web.companion.store import SavedGame


def left_behind(game: SavedGame, side: Side) -> Iterator[str]:
    """A party file has no place for what a special spot changed."""
    before = {member.name: member.improvements for member in game.companion.parties[side.place].living}
    for hero in side.heroes:
        name = game.companion.table.own_names[hero]
        if hero.member and hero.status != "dead" and (hero.pace or hero.member.improvements != before[name]):
            yield f"What a special spot did to {name} ends with this game."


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
