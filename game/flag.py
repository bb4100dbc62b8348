"""The flag, and the ways out."""

from delvekit.game.events import ExitChosen, FlagMoved, SiteReached
from delvekit.game.squares import Square, Squares
from delvekit.game.state import Figure, Side, State
from delvekit.rules import effects as fx


def hide(state: State) -> None:
    if not state.setting.hidden_flag:
        state.flag = state.dice.about("the flag’s site").pick(list(state.sites), state.sites.get)
        state.sites = {state.flag: state.sites[state.flag]}
        state.emit(FlagMoved(None, state.board.cells[state.flag]))


def choose_exit(state: State) -> None:
    if state.setting.exit_option == "C" and state.chosen_exit is None:
        state.chosen_exit = state.dice.about("the way out").pick(list(state.board.entrances))
        state.emit(ExitChosen(state.chosen_exit))


def exits(state: State, party: Side) -> list[Square]:
    """The top steps by which a party may go out."""
    return [square for number in exit_numbers(state, party) for square in state.board.entrances[number]]


def exit_numbers(state: State, party: Side) -> list[int]:
    tops, option = state.board.entrances, state.setting.exit_option
    if not state.setting.scenario.exit_options:
        numbers = list(tops) if isinstance(state.setting.scenario.effect, fx.MostGold) else []
    else:
        numbers = {
            "A": [party.entrance],
            "B": [number for number in tops if number != party.entrance],
            "C": [state.chosen_exit] if state.chosen_exit else [],
            "D": list(tops),
            "E": [state.previous(party).entrance],
        }[option]
    return numbers


def may_leave(state: State, figure: Figure, square: Square) -> bool:
    if figure.band or (isinstance(state.setting.scenario.effect, fx.CarryOut) and state.bearer is not figure):
        return False
    return square in exits(state, figure.side)


def pass_by(state: State, hero: Figure, squares: Squares) -> None:
    """A hero picks the flag up in passing, or finds whether a site hides it."""
    for square in list(state.sites):
        if square in state.sites and squares & state.ground.within(square, 1):
            reach_site(state, hero, square)
    if state.flag is not None and state.flag_moved_on != state.turn and squares & state.ground.within(state.flag, 1):
        pick_up(state, hero)


def reach_site(state: State, hero: Figure, square: Square) -> None:
    here = len(state.sites) == 1 or state.dice.about("is the flag here?").heads()
    state.emit(SiteReached(hero.side.entrance, state.sites.pop(square), state.board.cells[square], here))
    if here:
        state.flag, state.sites = square, {}


def pick_up(state: State, hero: Figure) -> None:
    _take(state, hero)
    choose_exit(state)


def _take(state: State, hero: Figure) -> None:
    state.flag, state.bearer, state.flag_moved_on = None, hero, state.turn
    state.emit(FlagMoved(hero.number, state.board.cells[hero.square]))


def settle_theft(state: State) -> None:
    """A rival's blow has hit the bearer. It takes the flag, unless the blow that came back felled the taker."""
    taker, state.thief_of_flag = state.thief_of_flag, None
    if taker and taker.health > 0 and state.flag_moved_on != state.turn:
        _take(state, taker)


def let_go(state: State, figure: Figure) -> None:
    """The flag is never lost down a pit: it stays on the nearest floor."""
    if state.bearer is figure:
        state.bearer = None
        ashore = state.board.walkable & state.ground.view(figure.square) & ~state.ground.pits
        state.flag = state.nearest_floor(*state.board.cells[figure.square], ashore or None)
        state.emit(FlagMoved(None, state.board.cells[state.flag]))
