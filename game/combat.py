"""Rolling attacks and spells. Nobody falls here: see `wounds.settle`."""

import math

from delvekit.game import belongings
from delvekit.game.choices import Blast, Strike
from delvekit.game.events import Attacked, Changed, Placed
from delvekit.game.profiles import Power
from delvekit.game.squares import Square, Squares, each
from delvekit.game.state import Figure, State
from delvekit.game.wounds import end_shield, wound
from delvekit.rules import effects as fx

_MR_DIE = 10


def dv_of(state: State, figure: Figure) -> int:
    dv = figure.profile.dv + (figure.quickened.dv if figure.quickened else 0)
    if figure.shielded_by and figure.shield and figure.shielded_by.health > 0:
        dv += figure.shield.dv_at_once if figure.shielded_on == state.turn else figure.shield.dv
    return dv


def resists(state: State, figure: Figure) -> bool:
    return figure.profile.mr > 0 and state.dice.about("magic resistance", figure).roll(_MR_DIE) <= figure.profile.mr


def roll_attack(state: State, by: Figure | None, power: Power, bonus: int = 0) -> int:
    av = power.av + bonus
    return av + state.dice.about(power.name, by, av).roll(power.die)


def attack(state: State, by: Figure | None, power: Power, target: Figure, total: int, *, free: bool = False) -> str:
    """Roll the target's defence against an attack's total, and give the result."""
    state.blows += 1
    if by and by.side.entrance and by.side is not target.side:
        target.side.attacked_in[by.side.entrance] = state.round
    number, cell = by.number if by else None, state.board.cells[target.square]
    if power.harm in target.profile.immune:
        event = Attacked(number, target.number, cell, power.name, "immune", total, None, free)
    elif power.magic and resists(state, target):
        event = Attacked(number, target.number, cell, power.name, "resisted", total, None, free)
    else:
        dv, halved = dv_of(state, target), power.kind == "backstab"
        roll = state.dice.about("halved defence" if halved else "defence", target, dv).roll(target.profile.defence_die)
        defence = dv + ((roll + 1) // 2 if halved else roll)
        event = Attacked(
            number, target.number, cell, power.name, "hit" if total > defence else "miss", total, defence, free
        )
    state.emit(event)
    return event.result


def blow(state: State, by: Figure, power: Power, target: Figure, *, free: bool = False) -> None:
    """Hand to hand, or in the back."""
    if target.unaware_of is by:
        target.unaware_of = None
    if attack(state, by, power, target, roll_attack(state, by, power, by.bonus), free=free) != "hit":
        if power.kind == "backstab" and state.dice.about("staying unnoticed").roll(6) <= state.play.backstab_unnoticed:
            target.unaware_of, target.fooled_on = by, state.turn
        return
    if state.bearer is target and by.side.entrance and not state.thief_of_flag:
        state.thief_of_flag = by
    if tax := by.profile.tax:
        by.taxes -= belongings.change_gold(state, target.side, -tax.gold, "tax")
        by.seized += filter(None, [belongings.lose_random_item(state, [target])])
    elif power.kind == "backstab":
        light = state.dice.about("backstab wounds").heads()
        _harm(state, by, power, target, state.play.backstab_wounds[0 if light else 1])
    else:
        _harm(state, by, power, target, power.wounds)


def _harm(state: State, by: Figure, power: Power, target: Figure, wounds: int) -> None:
    wound(state, target, wounds, power.name, by.side)
    if (poison := power.poison) and "weapon" not in target.profile.immune:
        sting = Power("bolt", "poison", poison.av, poison.die)
        if attack(state, by, sting, target, roll_attack(state, by, sting)) == "hit":
            wound(state, target, poison.wounds, sting.name, by.side)


def in_the_way(state: State, start: Square, end: Square) -> list[Figure]:
    """Those who stand beside an arrow's line, nearest to the archer first."""
    cells = state.board.cells
    (x, y), (to_x, to_y) = cells[start], cells[end]
    across, down = to_x - x, to_y - y
    length, found = math.hypot(across, down), []
    for square in each(state.standing & state.ground.view(start)):
        dx, dy = cells[square][0] - x, cells[square][1] - y
        along = dx * across + dy * down
        if 0 < along < across**2 + down**2 and abs(dx * down - dy * across) <= state.play.archery.past * length:
            found.append((along, square))
    return [state.at[square] for _, square in sorted(found)]


def shoot(state: State, by: Figure, power: Power, target: Figure, between: list[Figure]) -> None:
    rolled = roll_attack(state, by, power)
    result = attack(state, by, power, target, rolled - len(between) * state.play.archery.penalty)
    if result == "hit":
        _harm(state, by, power, target, power.wounds)
    elif result == "miss" and between and not state.dice.about("stray arrow").heads():
        victim = between[0]
        if rolled > victim.profile.melee.av and power.harm not in victim.profile.immune:
            wound(state, victim, power.wounds, "stray arrow", by.side)


def covered(state: State, centre: Square, side: int) -> Squares:
    """Walls stop a blast."""
    return state.board.blocks[centre, side] & state.ground.view(centre)


def burn(state: State, by: Figure | None, power: Power, targets: list[Figure]) -> None:
    """One roll serves against everyone."""
    total = roll_attack(state, by, power)
    for target in targets:
        result = attack(state, by, power, target, total)
        if result == "hit" or (result == "resisted" and isinstance(power.rule, fx.Grenade)):
            wounds = power.rule.resisted if result != "hit" and isinstance(power.rule, fx.Grenade) else power.wounds
            wound(state, target, wounds, power.name, by.side if by else None)


def stray_within_sight(state: State, square: Square, distance: str) -> Square:
    """Where something lands that goes so far in a random direction, but not through a wall."""
    return state.nearest_floor(*state.strayed(square, distance), state.ground.view(square) & state.board.walkable)


def begin(state: State, action: Strike | Blast) -> None:
    """What happens as an action is declared, before any dice are rolled."""
    by, power = action.figure, action.power
    if power.goodie:
        belongings.spend_charge(state, by, power.goodie)
    if power.spell:
        end_shield(state, by)
    if isinstance(action, Strike) and isinstance(power.rule, fx.Shield | fx.Quicken):
        (target,) = action.targets
        if isinstance(power.rule, fx.Shield):
            target.shielded_by, target.shielded_on, target.shield = by, state.turn, power.rule
        else:
            target.quickened_next = power.rule
        state.emit(
            Changed(target.number, "shielded" if power.kind == "shield" else "quickened", by.name, target.health)
        )


def throw(state: State, by: Figure, grenade: fx.Grenade, target: Figure) -> Square:
    """Gives where it lands."""
    aim = Power("bolt", "throw", by.profile.melee.av, by.profile.melee.die)
    if attack(state, by, aim, target, roll_attack(state, by, aim)) == "hit":
        return target.square
    return stray_within_sight(state, target.square, grenade.stray)


def blast(state: State, action: Blast) -> None:
    by, power, centre = action.figure, action.power, action.centre
    if isinstance(power.rule, fx.Grenade):
        centre = throw(state, by, power.rule, state.at[centre])
    caught = state.figures_on(covered(state, centre, power.side))
    burn(state, by, power, [figure for figure in caught if figure is not by or power.harm != "breath"])


def strike(state: State, action: Strike) -> list[Figure]:
    """Gives the targets of a tongue or of Hocus Pocus that were hit: those take effect when the blows are over."""
    by, power = action.figure, action.power
    if power.kind == "banish":
        undead = [foe for foe in state.figures_on(state.ground.view(by.square)) if foe.profile.undead]
        burn(state, by, power, undead)
    caught = []
    for target in action.targets:
        if power.kind in ("melee", "backstab"):
            blow(state, by, power, target)
        elif power.kind == "shot":
            shoot(state, by, power, target, in_the_way(state, by.square, target.square))
        elif power.die and attack(state, by, power, target, roll_attack(state, by, power)) == "hit":
            wound(state, target, max(target.health, 1) if power.kind == "gaze" else power.wounds, power.name, by.side)
            caught += [target] if power.kind in ("tongue", "transform") else []
    return caught


def drag(state: State, by: Figure, tongue: fx.Tongue, target: Figure) -> None:
    by.bonus_next = tongue.bonus
    mouth = state.zone(by) & state.board.walkable & ~state.ground.pits
    if by.status == "standing" and not mouth >> target.square & 1 and (free := mouth & ~state.taken):
        state.put(target, min(each(free), key=lambda square: state.board.inches(square, target.square)))
        target.hole = None
        state.emit(Placed(target.number, state.board.cells[target.square], "dragged"))
