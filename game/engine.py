"""A game of DungeonCrawl. It offers a decision, takes a choice, and gives the events that followed."""

from collections.abc import Sequence

from delvekit.basics.errors import DelvekitError
from delvekit.game.choices import Choice, Decision
from delvekit.game.dice import Roller
from delvekit.game.events import Event
from delvekit.game.setting import Setting
from delvekit.game.state import State
from delvekit.game.turns import play, set_up
from delvekit.rules.parties.model import Party


class Game:
    def __init__(self, setting: Setting, parties: Sequence[Party], dice: Roller) -> None:
        self.state = State(setting, dice)
        self.decisions = 0
        set_up(self.state, parties)
        self._playing = play(self.state)
        self.decision: Decision | None = next(self._playing, None)  # none when the game is over

    @property
    def events(self) -> list[Event]:
        """All so far."""
        return self.state.events

    def take(self, choice: Choice) -> list[Event]:
        """Raises DelvekitError, and changes nothing, if the choice is not legal."""
        if fault := self.decision.fault(choice) if self.decision else "The game is over.":
            raise DelvekitError(fault)
        events = self.state.events
        before = len(events)
        self.decisions += 1
        try:
            self.decision = self._playing.send(choice)
        except StopIteration:
            self.decision = None
        return events[before:]
