"""The part of a turn in which figures act. Locks and the like are tried at once; blows are declared, then all land."""

from collections.abc import Sequence

from delvekit.game import actions, belongings, combat, exploring, hazards, wounds
from delvekit.game.choices import (
    DONE,
    Action,
    Blast,
    Choice,
    Climb,
    Decision,
    Done,
    Escape,
    Heal,
    Help,
    Loot,
    Playing,
    Question,
    Strike,
    Touch,
    TryLock,
    among,
)
from delvekit.game.encounters import look_around, transform
from delvekit.game.events import Healed, Helped
from delvekit.game.moving import move_figures
from delvekit.game.outcomes import send_home
from delvekit.game.state import Figure, Side, State
from delvekit.rules import effects as fx

Declared = list[Strike | Blast | Heal]


def critters_on(state: State, party: Side) -> list[Figure]:
    return [critter for band in state.bands if band.quarry is party for critter in band.figures]


def act(state: State) -> Playing[bool]:
    """Gives whether there was a fight."""
    party, declared = state.active, Declared()
    yield from _declare(state, "act", party, party.standing, declared)
    if critters := critters_on(state, party):
        yield from _declare(state, "act", state.previous(party), critters, declared)
    fight = bool(critters) or any(not isinstance(action, Heal) and action.power.die for action in declared)
    if fight and (thieves := [hero for hero in party.standing if waits(hero) and not hero.acted]):
        yield from move_figures(state, "sneak", party, thieves)
        yield from look_around(state)
        yield from _declare(state, "backstab", party, thieves, declared)
        if newcomers := [critter for critter in critters_on(state, party) if critter not in critters]:
            yield from _declare(state, "act", state.previous(party), newcomers, declared)
    if declared:
        yield from _strike_back(state, declared)
        yield from _resolve(state, declared)
    if any(hero.status == "down" for hero in party.heroes):
        yield from _revive(state)
    return fight


def waits(hero: Figure) -> bool:
    """A thief may hold back a move until everyone else has declared."""
    return not hero.moved and hero.profile.power("backstab") is not None


def _declare(
    state: State, question: Question, player: Side, figures: Sequence[Figure], declared: Declared
) -> Playing[None]:
    figures = list(figures)

    def fault(choice: Choice) -> str:
        if isinstance(choice, Done):
            return ""
        if not isinstance(choice, Action) or choice.figure not in figures:
            return "It is time for these figures to act."
        return actions.fault(state, choice)

    def choices() -> list[Choice]:
        return [DONE, *(action for figure in figures for action in actions.legal_actions(state, figure))]

    decision = Decision(question, player, figures, choices, fault)
    while figures and isinstance(action := (yield decision), Action):
        figure = action.figure
        figure.acted = figure.acted or not isinstance(action, Escape)
        match action:
            case Strike() | Blast():
                combat.begin(state, action)
                declared.append(action)
            case Heal(patient=patient):
                patient.acted = True
                declared.append(action)
            case TryLock(lock=lock):
                yield from exploring.try_lock(state, figure, lock)
            case Touch(square=square):
                yield from exploring.touch(state, figure, square)
            case Loot(square=square):
                yield from belongings.loot(state, figure, square)
            case Climb(to=to):
                hazards.climb(state, figure, to)
            case Help(friend=friend):
                friend.helpers += 1
                state.emit(Helped(figure.number, friend.number))
            case Escape():
                escape(state, figure)
                yield from look_around(state)


def escape(state: State, hero: Figure) -> None:
    key = belongings.item_with(hero, fx.SendHome)
    assert key
    belongings.spend_charge(state, hero, key.goodie.name)
    send_home(state, hero.side)


def _in_reach(state: State, action: Strike | Blast | Heal) -> bool:
    """A trap or a portal may have come between declaring an action and rolling it."""
    if action.figure.status != "standing" or action.figure.hole:
        return False
    if isinstance(action, Heal):
        near = state.ground.within(action.figure.square, 1)
        return action.patient.status in ("standing", "down") and bool(near >> action.patient.square & 1)
    reached = actions.range_of(state, action.figure, action.power)
    if isinstance(action, Blast):
        return bool(reached >> action.centre & 1) and (action.power.kind != "grenade" or action.centre in state.at)
    return all(target.status == "standing" and reached >> target.square & 1 for target in action.targets)


def _strike_back(state: State, declared: Declared) -> Playing[None]:
    """Those whose turn it is not get one blow, at someone in their zone who attacks them hand to hand."""
    attackers: dict[Figure, list[Figure]] = {}
    for action in declared:
        if isinstance(action, Strike) and action.power.kind == "melee" and _in_reach(state, action):
            for target in dict.fromkeys(action.targets):
                own_turn = (target.band.quarry if target.band else target.side) is state.active
                if not own_turn and not target.hole and state.zone(target) >> action.figure.square & 1:
                    attackers.setdefault(target, []).append(action.figure)
    for figure, foes in attackers.items():
        player = state.previous(figure.band.quarry or state.active) if figure.band else figure.side
        blows = [Strike(figure, figure.profile.melee, (foe,)) for foe in foes]
        if isinstance(choice := (yield among("strike-back", player, [figure], [DONE, *blows])), Strike):
            declared.append(choice)


def _rolling_order(state: State, action: Strike | Blast | Heal, casters: set[Figure]) -> tuple[bool, bool]:
    """Critters roll first. Blows at a mage who holds a shield come before even that, as it fails if the mage does."""
    targets: Sequence[Figure] = action.targets if isinstance(action, Strike) else ()
    if casters and isinstance(action, Blast):
        targets = state.figures_on(combat.covered(state, action.centre, action.power.side))
    return casters.isdisjoint(targets), not action.figure.band


def _resolve(state: State, declared: Declared) -> Playing[None]:
    casters = {figure.shielded_by for figure in state.at.values() if figure.shielded_by}
    valid = [action for action in declared if _in_reach(state, action)]
    valid.sort(key=lambda action: _rolling_order(state, action, casters))
    caught = []
    for action in valid:
        if isinstance(action, Strike):
            caught += [(action, target) for target in combat.strike(state, action)]
        elif isinstance(action, Blast):
            combat.blast(state, action)
    hurt = set(state.hurt)
    yield from land_blows(state, caught)
    for action in valid:
        if isinstance(action, Heal):
            heal_after_blows(state, action.figure, action.patient, hurt)


def land_blows(state: State, caught: Sequence[tuple[Strike, Figure]]) -> Playing[None]:
    """The beaten fall. Then a tongue or Hocus Pocus takes effect on those that it `caught`."""
    yield from wounds.settle(state)
    for action, target in caught:
        if target.status == "standing" and isinstance(action.power.rule, fx.Transform):
            transform(state, target, action.power.rule)
        elif target.status == "standing" and isinstance(action.power.rule, fx.Tongue):
            combat.drag(state, action.figure, action.power.rule, target)


def heal_after_blows(state: State, healer: Figure, patient: Figure, hurt: set[Figure]) -> None:
    if healer in hurt or patient in hurt:
        state.emit(Healed(healer.number, patient.number, "spoiled", max(0, patient.health)))
    elif patient.status != "dead" and patient.health < patient.profile.wounds:
        wounds.heal(state, healer, patient)


def _revive(state: State) -> Playing[None]:
    for healer in state.active.standing:
        offers = actions.may_revive(state, healer)
        if offers and isinstance(choice := (yield among("revive", state.active, [healer], [DONE, *offers])), Heal):
            healer.acted = True
            wounds.heal(state, healer, choice.patient)
