"""When and where to put down a hindrance token."""

from delvekit.game.bots.errands import is_whole
from delvekit.game.choices import DONE, Choice, Decision, PlaceToken
from delvekit.game.squares import each
from delvekit.game.state import Side, State
from delvekit.game.tempers import Temper
from delvekit.rules import effects as fx

_SETTLED_IN = 3  # the round from which a party may call critters on itself


def _victims(state: State, party: Side, temper: Temper) -> list[Side]:
    """A rival who has the flag, or has a hero down. Where gold wins, critters are also a gift."""
    goal = state.setting.scenario.effect
    if isinstance(goal, fx.MostGold) and temper.hinders_itself:
        at_ease = is_whole(party) and not any(band.quarry is party for band in state.bands)
        return [party] if at_ease and state.round >= _SETTLED_IN else []
    rivals = [rival for rival in state.parties if rival is not party and rival.standing]
    if isinstance(goal, fx.CarryOut):
        return [rival for rival in rivals if state.bearer in rival.standing]
    rivals = [rival for rival in rivals if any(hero.status == "down" for hero in rival.heroes)]
    return [rival for rival in rivals if not isinstance(goal, fx.MostGold) or state.score(rival) > state.score(party)]


def hindrance(state: State, decision: Decision, temper: Temper) -> Choice:
    """As near as the rules allow, and in the victim's sight, so that it is tested at once."""
    if not (victims := _victims(state, decision.player, temper)):
        return DONE
    victim = max(victims, key=state.score)
    mark = state.bearer if state.bearer and state.bearer.side is victim else victim.standing[0]
    seen = state.sight_of(victim) & ~state.board.discs[mark.square, state.play.hindrance_distance - 1]
    places = map(PlaceToken, sorted(each(seen), key=lambda square: state.board.inches(square, mark.square)))
    return next((place for place in places if not decision.fault(place)), DONE)
