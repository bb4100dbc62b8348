"""Pits, deep water, lava and chasms: falling in, jumping over, and climbing out."""

from delvekit.game.board import FLYING, GAPS
from delvekit.game.combat import attack, roll_attack, stray_within_sight
from delvekit.game.events import Placed, Tried
from delvekit.game.ground import Hole
from delvekit.game.profiles import Power
from delvekit.game.squares import Square, Squares, each, set_of
from delvekit.game.state import FOOT, Figure, State
from delvekit.game.wounds import die, wound
from delvekit.rules import effects as fx
from delvekit.rules.play import Difficulty


def open_pit(state: State, lock: Square, pit: fx.Pit) -> None:
    centre = stray_within_sight(state, lock, state.play.trap_offset)
    trap = Power("bolt", "deep water" if pit.water else "pit", pit.av, pit.die)
    for figure in state.dig(centre, pit):
        gait = figure.profile.way.gait
        if gait == FLYING or (pit.water and "deep-water" in gait):
            continue
        dodged = figure.profile.winged or not _catches(state, trap, figure)
        if dodged and (room := state.room_near(figure.square)):
            state.put(figure, room[0])
            state.emit(Placed(figure.number, state.board.cells[figure.square], "dodged"))
        else:
            fall_in(state, figure, figure.square)


def _catches(state: State, hazard: Power, figure: Figure) -> bool:
    return attack(state, None, hazard, figure, roll_attack(state, None, hazard)) == "hit"


def enter(state: State, figure: Figure, square: Square) -> None:
    state.put(figure, square)
    figure.hole, figure.turns_in_hole = state.hole_at(square), 0


def fall_in(state: State, figure: Figure, square: Square) -> None:
    enter(state, figure, square)
    state.emit(Placed(figure.number, state.board.cells[square], "fell"))
    fall = state.play.fall
    if not figure.hole:
        if figure.band:
            wound(state, figure, figure.health, "fall")
        else:
            die(state, figure, lost=True)
    elif not figure.hole.water and _catches(state, Power("bolt", "fall", fall.av, fall.die), figure):
        wound(state, figure, fall.wounds, "fall")


def jumps_from(state: State, square: Square) -> dict[Square, tuple[Square, ...]]:
    """Each square that a jump could land on, with the gap that it crosses."""
    board, found = state.board, {}
    x, y = board.cells[square]
    for across, down in board.sides:
        gap: list[Square] = []
        for inches in range(1, len(state.play.jumps) + 2):
            other = board.square.get((x + across * inches, y + down * inches))
            if other is None or not state.ground.view(square) >> other & 1:
                break
            if board.footing[other] not in GAPS and other not in state.ground.holes:
                if gap and board.walkable >> other & 1 and other not in state.at:
                    found[other] = tuple(gap)
                break
            gap.append(other)
    return found


def _try(state: State, figure: Figure, difficulty: Difficulty, bonus: int, *, jump: bool) -> bool:
    """Ties succeed."""
    skill = figure.profile.melee.av + bonus
    total = skill + state.dice.about("jump" if jump else "climb", figure, skill).roll(figure.profile.melee.die)
    needed = difficulty.dv + state.dice.about("difficulty", plus=difficulty.dv).roll(difficulty.die)
    state.emit(Tried(figure.number, "jump" if jump else "climb", total >= needed, total, needed))
    return total >= needed


def clears(state: State, figure: Figure, inches: int) -> bool:
    return _try(state, figure, state.play.jumps[inches - 1], 0, jump=True)


def jump(state: State, figure: Figure, landing: Square) -> None:
    gap = jumps_from(state, figure.square)[landing]
    if clears(state, figure, len(gap)):
        state.put(figure, landing)
        state.emit(Placed(figure.number, state.board.cells[landing], "jumped"))
    elif free := [square for square in gap if square not in state.at]:
        fall_in(state, figure, free[-1])


def rim(state: State, hole: Hole) -> Squares:
    """The floor round a hole."""
    steps = state.ground.steps(FOOT)
    return set_of(other for square in each(hole.squares) for other in steps[square])


def climbing(state: State, figure: Figure, hole: Hole) -> Difficulty:
    if not hole.water:
        return state.play.climb_pit
    return state.play.climb_water_armoured if figure.profile.armoured else state.play.climb_water


def climb(state: State, figure: Figure, to: Square) -> None:
    assert figure.hole
    if _try(state, figure, climbing(state, figure, figure.hole), figure.helpers * state.play.helping_hand, jump=False):
        figure.hole = None
        state.put(figure, to)
        state.emit(Placed(figure.number, state.board.cells[to], "climbed-out"))


def drown(state: State, figure: Figure) -> None:
    """As its turn ends."""
    if figure.hole and figure.hole.water:
        if figure.turns_in_hole:
            wound(state, figure, state.play.drowning_wounds, "drowning")
        figure.turns_in_hole += 1
