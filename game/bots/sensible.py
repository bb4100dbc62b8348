"""The sensible bot: runs one party, and the critters of the next."""

from collections.abc import Iterator
from random import Random

from delvekit.game.bots import fighting
from delvekit.game.bots.hindering import hindrance
from delvekit.game.bots.leader import Leader
from delvekit.game.bots.sharing import use_of
from delvekit.game.choices import DONE, Choice, Decision, Give, Strike
from delvekit.game.state import State
from delvekit.game.tempers import Temper

_STEPS_OF_A_TURN = ("move", "late-move", "act", "sneak", "backstab")


class SensibleBot:
    def __init__(self, temper: Temper, seed: int | str) -> None:
        self._temper, self._random, self._leader = temper, Random(f"bot/{seed}"), Leader(temper)
        self._plans: dict[Decision, Iterator[Choice]] = {}
        self._turn = 0

    def choose(self, state: State, decision: Decision) -> Choice:
        """A step of many choices is planned lazily, so that each choice sees what the last one did."""
        if plan := self._plans.get(decision):
            return next(plan, DONE)
        if decision.question not in _STEPS_OF_A_TURN:
            return self._answer(state, decision)
        if self._turn != state.turn:
            self._plans, self._turn = {}, state.turn
        plan = _run_critters(state, decision) if decision.figures[0].band else self._leader.plan(state, decision)
        self._plans[decision] = plan
        return next(plan, DONE)

    def _answer(self, state: State, decision: Decision) -> Choice:
        if decision.question == "hinder":
            return hindrance(state, decision, self._temper)
        choices = [choice for choice in decision.choices() if choice is not DONE]
        if decision.question == "give":
            return max((choice for choice in choices if isinstance(choice, Give)), key=use_of)
        if decision.question == "strike-back":
            return min((one for one in choices if isinstance(one, Strike)), key=lambda one: one.targets[0].health)
        if decision.question == "free-attack":
            return choices[0] if self._leader.hates(state, decision.player, state.active) else DONE
        return self._random.choice(choices)


def _run_critters(state: State, decision: Decision) -> Iterator[Choice]:
    """They go for the party whose turn it is, and for any other hero who is at their throats."""
    critters, foes = list(decision.figures), state.active.standing
    if others := state.standing & ~state.critters.squares & ~state.active.squares:
        foes = foes + state.figures_on(others & fighting.around(state, critters))
    if foes and decision.question == "move":
        yield from fighting.fight_moves(state, critters, foes)
    elif foes:
        yield from fighting.rescues(state, critters)
        yield from fighting.fight_actions(state, critters, foes)
