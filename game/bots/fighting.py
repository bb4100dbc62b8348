"""Where to stand in a fight, and what to do there."""

from collections.abc import Iterator, Sequence

from delvekit.game import actions
from delvekit.game.belongings import item_with
from delvekit.game.board import INCH
from delvekit.game.bots.targets import Aims, best_attack, can_harm
from delvekit.game.choices import Action, Climb, Heal, Help, Move
from delvekit.game.hazards import rim
from delvekit.game.moving import allowance, barred, steps_of
from delvekit.game.paths import Search
from delvekit.game.profiles import Power
from delvekit.game.squares import EVERYWHERE, Square, Squares, each, set_of
from delvekit.game.state import Figure, State
from delvekit.game.wounds import turns_down
from delvekit.rules import effects as fx

_DETOUR = 8  # inches, beyond half as far again as the ruler says, that a figure will go round to reach a foe
_SOFT = 4  # the dv and wounds together of a hero whom critters go for first
_CAN_WAIT = 2  # turns that the fallen lie before a cleric will brave free attacks for them
_AT_RANGE = ("shot", "bolt", "blast", "gaze")


def nearest(state: State, square: Square, foes: Sequence[Figure]) -> Figure:
    inches = state.board.inches
    return foes[0] if len(foes) == 1 else min(foes, key=lambda foe: inches(square, foe.square))


def around(state: State, figures: Sequence[Figure]) -> Squares:
    near, beside = 0, state.ground.beside
    for figure in figures:
        near |= beside(figure.square)
    return near


def zones_of(state: State, foes: Sequence[Figure]) -> Squares:
    zones = 0
    for foe in foes:
        zones |= state.zone(foe)
    return zones


def approach(
    state: State,
    figure: Figure,
    goals: Squares,
    foes: Sequence[Figure],
    *,
    avoid: Squares = 0,
    near_only: bool = False,
    run: bool = False,
) -> Move | None:
    """Toward the nearest free goal, and never across `avoid`. Only the far off run, since a runner cannot strike."""
    walk = limit = allowance(figure)
    goals &= ~state.taken & (state.board.discs[figure.square, walk // INCH] if near_only else EVERYWHERE)
    if not goals:
        return None
    if figure.profile.through_walls:
        return _drift(state, figure, goals, foes)
    if not near_only:
        foe = nearest(state, figure.square, foes) if foes else figure
        limit = max(
            2 * walk if run else walk, int((1.5 * state.board.inches(figure.square, foe.square) + _DETOUR) * INCH)
        )
    search = Search(steps_of(state, figure), [figure.square], [*barred(state, figure), *each(avoid)])
    goal = search.nearest(goals, limit)
    if goal is None:
        return None
    runs = search.cost[goal] > (walk if run else 2 * walk) and not figure.acted
    path = [square for square in search.path_to(goal) if search.cost[square] <= (2 * walk if runs else walk)]
    while path and path[-1] in state.at:
        path.pop()
    if not path:
        return None
    facing = state.board.facing(path[-1], nearest(state, path[-1], foes).square if foes else goal)
    return Move(figure, tuple(path), facing, "run" if runs else "walk")


def _drift(state: State, ghost: Figure, goals: Squares, foes: Sequence[Figure]) -> Move | None:
    goal = min(each(goals), key=lambda square: state.board.inches(ghost.square, square))
    reach = state.board.discs[ghost.square, ghost.profile.move] & ~state.taken
    to = goal if reach >> goal & 1 else min(each(reach), key=lambda n: state.board.inches(n, goal), default=None)
    return None if to is None else Move(ghost, (to,), state.board.facing(to, nearest(state, to, foes).square))


def patient_of(healer: Figure, passed: Sequence[Figure] = ()) -> Figure | None:
    """The fallen first, and among them a cleric. A potion is kept for the fallen, when no cleric stands."""
    side, cleric = healer.side, healer.profile.heals
    if not cleric and (not item_with(healer, fx.Heals) or any(other.profile.heals for other in side.standing)):
        return None
    hurt = [
        other
        for other in side.heroes or side.standing
        if other.health < other.profile.wounds and (other.status == "down" or (cleric and other.status == "standing"))
        if other not in passed and not (other.hole and other.hole.water)
    ]
    return min(hurt, key=lambda one: (one.health, not one.profile.heals, one.fell_on)) if hurt else None


def _is_urgent(healer: Figure, patient: Figure) -> bool:
    return patient.status == "down" or (patient.health == 1 and (patient is healer or patient.profile.wounds > 2))


def fight_moves(
    state: State, figures: Sequence[Figure], foes: Sequence[Figure], *, cleric_fights: bool = True
) -> Iterator[Move]:
    """The front line moves first. One who stays turns to the nearest foe, but for a thief who waits to sneak."""
    contact = around(state, foes)
    for figure in sorted(figures, key=lambda one: (bool(one.profile.powers), one.profile.heals)):
        if figure.status != "standing":
            continue
        engaged = bool(contact >> figure.square & 1)
        move = None if figure.hole else _fight_move(state, figure, foes, contact, cleric_fights)
        if move:
            yield move
        elif engaged and not state.zone(figure) & state.foes_of(figure):
            yield Move(figure, (), state.board.facing(figure.square, nearest(state, figure.square, foes).square))
        elif not engaged and not figure.band and not figure.profile.power("backstab"):
            facing = state.board.facing(figure.square, nearest(state, figure.square, foes).square)
            yield from [Move(figure, (), facing)] if facing != figure.facing else []


def _fight_move(
    state: State, figure: Figure, foes: Sequence[Figure], contact: Squares, cleric_fights: bool
) -> Move | None:
    profile, engaged = figure.profile, contact >> figure.square & 1
    if profile.tax and profile.wounds - figure.health >= profile.tax.flees_after:
        return approach(state, figure, ~state.sight_of(foes[0].side) & state.board.mainland, foes, run=True)
    if not figure.band:
        if (patient := patient_of(figure)) and _is_urgent(figure, patient):
            if state.ground.within(patient.square, 1) >> figure.square & 1:
                return None
            if move := _to_the_patient(state, figure, patient, foes, contact):
                return move
        if move := _to_the_bearer(state, figure, foes):
            return move
    if engaged:
        return None
    prey = [foe for foe in foes if not foe.profile.immune or can_harm(figure, foe)]
    if power := _ranged_power(figure, prey):
        if actions.range_of(state, figure, power) & set_of([foe.square for foe in prey]):
            return None
        posts = 0
        for foe in prey:
            posts |= state.ground.within(foe.square, power.reach)
        return approach(state, figure, posts & ~contact, foes)
    if profile.attacks > 1 and any(power.kind in _AT_RANGE for power in profile.powers):
        sees = state.ground.within(figure.square, profile.powers[0].reach) & set_of([foe.square for foe in prey])
        if sees:  # it would rather close, but will not give up a spell to run
            return approach(state, figure, contact, foes, near_only=True)
    prey = [foe for foe in prey if profile.melee.harm not in foe.profile.immune]
    if not prey or (not figure.band and _hangs_back(state, figure, cleric_fights)):
        return None
    if figure.band and (soft := around(state, [foe for foe in prey if foe.profile.dv + foe.health <= _SOFT])):
        move = approach(state, figure, soft, foes, avoid=zones_of(state, foes) & ~soft, near_only=True)
        if move:
            return move
    return approach(state, figure, contact if len(prey) == len(foes) else around(state, prey), foes)


def _ranged_power(figure: Figure, prey: Sequence[Figure]) -> Power | None:
    """The attack that it would rather make from a distance. A critter with several blows wants to close."""
    profile = figure.profile
    if profile.melee.reach != 1:
        return profile.melee
    for power in reversed(profile.powers) if profile.attacks < 2 else ():
        banishes = power.kind == "banish" and any(foe.profile.undead for foe in prey)
        if banishes or (power.kind in _AT_RANGE and not power.goodie):
            return power
    return None


def _hangs_back(state: State, hero: Figure, cleric_fights: bool) -> bool:
    """The thief and the cleric leave the front to a fighter, as long as they can see a friend."""
    frail = hero.profile.power("backstab") or (hero.profile.heals and (hero.health < 2 or not cleric_fights))
    shielded = frail and any(friend.profile.twice == "melee" and not friend.hole for friend in hero.side.standing)
    return bool(shielded and (state.ground.view(hero.square) & hero.side.squares) ^ 1 << hero.square)


def _to_the_patient(
    state: State, healer: Figure, patient: Figure, foes: Sequence[Figure], contact: Squares
) -> Move | None:
    """By a way that earns no free attack. Only for one whose time is running out does a healer take any other."""
    bedside, fallen = state.ground.beside(patient.square), patient.status == "down"
    if not (zones := zones_of(state, foes)) >> healer.square & 1:
        for goals in (bedside & ~contact, bedside if fallen and healer.health > 1 else 0):
            if move := approach(state, healer, goals, foes, avoid=zones & ~goals, near_only=True):
                return move
    needed = fallen and turns_down(patient) >= _CAN_WAIT and healer.health > 1
    far_off = fallen and not contact & (bedside | 1 << healer.square)
    return approach(state, healer, bedside, foes, run=True) if needed or far_off else None


def _to_the_bearer(state: State, hero: Figure, foes: Sequence[Figure]) -> Move | None:
    """Any blow takes the flag, so whoever has no better attack goes for its bearer."""
    bearer = state.bearer
    if not bearer or bearer not in foes or hero.profile.forces_by_spell or hero.profile.power("shot"):
        return None
    beside = state.ground.beside(bearer.square)
    return None if beside >> hero.square & 1 else approach(state, hero, beside, [bearer], near_only=True)


def sneak(state: State, thief: Figure, foes: Sequence[Figure]) -> Move | None:
    """Behind a foe, without crossing any zone."""
    prey = [foe for foe in foes if can_harm(thief, foe)]
    if not prey or thief.hole or (zones := zones_of(state, foes)) >> thief.square & 1:
        return None
    backs = around(state, prey) & ~zones
    return None if backs >> thief.square & 1 else approach(state, thief, backs, prey, avoid=zones, near_only=True)


def fight_actions(
    state: State, figures: Sequence[Figure], foes: Sequence[Figure], *, thief_waits: bool = False
) -> Iterator[Action]:
    """The cleric declares first, to claim a patient. Then the mage does, and the rest go for what fire spares."""
    aims: Aims = {}
    for figure in sorted(figures, key=lambda one: (not one.profile.heals, not one.profile.forces_by_spell)):
        if figure.status != "standing" or figure.acted or figure.ran or figure.hole:
            continue
        threatened = state.ground.beside(figure.square) & state.foes_of(figure)
        if figure.member and (patient := patient_of(figure)) and _is_urgent(figure, patient):
            heal = Heal(figure, patient)
            if (patient.status == "down" or not threatened) and not actions.fault(state, heal):
                yield heal
                continue
        waits = thief_waits and not figure.moved and not threatened and figure.profile.power("backstab")
        if not waits and (threatened or figure.profile.powers or figure.profile.melee.reach != 1):
            yield from filter(None, [best_attack(state, figure, foes, aims)])


def rescues(state: State, figures: Sequence[Figure], toward: Search | None = None) -> Iterator[Action]:
    """Whoever is in a hole climbs out, with a hand if one is near, and on the side that leads on."""
    for figure in figures:
        if figure.hole and figure.status == "standing" and not figure.acted and not figure.ran:
            free = list(each(rim(state, figure.hole) & ~state.taken))
            helps = (Help(friend, figure) for friend in figures if friend is not figure)
            if free and (hand := next((one for one in helps if not actions.fault(state, one)), None)):
                yield hand
            if free:
                yield Climb(figure, min(free, key=toward.cost_to) if toward else free[0])
