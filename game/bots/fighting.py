"""Where to stand in a fight, and what to do there."""

from collections.abc import Iterator, Sequence

from delvekit.game import actions
from delvekit.game.belongings import item_with
from delvekit.game.bots.targets import Aims, best_attack, can_harm
from delvekit.game.choices import Action, Climb, Heal, Help, Move, Strike
from delvekit.game.hazards import rim
from delvekit.game.moving import allowance, barred, steps_of
from delvekit.game.paths import Search
from delvekit.game.squares import Square, Squares, each, set_of
from delvekit.game.state import Figure, State
from delvekit.rules import effects as fx

_PURSUIT = 3  # walks: no figure looks further for a way to its foe
_AT_RANGE = ("shot", "bolt", "blast", "gaze")


def nearest(state: State, square: Square, foes: Sequence[Figure]) -> Figure:
    inches = state.board.inches
    return foes[0] if len(foes) == 1 else min(foes, key=lambda foe: inches(square, foe.square))


def around(state: State, figures: Sequence[Figure]) -> Squares:
    near = 0
    for figure in figures:
        near |= state.ground.beside(figure.square)
    return near


def zones_of(state: State, foes: Sequence[Figure]) -> Squares:
    zones = 0
    for foe in foes:
        zones |= state.zone(foe)
    return zones


def stand(state: State, figure: Figure, foes: Sequence[Figure]) -> Move | None:
    """Stay, and turn to the nearest foe if it is behind."""
    foe = nearest(state, figure.square, foes)
    facing = state.board.facing(figure.square, foe.square)
    settled = facing == figure.facing or state.zone(figure) >> foe.square & 1
    return None if settled else Move(figure, (), facing)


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
    """Toward the nearest free goal, running if it is beyond a walk. `avoid` is never crossed."""
    goals &= ~state.taken
    if not goals:
        return None
    walk = allowance(figure)
    if figure.profile.through_walls:
        return _drift(state, figure, goals, foes)
    steps = steps_of(state, figure)
    search = Search(steps, [figure.square], barred(state, figure) + list(each(avoid)))
    goal = search.nearest(goals, walk if near_only else walk * _PURSUIT)
    if goal is None:
        return None
    runs = (
        search.cost[goal] > (walk if run else 2 * walk) and not figure.acted
    )  # a runner cannot strike a foe that closes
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


def patient_of(healer: Figure, taken: Sequence[Figure] = ()) -> Figure | None:
    """The fallen first, and among them a cleric. A potion is kept for the fallen, unless there is no cleric."""
    side = healer.side
    if not healer.profile.heals and not item_with(healer, fx.Heals):
        return None
    hurt = [
        other
        for other in side.heroes or side.standing
        if other.health < other.profile.wounds and other.status in ("standing", "down") and other not in taken
        if not (other.hole and other.hole.water)
    ]
    if hurt and not healer.profile.heals:
        hurt = (
            [] if any(other.profile.heals for other in side.standing) else [one for one in hurt if one.status == "down"]
        )
    return min(hurt, key=lambda one: (one.health, not one.profile.heals, one.fell_on), default=None)


def fight_moves(
    state: State, figures: Sequence[Figure], foes: Sequence[Figure], *, cleric_fights: bool = True
) -> Iterator[Move]:
    for figure in sorted(figures, key=lambda one: (bool(one.profile.powers), one.profile.heals)):
        if not (foes := [foe for foe in foes if foe.status == "standing"]):
            return
        if figure.status != "standing":
            continue
        move = None if figure.hole else _fight_move(state, figure, foes, cleric_fights)
        waits = (
            figure.side.entrance
            and figure.profile.power("backstab")
            and not around(state, [figure]) & state.foes_of(figure)
        )
        if move := move or (None if waits else stand(state, figure, foes)):
            yield move


def _fight_move(state: State, figure: Figure, foes: Sequence[Figure], cleric_fights: bool) -> Move | None:
    profile, ground, friends = figure.profile, state.ground, figure.side.standing
    if profile.tax and profile.wounds - figure.health >= profile.tax.flees_after:
        return approach(state, figure, ~state.sight_of(foes[0].side) & state.board.mainland, foes)
    engaged = ground.beside(figure.square) & set_of(foe.square for foe in foes)
    patient = patient_of(figure) if figure.side.entrance else None
    if patient and (patient.status == "down" or (not engaged and patient.health == 1 and patient.profile.wounds > 2)):
        bedside = ground.beside(patient.square)
        if bedside >> figure.square & 1 or patient is figure:
            return None
        safe = approach(state, figure, bedside & ~around(state, foes), foes, near_only=True)
        if move := safe or (approach(state, figure, bedside, foes) if patient.status == "down" else None):
            return move
    if engaged:
        return _to_the_flag(state, figure, foes)
    prey = [foe for foe in foes if can_harm(figure, foe)]
    if move := _to_the_flag(state, figure, foes):
        return move
    ranged = [p for p in profile.powers if (p.kind in _AT_RANGE and not p.goodie) or p.kind == "banish"]
    ranged = [p for p in ranged if p.kind != "banish" or any(foe.profile.undead for foe in prey)]
    if profile.melee.reach != 1:
        ranged = [profile.melee]
    if ranged and prey and (figure.side.entrance or profile.attacks < 2):
        power = ranged[-1]
        if actions.range_of(state, figure, power) & set_of(foe.square for foe in prey):
            return None
        posts = 0
        for foe in prey:
            posts |= ground.within(foe.square, power.reach)
        return approach(state, figure, posts & ~around(state, foes), foes)
    if not (prey := [foe for foe in prey if profile.melee.harm not in foe.profile.immune]):
        return None
    if figure.side.entrance and any(friend.profile.twice == "melee" and not friend.hole for friend in friends):
        frail = profile.power("backstab") or (profile.heals and (figure.health < 2 or not cleric_fights))
        if frail and ground.view(figure.square) & figure.side.squares ^ 1 << figure.square:
            return None
    weakest = [foe for foe in prey if foe.profile.dv + foe.health <= 5] if figure.band else []
    sneaking = (
        approach(
            state,
            figure,
            around(state, weakest),
            foes,
            avoid=zones_of(state, foes) & ~around(state, weakest),
            near_only=True,
        )
        if weakest and len(weakest) < len(prey)
        else None
    )
    return sneaking or approach(state, figure, around(state, prey), foes)


def _to_the_flag(state: State, hero: Figure, foes: Sequence[Figure]) -> Move | None:
    """Any blow takes the flag, so whoever can reach its bearer does."""
    bearer = state.bearer
    if not bearer or hero.band or bearer not in foes or state.ground.beside(hero.square) >> bearer.square & 1:
        return None
    if hero.profile.forces_by_spell or hero.profile.power("shot"):
        return None
    return approach(state, hero, state.ground.beside(bearer.square), [bearer], near_only=True)


def sneak(state: State, thief: Figure, foes: Sequence[Figure]) -> Move | None:
    """Behind a foe, without crossing any zone."""
    prey = [foe for foe in foes if foe.status == "standing" and can_harm(thief, foe)]
    zones = zones_of(state, state.figures_on(state.foes_of(thief) & state.board.blocks[thief.square, 21]))
    if not prey or thief.hole or zones >> thief.square & 1:
        return None
    backs = around(state, prey) & ~zones
    return None if backs >> thief.square & 1 else approach(state, thief, backs, prey, avoid=zones, near_only=True)


def fight_actions(
    state: State, figures: Sequence[Figure], foes: Sequence[Figure], *, thief_waits: bool = False
) -> Iterator[Action]:
    aims: Aims = {}
    for figure in sorted(figures, key=lambda one: (not one.profile.heals, not one.profile.forces_by_spell)):
        if figure.status != "standing" or figure.acted or figure.ran or figure.hole:
            continue
        patient = patient_of(figure)
        threatened = state.ground.beside(figure.square) & state.foes_of(figure)
        if patient and (
            patient.status == "down"
            or (patient.health == 1 and not threatened and (patient is figure or patient.profile.wounds > 2))
        ):
            if not actions.fault(state, heal := Heal(figure, patient)):
                yield heal
                continue
        if thief_waits and not figure.moved and not threatened and figure.profile.power("backstab"):
            continue
        if attack := best_attack(state, figure, [foe for foe in foes if foe.status == "standing"], aims):
            yield attack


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


def strike_back(choices: Sequence[Strike]) -> Strike:
    return min(choices, key=lambda strike: (strike.targets[0].health, strike.targets[0].profile.dv))
