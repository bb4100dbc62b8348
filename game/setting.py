"""What the players agree on before a game. Many games can share one, and with it all that it has worked out."""

from collections.abc import Sequence
from dataclasses import replace

from delvekit.game.board import Board
from delvekit.game.ground import Steps, Way
from delvekit.game.profiles import Profile, critter_profile, hero_profile
from delvekit.game.squares import Memo, Square
from delvekit.layouts.model import Dungeon, MarkerKind
from delvekit.rules.critters import Critter
from delvekit.rules.parties.model import Member, Party
from delvekit.rules.rulebook import BEST_EXIT, Rulebook

PRIZE = "prize"  # the name of a vault's container, which has no lock
_ROUNDS = 100
_SQUARES_A_ROUND = 10  # a larger floor is given more rounds before time is called
_MOST_PROFILES = 20_000


class Setting:
    def __init__(
        self,
        dungeon: Dungeon,
        rulebook: Rulebook,
        parties: Sequence[Party] = (),
        exit_option: str = BEST_EXIT,
        *,
        hidden_flag: bool = False,
    ) -> None:
        """Seats that `parties` leave empty get a random standard party in each game."""
        self.dungeon, self.rulebook, self.parties = dungeon, rulebook, tuple(parties)
        self.exit_option, self.hidden_flag = exit_option, hidden_flag
        self.players, self.scenario = dungeon.settings.players, rulebook.scenarios[dungeon.settings.scenario]
        self.board = board = Board(dungeon.levels[0])
        self.last_round = _ROUNDS + len(board.cells) // _SQUARES_A_ROUND
        chests = [(board.square[marker.cells[0]], marker) for marker in board.level.markers_of("chest")]
        self.prizes = [square for square, marker in chests if marker.name == PRIZE]
        self.containers = {square: marker.name or "chest" for square, marker in chests if marker.name != PRIZE}
        self.spots = {board.square[m.cells[0]]: m.name or "special spot" for m in board.level.markers_of("special")}
        self.portals = [squares[0] for squares in board.numbered("portal").values()]
        self.has_tokens = any(board.mainland >> token & 1 for token in self.squares_of("encounter"))
        self.steps_at_the_start: dict[Way, Steps] = {}
        self._hero_profiles: dict[tuple[object, ...], Profile] = {}
        self.critter_profiles = Memo[tuple[Critter, bool], Profile](
            lambda key: critter_profile(key[0], rulebook, bow=key[1]), _MOST_PROFILES
        )

    def hero_profile(self, member: Member) -> Profile:
        """Names and charges change no figure, so heroes who differ only in those share a profile."""
        usable = frozenset(item.name for item in member.items if item.suits(member.hero_class))
        key = (member.hero_class, member.race, member.improvements, member.bought, usable)
        if key not in self._hero_profiles:
            if len(self._hero_profiles) >= _MOST_PROFILES:
                self._hero_profiles.clear()
            items = tuple(sorted(member.items, key=lambda item: item.name))
            self._hero_profiles[key] = hero_profile(replace(member, items=items), self.rulebook)
        return self._hero_profiles[key]

    def squares_of(self, kind: MarkerKind) -> list[Square]:
        return [self.board.square[marker.cells[0]] for marker in self.board.level.markers_of(kind)]
