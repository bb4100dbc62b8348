"""Moves: which are legal, and making one, with the free attacks that it earns."""

from collections.abc import Iterator, Sequence
from typing import Literal

from delvekit.game import flag, hazards
from delvekit.game.board import FLYING, INCH
from delvekit.game.choices import DONE, Choice, Decision, Done, Move, Playing, Question, Strike, among
from delvekit.game.combat import blow
from delvekit.game.events import Left, Moved, Placed
from delvekit.game.ground import Steps, Way
from delvekit.game.paths import Search
from delvekit.game.squares import Square, Squares, each
from delvekit.game.state import Figure, GameOver, Side, State
from delvekit.game.wounds import settle

_WINGS = Way(FLYING)
Pace = Literal["walk", "run", "fly"]


def allowance(figure: Figure, pace: Pace = "walk") -> int:
    """In half inches."""
    walk = figure.profile.move * INCH * (2 if figure.quickened else 1)
    return 2 * walk if pace == "run" else walk


def steps_of(state: State, figure: Figure, pace: Pace = "walk") -> Steps:
    return state.ground.steps(_WINGS if pace == "fly" else figure.profile.way)


def bars(state: State, other: Figure, figure: Figure) -> bool:
    """Whether one figure is in the way of another."""
    if other.status != "standing" or other is figure:
        return False
    return other.side is not figure.side or bool(state.ground.beside(other.square) & state.foes_of(figure))


def barred(state: State, figure: Figure) -> list[Square]:
    """Foes, and friends who are fighting hand to hand."""
    foes = state.foes_of(figure)
    beside = state.ground.beside
    fighting = [other.square for other in figure.side.standing if other is not figure and beside(other.square) & foes]
    return [*each(foes), *fighting]


def move_fault(state: State, move: Move) -> str:
    figure, path, pace = move.figure, move.path, move.pace
    if figure.moved or figure.status != "standing":
        return f"{figure.name} cannot move again."
    crossing = move.jump_to is not None or move.climb_to is not None
    if figure.hole and (crossing or move.leave or (path and pace != "fly")):
        return f"{figure.name} must climb out first."
    if move.facing not in (0, 1, 2, 3) or (pace == "fly" and not figure.profile.winged):
        return f"{figure.name} cannot move in that way."
    if (pace == "run" or crossing) and figure.acted:
        return f"{figure.name} has acted, and so may only walk."
    square, spent, limit = figure.square, 0, allowance(figure, "walk" if crossing else pace)
    if figure.profile.through_walls and len(path) == 1 and 0 <= path[0] < len(state.board.cells):
        square, spent = path[0], int(state.board.inches(square, path[0]) * INCH + 0.999)
    elif path:
        steps, at = steps_of(state, figure, pace), state.at
        for step in path:
            if step not in steps[square]:
                return "Something is in the way."
            spent += steps[square][step]
            if step in at and bars(state, at[step], figure):
                return f"{at[step].name} is in the way."
            square = step
    if spent > limit:
        return "That is too far."
    if square != figure.square and square in state.at:
        return "That square is taken."
    if pace == "fly" and (square in state.ground.holes or not state.board.walkable >> square & 1):
        return "A hero must land on floor."
    if crossing:
        return _crossing_fault(state, move, square)
    return "There is no way out here." if move.leave and not flag.may_leave(state, figure, square) else ""


def _crossing_fault(state: State, move: Move, edge: Square) -> str:
    if move.leave or move.pace != "run" or (move.jump_to is not None and move.climb_to is not None):
        return "Crossing a gap takes the whole turn, as a run does."
    if move.jump_to is not None:
        return "" if move.jump_to in hazards.jumps_from(state, edge) else "There is no such jump."
    return "" if move.climb_to in list(each(_ways_down(state, edge))) else "There is no pit to climb into."


def _ways_down(state: State, edge: Square) -> Squares:
    return state.ground.beside(edge) & state.ground.pits & ~state.taken


def legal_moves(state: State, figure: Figure) -> Iterator[Move]:
    paces: list[Pace] = ["walk", "run", "fly"] if figure.profile.winged else ["walk", "run"]
    for pace in paces:
        paths: dict[Square, tuple[Square, ...]]
        if figure.profile.through_walls:
            near = state.board.discs[figure.square, allowance(figure, pace) // INCH]
            paths = {square: () if square == figure.square else (square,) for square in each(near)}
        else:
            search = Search(steps_of(state, figure, pace), [figure.square], barred(state, figure))
            paths = {square: search.path_to(square) for square in search.spread(allowance(figure, pace))}
        for square, path in paths.items():
            moves = [Move(figure, path, 0, pace, leave=True)] if state.board.stairs >> square & 1 else []
            if pace == "run":
                moves += [Move(figure, path, 0, pace, jump_to=to) for to in hazards.jumps_from(state, square)]
                moves += [Move(figure, path, 0, pace, climb_to=to) for to in each(_ways_down(state, square))]
            yield from (move for move in moves if not move_fault(state, move))
            if not move_fault(state, Move(figure, path, 0, pace)):
                yield from (Move(figure, path, facing, pace) for facing in range(4))


def move_figures(state: State, question: Question, player: Side, figures: Sequence[Figure]) -> Playing[None]:
    """The player moves any of these figures, once each and in any order."""
    waiting = [figure for figure in figures if not figure.moved]

    def fault(choice: Choice) -> str:
        if isinstance(choice, Move):
            return move_fault(state, choice) if choice.figure in waiting else f"{choice.figure.name} cannot move now."
        return "" if isinstance(choice, Done) else "It is time to move."

    def choices() -> list[Choice]:
        return [DONE, *(move for figure in waiting for move in legal_moves(state, figure))]

    decision = Decision(question, player, waiting, choices, fault)
    while waiting and isinstance(move := (yield decision), Move):
        waiting.remove(move.figure)
        yield from _make(state, move)


def _make(state: State, move: Move) -> Playing[None]:
    figure, path = move.figure, move.path
    figure.ran, figure.flew = move.pace == "run", move.pace == "fly"
    figure.moved = bool(path) or figure.ran
    crossing = move.jump_to is not None or move.climb_to is not None
    if path or crossing:
        passed = 1 << figure.square
        for square in path:
            passed |= 1 << square
        if state.foes_of(figure) & state.board.blocks[figure.square, 2 * (len(path) + crossing) + 1]:
            yield from _run_the_gauntlet(state, move, crossing=crossing)
        else:
            _advance(state, move, path)
        figure.left = passed ^ 1 << figure.square
        if figure.status != "standing":
            return
        if not figure.band:
            state.trail |= passed
            if state.setting.scenario.candidates == "flag":
                flag.pass_by(state, figure, passed)
    else:
        _advance(state, move, ())
    if move.jump_to is not None:
        hazards.jump(state, figure, move.jump_to)
        yield from settle(state)
    elif move.climb_to is not None:
        hazards.enter(state, figure, move.climb_to)
        state.emit(Placed(figure.number, state.board.cells[move.climb_to], "climbed-in"))
    elif move.leave and flag.may_leave(state, figure, figure.square):
        go_out(state, figure)


def go_out(state: State, hero: Figure) -> None:
    state.set_status(hero, "outside")
    state.emit(Left(hero.number, "stairs"))
    if state.bearer is hero:
        raise GameOver("flag-out", hero.side)


def _advance(state: State, move: Move, path: Sequence[Square]) -> None:
    if path:
        state.put(move.figure, path[-1])
        move.figure.hole = None
    move.figure.facing, cells = move.facing, state.board.cells
    pace: Pace | Literal["drift"] = "drift" if move.figure.profile.through_walls else move.pace
    state.emit(Moved(move.figure.number, tuple([cells[square] for square in path]), move.facing, pace))


def _run_the_gauntlet(state: State, move: Move, *, crossing: bool) -> Playing[None]:
    """Each square of a foe's zone that is left earns a free attack. One who falls lies on the last free square."""
    figure, squares = move.figure, (move.figure.square, *move.path)
    most = 1 if figure.quickened else state.play.free_attacks
    foes, made, shown = state.foes_of(figure), dict[Figure, int](), 0
    resting = state.board.walkable & ~state.ground.pits if move.pace == "fly" else -1  # a body does not hover
    for index, square in enumerate(squares if crossing else squares[:-1]):
        for foe in state.figures_on(state.board.ring[square] & foes):
            if foe.ran or foe.flew or foe.hole or made.get(foe, 0) >= most or not state.zone(foe) >> square & 1:
                continue
            if foe.side.entrance and figure.side.entrance:  # rivals may keep the peace
                offer = Strike(foe, foe.profile.melee, (figure,))
                if (yield among("free-attack", foe.side, [foe], [DONE, offer])) == DONE:
                    made[foe] = most
                    continue
            if stop := next((n for n in range(index, shown, -1) if (resting & ~state.taken) >> squares[n] & 1), 0):
                _advance(state, move, squares[shown + 1 : stop + 1])
                shown = stop
            made[foe] = made.get(foe, 0) + 1
            blow(state, foe, foe.profile.melee, figure, free=True)
            yield from settle(state)
            if figure.status != "standing":
                return
    if not shown or squares[shown + 1 :]:
        _advance(state, move, squares[shown + 1 :])
