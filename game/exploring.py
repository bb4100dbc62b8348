"""Doors, containers, special spots, portals and the vault's prize."""

from delvekit.game import belongings
from delvekit.game.choices import Playing
from delvekit.game.dice import Card
from delvekit.game.encounters import look_around
from delvekit.game.events import Opened, Task, Touched, TrapSprung, Tried
from delvekit.game.outcomes import befall, send
from delvekit.game.squares import Square, Squares
from delvekit.game.state import Figure, Lock, State
from delvekit.game.wounds import end_shield
from delvekit.rules import effects as fx
from delvekit.rules.parties.figures import CombatRoll
from delvekit.rules.rulebook import CardResult
from delvekit.rules.urts import urts_table

_LOCK_DIE = 6
_PRIZE_TIER: fx.Tier = "elite"


def is_locked(state: State, lock: Lock) -> bool:
    return (
        state.containers.get(lock.squares[0]) is lock
        if lock.door is None
        else bool(state.ground.closed >> lock.door & 1)
    )


def reach_of(state: State, lock: Lock, inches: int = 1) -> Squares:
    """Where a hero can stand to try it."""
    near = 0
    for square in lock.squares:
        near |= state.ground.within(square, inches)
    return near


def try_lock(state: State, hero: Figure, lock: Lock) -> Playing[None]:
    dice, picks, first_try = state.dice, hero.profile.picks, not lock.tried
    skill = best_way_in(hero)
    if not picks and hero.profile.forces_by_spell:
        end_shield(state, hero)
    lock.tried = True
    if first_try and dice.about("is it locked?").roll(_LOCK_DIE) <= state.play.unlocked_on:
        _open(state, hero, lock, unlocked=True)
        yield from look_around(state)
        return
    card = dice.about("red means a trap" if first_try else "the lock").card()
    if first_try and card.red and not (picks and _beats(state, hero, picks, card, lock, disarming=True)):
        # Critters come from behind a door. All else strikes on the hero's side of it.
        near, *_, far = sorted(lock.squares * 2, key=lambda square: not state.ground.view(hero.square) >> square & 1)
        state.emit(TrapSprung(hero.number, state.board.cells[near]))
        if lock.door is not None:
            _open(state, hero, lock)
        effects = belongings.rolled_effects(state, "traps")
        yield from befall(state, effects, hero, far if isinstance(effects[0], fx.Critters) else near)
    able = hero.status == "standing" and not hero.hole and not lock.opened
    if able and _beats(state, hero, skill, card, lock, disarming=False):
        _open(state, hero, lock)
        if lock.door is None:
            card = dice.about("what is inside").card()
            effects = _played(state, dice.look_up(card, state.rulebook.contents))
            yield from befall(state, effects, hero, lock.squares[0], card.rank)
    if lock.door is not None:
        yield from look_around(state)


def _played(state: State, result: CardResult) -> tuple[fx.Outcome, ...]:
    """A house rule changes only a card's words. Bots play the standard result, and people the words."""
    return () if result.house and state.plays_house_text else result.effects


def best_way_in(hero: Figure) -> CombatRoll:
    """A fighter in a thief's gauntlets may disarm with them, and still bash the lock."""
    picks, forces = hero.profile.picks, hero.profile.forces
    ways = [way for way in (picks, None if picks and hero.profile.forces_by_spell else forces) if way]
    return max(ways, key=lambda way: way.av + way.die / 2)


def _beats(state: State, hero: Figure, skill: CombatRoll, card: Card, lock: Lock, *, disarming: bool) -> bool:
    value = min(card.rank, state.play.court_value)
    difficulty = value + state.dice.about("the trap" if disarming else "the lock", plus=value).roll(_LOCK_DIE)
    total = skill.av + state.dice.about("try", hero, skill.av).roll(skill.die)
    opening: Task = "container" if lock.door is None else "door"
    state.emit(Tried(hero.number, "disarm" if disarming else opening, total > difficulty, total, difficulty))
    return total > difficulty


def _open(state: State, hero: Figure, lock: Lock, *, unlocked: bool = False) -> None:
    lock.opened = True
    state.unlock(lock)
    state.emit(Opened(hero.number, lock.name, tuple(state.board.cells[square] for square in lock.squares), unlocked))


def touch_fault(state: State, hero: Figure, square: Square) -> str:
    if square in state.prizes:
        room = state.board.space_at[state.board.cells[square]]
        inside = (
            state.board.space_at[state.board.cells[critter.square]] is room for critter in state.critters.standing
        )
        return "Critters still guard it." if any(inside) else ""
    if square in state.setting.spots:
        spent = square in hero.side.spots_used or hero.passed_over >> square & 1
        return "It will not answer this hero now." if spent or (square, state.turn) in state.touched else ""
    return "" if square in state.setting.portals else "There is nothing to touch."


def touch(state: State, hero: Figure, square: Square) -> Playing[None]:
    if square in state.prizes:
        state.prizes.remove(square)
        state.emit(Opened(hero.number, "vault's prize", (state.board.cells[square],), False))
        yield from belongings.reward(state, hero.side, _PRIZE_TIER)
    elif square in state.setting.spots:
        yield from _touch_spot(state, hero, square)
    else:
        _use_portal(state, hero, square)
    yield from look_around(state)


def _touch_spot(state: State, hero: Figure, square: Square) -> Playing[None]:
    card, shrine = state.dice.about(state.setting.spots[square]).card(), state.rulebook.shrine
    result = card.means((*shrine.numbers, *shrine.courts[card.suit]))
    state.touched.add((square, state.turn))
    state.emit(Touched(hero.number, state.setting.spots[square], str(card), result.text.replace("**", "")))
    if (effects := _played(state, result)) and isinstance(effects[0], fx.Nothing):
        hero.passed_over |= 1 << square
    else:
        hero.side.spots_used.add(square)
        yield from befall(state, effects, hero, square)


def _use_portal(state: State, hero: Figure, portal: Square) -> None:
    portals, entrances = state.setting.portals, state.board.entrances
    while not (row := state.dice.row(urts_table(len(portals)))).effects:
        pass
    state.emit(Touched(hero.number, "portal", row.roll, f"{row.text}."))
    match row.effects[0]:
        case fx.ToPortal(number):
            to = portals[number - 1]
        case fx.Teleport(distance):
            to = state.nearest_floor(*state.strayed(portal, distance))
        case fx.ToEntrance():
            to = entrances[state.dice.about("which entrance").pick(list(entrances))][0]
        case _:
            to = entrances[hero.side.entrance][0]
    if to != portal:
        send(state, state.near(portal, state.play.portal_radius, ("standing", "down")), to)
