"""Getting a party to where it wants to go, together, through doors and over pits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from delvekit.game.board import INCH, ON_FOOT
from delvekit.game.bots.fighting import approach
from delvekit.game.choices import Move
from delvekit.game.exploring import reach_of
from delvekit.game.ground import Way
from delvekit.game.hazards import jumps_from
from delvekit.game.moving import allowance, barred, bars, move_fault
from delvekit.game.paths import NO_WAY, Search
from delvekit.game.squares import Square, Squares, set_of
from delvekit.game.state import Figure, Lock, State
from delvekit.game.tempers import DOOR

# In inches of walking.
_PLAN = Way(ON_FOOT, door=DOOR, pit=10, water=16)
_PLAN_WITHOUT_A_KEY = _PLAN._replace(door=0)
_ROOM_TO_WORK = 2  # that the rest leave round a lock
AT_THE_DOOR = 3
ALONE = 1000  # the spread of one who waits for nobody

ErrandKind = Literal[
    "container", "door", "token", "spot", "pile", "prize", "portal", "flag", "lair", "rival", "exit", "patient"
]


@dataclass(slots=True)
class Errand:
    kind: ErrandKind
    squares: tuple[Square, ...]
    field: Search | None = None  # from the squares outwards
    chosen_on: int = 0  # a turn of the game
    changes: int = -1  # of the ground, when the field was begun


def way_for(heroes: Sequence[Figure]) -> Way:
    return _PLAN if any(hero.profile.picks or hero.profile.forces for hero in heroes) else _PLAN_WITHOUT_A_KEY


def field_of(state: State, errand: Errand, heroes: Sequence[Figure]) -> Search:
    if not errand.field or errand.changes != state.ground.changes:
        errand.field, errand.changes = Search(state.ground.steps(way_for(heroes)), errand.squares), state.ground.changes
    return errand.field


def opener_of(heroes: Sequence[Figure]) -> Figure | None:
    """The thief first, since only a thief disarms a trap."""
    able = [hero for hero in heroes if (hero.profile.picks or hero.profile.forces) and not hero.hole]
    return max(able, key=lambda hero: (hero.profile.picks or (0, 0), hero.profile.forces or (0, 0)), default=None)


def door_ahead(state: State, field: Search, square: Square, inches: int) -> Lock | None:
    """The first closed door on the way, if it is so near."""
    steps, floor = state.board.door_between, field.cost_to(square) - (inches + DOOR) * INCH
    while (onward := field.back.get(square)) is not None and field.cost[square] >= floor:
        if doors := steps.get((square, onward), 0) & state.ground.closed:
            return state.doors[doors.bit_length() - 1]
        square = onward
    return None


def watched(state: State) -> Squares:
    """Where a token or a lair would be seen."""
    seen = 0
    for square in (*state.tokens, *(state.sites if state.setting.scenario.candidates == "lair" else ())):
        seen |= state.ground.view(square)
    return seen


def march(
    state: State,
    heroes: Sequence[Figure],
    movers: Sequence[Figure],
    errand: Errand,
    spread: int,
    *,
    hurry: bool = False,
) -> Iterator[Move]:
    """`spread` is how far, in inches, anyone may get ahead of the last. Nobody runs into danger but in a hurry."""
    field = field_of(state, errand, heroes)
    if not (
        heroes := sorted((h for h in heroes if field.cost_to(h.square) < NO_WAY), key=lambda h: field.cost[h.square])
    ):
        return
    danger = 0 if hurry else watched(state)
    pace = 1 if danger & heroes[0].side.squares else 2
    rear = max([field.cost[hero.square] - (0 if hero.hole else pace * allowance(hero)) for hero in heroes])
    hold = rear - spread * INCH
    fighters = [hero for hero in heroes if hero.profile.twice == "melee" and not hero.hole] if spread < ALONE else []
    lock = door_ahead(state, field, heroes[0].square, 2 * heroes[0].profile.move)
    if errand.kind == "door":
        lock = next(door for door in state.doors if door.squares == errand.squares)
    elif not lock and errand.kind == "container":
        lock = state.containers.get(errand.squares[0])
    bench, workers = 0, list[Figure]()
    if lock and (opener := opener_of(heroes)):
        bench = reach_of(state, lock)
        workers = [opener, *(h for h in heroes if h is not opener and h.profile.twice == "melee")][:2]
        heroes = [*workers, *(hero for hero in heroes if hero not in workers)]
    elif errand.kind in ("spot", "pile", "prize", "portal", "patient"):
        bench, workers = state.ground.within(errand.squares[0], 1), list(heroes)
    elif errand.kind == "exit" and state.bearer and state.bearer not in movers:
        bench = set_of(errand.squares)  # which is left free for the bearer
    for hero in heroes:
        if hero.status != "standing" or hero.hole or hero.moved or hero not in movers:
            continue
        works = hero in workers
        guards = works and lock and lock.door is not None and hero.profile.twice == "melee"
        move = (
            approach(state, hero, set_of(lock.squares), (), near_only=True)
            if lock and guards and hero.square not in lock.squares
            else None
        )
        if works and not move:
            if bench >> hero.square & 1:
                continue
            move = approach(state, hero, bench, (), near_only=True)
        stop = hold if works or not lock or lock.door is not None else max(hold, _ROOM_TO_WORK * INCH)
        if danger and fighters and not works and hero not in fighters:  # nobody walks into danger ahead of a fighter
            lead = fighters[0]
            to_come = pace * allowance(lead) if lead in movers and not lead.moved and lead not in workers else 0
            stop = max(stop, field.cost[lead.square] - to_come + INCH)
        if move := move or _follow(state, hero, field, stop, danger, 0 if works else bench):
            yield move


def _follow(state: State, hero: Figure, field: Search, stop: int, danger: Squares, keep_off: Squares) -> Move | None:
    """Down the field, as far as the move, the doors and the company allow."""
    steps, cost, back, at = state.ground.steps(hero.profile.way), field.cost, field.back, state.at
    walk = allowance(hero)
    limit = walk if hero.acted else 2 * walk
    square, spent, path, spending = hero.square, 0, list[Square](), [0]
    while cost[square] > stop and (onward := back.get(square)) is not None:
        step = steps[square].get(onward)
        if step is None:
            if onward in state.ground.holes and spent <= walk and not hero.acted and (not path or square not in at):
                return _cross(state, hero, tuple(path), square, onward, field)
            break
        if danger >> onward & 1:
            limit = max(walk, spent) if spent <= walk else spent
        if spent + step > limit:
            break
        if onward in at and bars(state, at[onward], hero):
            return _detour(state, hero, field, stop, keep_off, walk if hero.acted or danger else 2 * walk)
        square, spent = onward, spent + step
        path.append(square)
        spending.append(spent)
    # Where the last square is taken, one beside it will do.
    while path and (path[-1] in at or keep_off >> path[-1] & 1):
        path.pop()
        spending.pop()
        last = path[-1] if path else hero.square
        best = cost[last]
        for other, step in steps[last].items():
            if cost[other] < best and other not in at and spending[-1] + step <= limit and not keep_off >> other & 1:
                best, aside, spent = cost[other], other, spending[-1] + step
        if best < cost[last]:
            path.append(aside)
            spending.append(spent)
    if not path:
        return None
    facing = state.board.facing(path[-1], back[path[-1]]) if path[-1] in back else hero.facing
    return Move(hero, tuple(path), facing, "run" if spending[-1] > walk else "walk")


def _detour(state: State, hero: Figure, field: Search, stop: int, keep_off: Squares, limit: int) -> Move | None:
    search = Search(state.ground.steps(hero.profile.way), [hero.square], barred(state, hero))
    free = [n for n in search.spread(limit) if n == hero.square or not (n in state.at or keep_off >> n & 1)]
    to = min(free, key=lambda square: max(stop, field.cost[square]))
    facing = state.board.facing(to, field.back.get(to, to))
    pace: Literal["run", "walk"] = "run" if search.cost[to] > allowance(hero) else "walk"
    return Move(hero, search.path_to(to), facing, pace) if to != hero.square else None


def _cross(
    state: State, hero: Figure, path: tuple[Square, ...], edge: Square, gap: Square, field: Search
) -> Move | None:
    """Jump if there is somewhere to land, since a miss ends where climbing in would."""
    facing = state.board.facing(edge, gap)
    landings = [to for to in jumps_from(state, edge) if field.cost[to] < field.cost[gap] and to != hero.square]
    moves = [Move(hero, path, facing, "run", jump_to=to) for to in landings]
    moves += [Move(hero, path, facing, "run", climb_to=gap), Move(hero, path, facing)]
    return next((move for move in moves if not move_fault(state, move)), None)
