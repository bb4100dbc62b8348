"""What the players agree on before a game. Many games can share one, and with it all that it has worked out."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from delvekit.game.board import Board
from delvekit.game.ground import Steps, Way
from delvekit.game.orientation import UPRIGHT, Orientation
from delvekit.game.profiles import Profile, critter_profile, hero_profile
from delvekit.game.squares import Memo, Square
from delvekit.layouts.model import Dungeon, Marker, MarkerKind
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
        self._hero_profiles: dict[tuple[object, ...], Profile] = {}
        self.critter_profiles = Memo[tuple[Critter, bool], Profile](
            lambda key: critter_profile(key[0], rulebook, bow=key[1]), _MOST_PROFILES
        )
        self._turned = {UPRIGHT: self}
        self._lay_out(Board(dungeon.levels[0]))

    def turned(self, orientation: Orientation) -> "Setting":
        """The same game, with ties broken another way."""
        if orientation not in self._turned:
            self._turned[orientation] = other = copy(self)
            other._lay_out(Board(self.board.level, orientation, self._turned[UPRIGHT].board))
        return self._turned[orientation]

    def _lay_out(self, board: Board) -> None:
        self.board = board
        self.last_round = _ROUNDS + len(board.cells) // _SQUARES_A_ROUND
        chests = self._markers("chest")
        self.containers = dict(sorted((square, m.name or "chest") for square, m in chests if m.name != PRIZE))
        # These two stay in the file's order, by which a companion's saved game counts them.
        self.prizes = [square for square, marker in chests if marker.name == PRIZE]
        self.spots = {square: marker.name or "special spot" for square, marker in self._markers("special")}
        self.portals = [squares[0] for squares in board.numbered("portal").values()]
        self.has_tokens = any(board.mainland >> token & 1 for token in self.squares_of("encounter"))
        self.steps_at_the_start: dict[Way, Steps] = {}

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
        return sorted(square for square, _ in self._markers(kind))

    def _markers(self, kind: MarkerKind) -> list[tuple[Square, Marker]]:
        return [(self.board.square[marker.cells[0]], marker) for marker in self.board.level.markers_of(kind)]
