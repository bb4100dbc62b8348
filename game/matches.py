"""One whole game between bots, from a seed."""

from collections.abc import Mapping, Sequence
from random import Random

from delvekit.game.bots import Player
from delvekit.game.bots.sensible import SensibleBot
from delvekit.game.dice import Roller
from delvekit.game.engine import Game
from delvekit.game.setting import Setting
from delvekit.game.tempers import assumptions
from delvekit.rules.parties.random_party import random_party


def new_game(setting: Setting, seed: int | str) -> Game:
    """The host's own parties sit in random places, and random standard parties fill the rest."""
    extra = [random_party(f"{seed}/{n}", setting.rulebook) for n in range(setting.players - len(setting.parties))]
    parties = [*setting.parties, *extra]
    Random(f"seats/{seed}").shuffle(parties)
    return Game(setting, parties, Roller(seed))


def deal_tempers(game: Game, seed: int | str, names: Sequence[str] = ()) -> dict[int, str]:
    """A temper for each party, by its entrance."""
    random = Random(f"tempers/{seed}")
    return {party.entrance: random.choice(names or list(assumptions().tempers)) for party in game.state.parties}


def play_out(game: Game, players: Mapping[int, Player]) -> Game:
    """`players` go by their party's entrance."""
    state = game.state
    while decision := game.decision:
        game.take(players[decision.player.entrance].choose(state, decision))
    return game


def bots_for(tempers: Mapping[int, str], seed: int | str) -> dict[int, Player]:
    return {number: SensibleBot(assumptions().tempers[name], f"{seed}/{number}") for number, name in tempers.items()}
