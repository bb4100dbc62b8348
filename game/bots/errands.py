"""What a party sets out to do next."""

from collections.abc import Sequence

from delvekit.game.belongings import items_of
from delvekit.game.board import INCH
from delvekit.game.bots.marching import Errand, ErrandKind, opener_of, way_for
from delvekit.game.exploring import is_locked, touch_fault
from delvekit.game.paths import NO_WAY, Search
from delvekit.game.squares import Square, set_of
from delvekit.game.state import Figure, Side, State
from delvekit.game.tempers import ANY_ERRAND, Temper
from delvekit.rules import effects as fx

_CRIPPLED = 2  # heroes left, and no cleric among them
_END_IT = 3  # times as much that a party wants the last tokens gone, when it is well ahead
_QUEST = 1000.0


def lead_of(state: State, party: Side) -> int:
    return state.score(party) - max(
        (state.score(p) for p in state.parties if p is not party and p.alive), default=-(10**9)
    )


def is_whole(party: Side) -> bool:
    return all(hero.health == hero.profile.wounds for hero in party.heroes)


def is_crippled(party: Side) -> bool:
    return len(party.standing) <= _CRIPPLED < len(party.heroes) and not any(
        hero.profile.heals for hero in party.standing
    )


def should_leave(state: State, party: Side, temper: Temper) -> bool:
    goal = state.setting.scenario.effect
    if not isinstance(goal, fx.MostGold):
        return False
    if any(hero.status == "outside" for hero in party.heroes):
        return True
    if len(state.parties) == 1:  # in solitaire, to leave is to lose
        return False
    if goal.ends == "first-out":
        return party.gold > 0 and lead_of(state, party) >= (1 if is_crippled(party) else temper.lead)
    alone = all(rival.finished for rival in state.parties if rival is not party)
    return (alone or is_crippled(party)) and lead_of(state, party) > 0


def wishes(
    state: State, party: Side, heroes: Sequence[Figure], temper: Temper
) -> dict[Square, tuple[ErrandKind, float]]:
    """Each square that is worth going to."""
    goal, wants = state.setting.scenario.effect, temper.wants
    found: dict[Square, tuple[ErrandKind, float]] = {}
    if not state.board.mainland >> heroes[0].square & 1:
        found |= dict.fromkeys(state.setting.portals, ("portal", 0.01))
        return found | dict.fromkeys(state.prizes, ("prize", _QUEST))
    arming = (
        isinstance(goal, fx.KillEvil) and sum(len(items_of(hero)) for hero in party.standing) < temper.goodies_for_evil
    )
    if isinstance(goal, fx.MostGold) or (arming and (state.tokens or state.containers)):
        if wants.prize and state.prizes and len(heroes) == len(party.standing) > _CRIPPLED:
            found |= dict.fromkeys(state.setting.portals, ("portal", wants.prize / len(state.setting.portals)))
        if wants.spot:
            fresh = (spot for spot in state.setting.spots if spot not in party.spots_used)
            found |= {
                spot: ("spot", wants.spot) for spot in fresh if not all(h.passed_over >> spot & 1 for h in heroes)
            }
        haste = _END_IT if lead_of(state, party) >= temper.lead else 1
        found |= dict.fromkeys(state.tokens, ("token", wants.token * haste)) | dict.fromkeys(
            state.piles, ("pile", wants.pile)
        )
        found |= dict.fromkeys(state.containers, ("container", wants.container)) if opener_of(heroes) else {}
        if not arming:
            return found
        lairs = set_of([*state.sites, *([state.evil.square] if state.evil else [])])
        if safe := {square: wish for square, wish in found.items() if not state.ground.view(square) & lairs}:
            return safe
    if isinstance(goal, fx.CarryOut) and not state.bearer:
        return dict.fromkeys([state.flag] if state.flag is not None else state.sites, ("flag", _QUEST))
    if isinstance(goal, fx.KillEvil):
        if state.evil:
            return {state.evil.square: ("rival", _QUEST)}
        return dict.fromkeys(state.sites, ("lair", _QUEST))
    rivals = [state.bearer] if state.bearer else [hero for p in state.parties if p is not party for hero in p.standing]
    return {rival.square: ("rival", _QUEST) for rival in rivals}


def still_stands(state: State, errand: Errand) -> bool:
    square = errand.squares[0]
    match errand.kind:
        case "container":
            return square in state.containers
        case "door":
            return any(door.squares == errand.squares and is_locked(state, door) for door in state.doors)
        case "token":
            return square in state.tokens
        case "pile":
            return square in state.piles
        case "flag":
            return state.flag == square or square in state.sites
        case "lair":
            return square in state.sites and not state.evil
    return False


def choose_errand(
    state: State, party: Side, heroes: Sequence[Figure], temper: Temper, shunned: Sequence[Square]
) -> Errand | None:
    wanted = wishes(state, party, heroes, temper)
    for square in shunned if len(wanted) > 1 else ():
        wanted.pop(square, None)
    if not wanted:
        return None
    if len(wanted) == 1:
        ((square, (kind, _)),) = wanted.items()
        return Errand(kind, (square,))
    most = max(worth for _, worth in wanted.values())
    search = Search(state.ground.steps(way_for(heroes)), [(opener_of(heroes) or heroes[0]).square])
    best, chosen, goals, limit = 0.0, None, set_of(wanted), NO_WAY
    while (found := search.nearest(goals, limit)) is not None:
        merit = wanted[found][1] / (search.cost[found] + ANY_ERRAND * INCH)
        if merit > best:
            best, chosen = merit, Errand(wanted[found][0], (found,))
        limit = int(most / best) - ANY_ERRAND * INCH  # nothing further off could be better
    return chosen


def toucher(state: State, heroes: Sequence[Figure], square: Square) -> Figure | None:
    """Not the cleric, if another will do: a special spot can kill."""
    near = state.ground.within(square, 1)
    able = [
        h for h in heroes if near >> h.square & 1 and not (h.acted or h.ran or h.hole or touch_fault(state, h, square))
    ]
    return min(able, key=lambda hero: hero.profile.heals, default=None)
