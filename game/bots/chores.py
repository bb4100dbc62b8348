"""A party's actions when it is not fighting: healing, locks, loot, special spots and portals."""

from collections.abc import Iterator

from delvekit.game import actions
from delvekit.game.bots.errands import is_whole, toucher
from delvekit.game.bots.fighting import patient_of
from delvekit.game.bots.marching import AT_THE_DOOR, Errand, door_ahead, field_of
from delvekit.game.choices import Action, Heal, Loot, Touch, TryLock
from delvekit.game.exploring import is_locked, reach_of
from delvekit.game.squares import Square
from delvekit.game.state import Figure, Lock, Side, State
from delvekit.game.tempers import Temper

_THIEF_IS_COMING = 14  # inches


def chores(state: State, party: Side, errand: Errand | None, temper: Temper, *, stuck: bool) -> Iterator[Action]:
    def idle() -> list[Figure]:
        return [hero for hero in party.standing if not (hero.acted or hero.ran or hero.hole)]

    if any(hero.health < hero.profile.wounds and hero.status != "dead" for hero in party.heroes):
        treated: list[Figure] = []
        for healer in idle():
            passed = list(treated)
            while (patient := patient_of(healer, passed)) and actions.fault(state, Heal(healer, patient)):
                passed.append(patient)
            if patient:
                treated.append(patient)
                yield Heal(healer, patient)
    if not (heroes := idle()):
        return
    if errand and state.ground.closed:
        field = field_of(state, errand, party.standing)
        ahead = [door_ahead(state, field, hero.square, AT_THE_DOOR) for hero in heroes]
        ahead += [door for door in state.doors if door.squares == errand.squares] if errand.kind == "door" else []
        for door in dict.fromkeys(filter(None, ahead)):
            yield from _work_at(state, party, door, hurried=stuck or bool(state.bearer))
    near = 0
    for hero in idle():
        near |= state.ground.within(hero.square, 1)
    for square in [square for square in state.piles if near >> square & 1]:
        loots = (Loot(hero, square) for hero in idle())
        yield from [loot] if (loot := next((one for one in loots if not actions.fault(state, one)), None)) else []
    if not state.bearer:
        for lock in [lock for square, lock in state.containers.items() if near >> square & 1]:
            wanted = errand is not None and errand.squares == lock.squares
            if wanted or (errand and errand.kind not in ("flag", "exit")):
                yield from _work_at(
                    state, party, lock, hurried=stuck or (temper.shares_locks and not wanted and is_whole(party))
                )
    for square in _to_touch(state, party, errand):
        if near >> square & 1 and (hero_there := toucher(state, idle(), square)):
            yield Touch(hero_there, square)


def _work_at(state: State, party: Side, lock: Lock, *, hurried: bool) -> Iterator[TryLock]:
    """The thief goes first. The others wait for a thief who is near, unless the trap is dealt with."""
    bench = reach_of(state, lock)
    hands = [
        hero for hero in party.standing if bench >> hero.square & 1 and (hero.profile.picks or hero.profile.forces)
    ]
    thieves = [hero for hero in party.standing if hero.profile.picks and not hero.hole]
    coming = any(state.board.inches(thief.square, lock.squares[0]) <= _THIEF_IS_COMING for thief in thieves)
    for hero in sorted(hands, key=lambda hero: (not hero.profile.picks, hero.profile.forces_by_spell)):
        reckless = hurried and (not hero.profile.forces_by_spell or lock.door is not None)
        willing = hero.profile.picks or lock.tried or not coming or reckless
        if willing and is_locked(state, lock) and not actions.fault(state, attempt := TryLock(hero, lock)):
            yield attempt


def _to_touch(state: State, party: Side, errand: Errand | None) -> list[Square]:
    """A portal only when everyone who could come along is close enough."""
    squares = [*state.prizes, *(errand.squares if errand and errand.kind == "spot" else ())]
    for portal in state.setting.portals:
        shut_in = not state.board.mainland >> portal & 1
        if shut_in or (errand and errand.kind == "portal" and portal in errand.squares):
            room = ~state.board.mainland if shut_in else state.board.mainland
            gathered = not party.squares & room & ~state.ground.within(portal, state.play.portal_radius)
            loot_left = shut_in and any(state.ground.view(portal) >> prize & 1 for prize in state.prizes)
            squares += [portal] if party.squares & room and gathered and not loot_left else []
    return squares
