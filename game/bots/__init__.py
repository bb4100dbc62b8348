"""Players that are programs. Each answers a `Decision` with a `Choice`, as a person would."""

from random import Random
from typing import Protocol

from delvekit.game.choices import Choice, Decision
from delvekit.game.state import State


class Player(Protocol):
    def choose(self, state: State, decision: Decision) -> Choice: ...


class RandomBot:
    def __init__(self, seed: int | str) -> None:
        self._random = Random(f"random bot/{seed}")

    def choose(self, state: State, decision: Decision) -> Choice:
        return self._random.choice(decision.choices())
