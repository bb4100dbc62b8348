"""Actions: which are legal. `fault` is the one judge, and `legal_actions` offers whatever it allows."""

import math
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from delvekit.game import exploring, hazards
from delvekit.game.belongings import item_with, items_of
from delvekit.game.choices import Action, Blast, Climb, Escape, Heal, Help, Loot, Strike, Touch, TryLock
from delvekit.game.combat import covered
from delvekit.game.profiles import Power
from delvekit.game.squares import Square, Squares, each
from delvekit.game.state import Figure, State
from delvekit.game.wounds import turns_down
from delvekit.rules import effects as fx

_MOST_SPLIT = 4  # more attacks than this are offered at one target each, or the list would run to thousands


def attacks_of(figure: Figure, power: Power) -> int:
    if power.kind not in ("melee", "shot"):
        return 1
    count = figure.profile.attacks if power.kind == "melee" else 1
    count *= 2 if figure.profile.twice == power.kind and not figure.moved else 1
    return count * 2 if figure.quickened else count


def range_of(state: State, figure: Figure, power: Power) -> Squares:
    """The squares that a power reaches."""
    if power.kind == "melee" and power.reach == 1:
        return state.zone(figure)
    reached = state.ground.within(figure.square, power.reach)
    if power.nearest:  # an arrow needs more than its least range, and a fireball just that
        reached &= ~state.board.discs[figure.square, power.nearest if power.kind == "shot" else power.nearest - 0.01]
    return reached


def fault(state: State, action: Action) -> str:
    figure = action.figure
    if figure.status != "standing":
        return f"{figure.name} is in no state to act."
    if isinstance(action, Escape):
        return "" if not figure.band and item_with(figure, fx.SendHome) else f"{figure.name} has no key to use."
    if figure.acted or figure.ran:
        return f"{figure.name} has no action left."
    if isinstance(action, Climb):
        free = hazards.rim(state, figure.hole) & ~state.taken if figure.hole else 0
        return "" if action.to in each(free) else "There is no climbing out there."
    if figure.hole:
        return f"{figure.name} must climb out first."
    if isinstance(action, Strike | Blast):
        return _power_fault(state, action)
    near = state.ground.within(figure.square, 1)
    if isinstance(action, Heal):
        return heal_fault(figure, action.patient) if near >> action.patient.square & 1 else "That is too far off."
    if isinstance(action, Help):
        friend = action.friend
        waiting = friend.side is figure.side and friend.status == "standing" and not friend.acted and not friend.helpers
        return "" if waiting and friend.hole and near & friend.hole.squares else "Nobody there needs a hand."
    if figure.band:
        return "Critters leave that alone."
    if isinstance(action, TryLock):
        return _lock_fault(state, action)
    if action.square < 0 or not near >> action.square & 1:
        return "That is too far off."
    if isinstance(action, Touch):
        return exploring.touch_fault(state, figure, action.square)
    return "" if can_loot(state, action.square) else "There is nothing to loot yet."


def can_loot(state: State, square: Square) -> bool:
    """From the turn after the fall."""
    if square in state.piles:
        return state.piled_on[square] != state.turn
    body = state.at.get(square)
    return bool(body and body.status == "down" and items_of(body) and body.wounded_on != state.turn)


def opens_locks(hero: Figure) -> bool:
    profile = hero.profile
    return bool(profile.picks or (profile.forces and not (profile.forces_by_spell and (hero.quickened or hero.flew))))


def _lock_fault(state: State, action: TryLock) -> str:
    hero, profile = action.figure, action.figure.profile
    if not opens_locks(hero):
        return f"{hero.name} cannot open locks."
    if not exploring.is_locked(state, action.lock):
        return "It is open already."
    return (
        "" if exploring.reach_of(state, action.lock, profile.lock_reach) >> hero.square & 1 else "That is too far off."
    )


def heal_fault(healer: Figure, patient: Figure) -> str:
    if not healer.profile.heals and not item_with(healer, fx.Heals):
        return f"{healer.name} cannot heal."
    if patient.side is not healer.side or patient.status not in ("standing", "down"):
        return f"{patient.name} is not theirs to heal."
    if patient.health >= patient.profile.wounds or (patient.hole and patient.hole.water):
        return f"{patient.name} cannot be healed."
    busy = patient.status == "standing" and (patient.acted or patient.ran)
    return f"{patient.name} has done something else this turn." if busy else ""


def _power_fault(state: State, action: Strike | Blast) -> str:
    figure, power = action.figure, action.power
    if power is not figure.profile.melee and power not in figure.profile.powers:
        return f"{figure.name} has no such power."
    if figure.flew or (power.spell and figure.quickened):
        return f"{figure.name} cannot do that while flying or quickened."
    if isinstance(action, Blast) != bool(power.side):
        return "A blast is aimed at a square, and all else at figures."
    reached = range_of(state, figure, power)
    if isinstance(action, Blast):
        if action.centre < 0 or not reached >> action.centre & 1:
            return "That is out of range or out of sight."
        aimed = 1 << action.centre if power.kind == "grenade" else covered(state, action.centre, power.side)
        return "" if aimed & state.foes_of(figure) else "No foe is there."
    targets = action.targets
    if power.kind == "banish":
        undead = any(foe.profile.undead for foe in state.figures_on(reached & state.foes_of(figure)))
        return "" if undead and not targets else "Banishing takes all the undead in sight, and needs some."
    if not 1 <= len(targets) <= attacks_of(figure, power):
        return f"{figure.name} does not have that many attacks."
    for target in targets:
        if target.status != "standing" or not reached >> target.square & 1:
            return f"{target.name} is out of reach."
        if reason := target_fault(state, figure, power, target):
            return reason
    if power.kind == "shot" and any(
        _arc(state, figure, *pair) > state.play.archery.arc for pair in combinations(targets, 2)
    ):
        return "The targets are too far apart."
    return ""


def target_fault(state: State, figure: Figure, power: Power, target: Figure) -> str:
    if power.kind in ("shield", "quicken"):
        return ""
    if target.side is figure.side:
        return f"{target.name} is a friend."
    if figure.unaware_of is target and state.zone(figure) & state.foes_of(figure) & ~(1 << target.square):
        return f"{figure.name} has not noticed {target.name}."
    if power.kind == "backstab" and state.zone(target) & (figure.left | 1 << figure.square):
        return f"{target.name} has seen that coming."
    if power.kind == "transform" and (not target.band or target is state.evil):
        return "That works only on common critters."
    if power.kind == "gaze":
        seen = each(state.ground.view(figure.square) & state.foes_of(figure))
        nearest = min((state.board.inches(figure.square, square) for square in seen), default=math.inf)
        if state.board.inches(figure.square, target.square) > nearest:
            return "A gaze falls on the nearest foe."
    return ""


def _arc(state: State, archer: Figure, first: Figure, second: Figure) -> float:
    (x, y), (ax, ay), (bx, by) = (state.board.cells[figure.square] for figure in (archer, first, second))
    turn = math.atan2(ay - y, ax - x) - math.atan2(by - y, bx - x)
    return round(abs(math.degrees(math.remainder(turn, math.tau))), 6)


def may_revive(state: State, healer: Figure) -> list[Heal]:
    """One who kept an action back may revive a friend who has only now fallen."""
    fallen = [hero for hero in healer.side.heroes if hero.status == "down" and not turns_down(hero)]
    return [heal for hero in fallen if not fault(state, heal := Heal(healer, hero))]


def legal_actions(state: State, figure: Figure) -> list[Action]:
    return [action for action in _candidates(state, figure) if not fault(state, action)]


def _candidates(state: State, figure: Figure) -> Iterator[Action]:
    if figure.status != "standing":
        return
    yield Escape(figure)
    if figure.hole:
        yield from (Climb(figure, square) for square in each(hazards.rim(state, figure.hole)))
    for square in each(state.ground.within(figure.square, 1)):
        yield from (Touch(figure, square), Loot(figure, square))
        yield from [Heal(figure, state.at[square])] if square in state.at else []
    yield from (TryLock(figure, lock) for lock in (*state.containers.values(), *state.doors))
    yield from (Help(figure, friend) for friend in figure.side.standing if friend.hole)
    for power in (figure.profile.melee, *figure.profile.powers):
        reached = range_of(state, figure, power)
        if power.side:
            yield from (Blast(figure, power, square) for square in each(reached))
        elif power.kind == "banish":
            yield Strike(figure, power)
        else:
            for count in range(1, attacks_of(figure, power) + 1):
                targets = state.figures_on(reached)
                splits = combinations_with_replacement(targets, count)
                aims = splits if count <= _MOST_SPLIT else ((target,) * count for target in targets)
                yield from (Strike(figure, power, aim) for aim in aims)
