"""Choosing an attack. Heroes and critters weigh them alike: by the harm that they can expect to do."""

from collections.abc import Iterator, Sequence

from delvekit.game import actions
from delvekit.game.choices import Blast, Strike
from delvekit.game.combat import covered, dv_of, in_the_way
from delvekit.game.dice import chance_to_beat
from delvekit.game.profiles import Power
from delvekit.game.squares import Squares, each, set_of
from delvekit.game.state import Figure, State

# In wounds.
_KILL = 1.0  # on top of the wounds that it takes
_FLAG = 3.0  # a blow that would take the flag
_KEY_FIGURE = 0.3  # a healer or a caster
_CHARGE = 0.35  # what a goodie's charge is worth keeping
_LAST_CHARGE = 1.5
_STRAY_ARROW = 0.5  # of a miss past a friend
_SHIELD = 0.12
_HARD_TO_HIT = 4  # wounds and attacks together, from which a critter is worth Hocus Pocus

Aims = dict[Figure, float]  # the wounds that attacks declared so far are expected to do


def can_harm(figure: Figure, foe: Figure) -> bool:
    profile, immune = figure.profile, foe.profile.immune
    if profile.melee.harm not in immune:
        return True
    return any(
        p.wounds and p.die and p.harm not in immune and (p.kind != "banish" or foe.profile.undead)
        for p in profile.powers
    )


def _chance(state: State, power: Power, foe: Figure, penalty: int = 0) -> float:
    profile = foe.profile
    if power.harm in profile.immune:
        return 0.0
    die = (profile.defence_die + 1) // 2 if power.kind == "backstab" else profile.defence_die
    chance = chance_to_beat(power.av - penalty, power.die, dv_of(state, foe), die)
    return chance * (1 - profile.mr / 10) if power.magic else chance


def _wounds(power: Power, foe: Figure) -> int:
    return foe.health if power.kind == "gaze" else 2 if power.kind == "backstab" else power.wounds


def _worth(state: State, power: Power, foe: Figure, aims: Aims, chance: float) -> float:
    left, wounds = max(0.1, foe.health - aims.get(foe, 0)), _wounds(power, foe)
    worth = min(left, wounds) + (_KILL * min(1, left) if wounds >= left else 0)
    if foe.profile.heals or foe.profile.forces_by_spell:
        worth += _KEY_FIGURE
    if state.bearer is foe:
        worth += _FLAG if power.kind in ("melee", "backstab") else _KILL
    if power.kind == "tongue":  # worth a try only on one who is out of reach
        worth = 0.0 if state.ground.beside(foe.square) & state.foes_of(foe) else _KILL
    return worth * chance


def best_attack(state: State, figure: Figure, foes: Sequence[Figure], aims: Aims) -> Strike | Blast | None:
    """Adds what it expects of the attack to `aims`, so that friends turn to other foes."""
    view = state.ground.view(figure.square)
    if not (seen := [foe for foe in foes if view >> foe.square & 1 and foe.status == "standing"]):
        return None
    offers: list[Offer] = []
    for power in (figure.profile.melee, *figure.profile.powers):
        if power.kind == "quicken" or (power.kind == "transform" and figure.band):
            continue  # the one costs a wound, and the other works only on critters
        cost = (_LAST_CHARGE if power.kind == "grenade" else _CHARGE) if power.goodie else 0
        offers += [
            (worth - cost, action, hopes)
            for worth, action, hopes in _offers(state, figure, power, seen, aims)
            if worth > cost
        ]
    for _, action, expected in sorted(offers, key=lambda offer: -offer[0]):
        if not actions.fault(state, action):
            for foe, wounds in expected:
                aims[foe] = aims.get(foe, 0) + wounds
            return action
    return None


Offer = tuple[float, Strike | Blast, list[tuple[Figure, float]]]


def _offers(state: State, figure: Figure, power: Power, seen: list[Figure], aims: Aims) -> Iterator[Offer]:
    if power.kind == "shield":
        if not figure.shielded_by:
            yield _SHIELD, Strike(figure, power, (figure,)), []
        return
    reached = actions.range_of(state, figure, power)
    if not reached & state.foes_of(figure) and not power.side:
        return
    if power.side:
        yield from _blasts(state, figure, power, seen, reached, aims)
        return
    near = [foe for foe in seen if reached >> foe.square & 1]
    if power.kind == "banish":
        if odds := [(foe, _chance(state, power, foe)) for foe in near if foe.profile.undead]:
            yield sum(_worth(state, power, foe, aims, chance) for foe, chance in odds), Strike(figure, power), odds
        return
    count = actions.attacks_of(figure, power)
    for foe in near if count else ():
        between = in_the_way(state, figure.square, foe.square) if power.kind == "shot" else []
        chance = _chance(state, power, foe, len(between))
        worth = _worth(state, power, foe, aims, chance) * count
        if between and between[0].side is figure.side:
            worth -= (1 - chance) * _STRAY_ARROW * count * (1 + _KILL / between[0].health)
        if power.kind == "transform":
            worth = chance * (foe.health + foe.profile.attacks - _HARD_TO_HIT + len(foe.profile.immune))
        yield worth, Strike(figure, power, (foe,) * count), [(foe, chance * count * _wounds(power, foe))]
        if count == 2 and foe.health == 1 and (others := [other for other in near if other is not foe]):
            other = min(others, key=lambda other: (other.health, state.board.inches(other.square, foe.square)))
            yield (
                worth * 1.1 if worth > 0 else worth,
                Strike(figure, power, (foe, other)),
                [(foe, chance), (other, chance)],
            )


def _blasts(
    state: State, figure: Figure, power: Power, seen: list[Figure], reached: Squares, aims: Aims
) -> Iterator[Offer]:
    """Never on a friend, nor on a rival who is at peace."""
    odds = {foe.square: _chance(state, power, foe) for foe in seen}
    worths = {foe.square: _worth(state, power, foe, aims, odds[foe.square]) for foe in seen}
    wanted = centres = set_of(odds)
    spared = state.standing & ~wanted & ~(1 << figure.square if power.harm == "breath" else 0)
    if power.kind != "grenade":
        for square in odds:
            centres |= state.board.blocks[square, power.side | 1]
    best, best_centre, side = 0.0, -1, power.side + (2 if power.kind == "grenade" else 0)  # a grenade may stray
    tried = set()
    for centre in each(centres & reached):
        block = state.board.blocks[centre, side]
        if not block & spared and (caught := block & wanted & state.ground.view(centre)) not in tried:
            tried.add(caught)
            if (worth := sum([worths[square] for square in each(caught)])) > best:
                best, best_centre = worth, centre
    if best:
        hit = each(covered(state, best_centre, power.side) & wanted)
        yield best, Blast(figure, power, best_centre), [(state.at[n], odds[n] * power.wounds) for n in hit]
