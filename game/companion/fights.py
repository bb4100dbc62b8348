"""Who is in the fight, who has an attack left, and which is their usual one. These guesses never forbid a tap."""

from delvekit.game import actions
from delvekit.game.companion import offers
from delvekit.game.companion.table import Table
from delvekit.game.profiles import Power
from delvekit.game.state import Figure, Side

_PLAIN_ATTACKS = ("melee", "shot", "bolt")  # which need one target, and no special position


def has_its_turn(table: Table, figure: Figure) -> bool:
    return (figure.band.quarry if figure.band else figure.side) is table.active


def _at_odds(table: Table, rival: Side) -> bool:
    """Whether it and the active party have traded attacks in this round or the last."""
    rounds = rival.attacked_in.get(table.active.entrance), table.active.attacked_in.get(rival.entrance)
    return any(last is not None and last >= table.round - 1 for last in rounds)


def is_foe(table: Table, figure: Figure) -> bool:
    """Whether the active party is fighting it."""
    if figure.status != "standing" or figure.side is table.active:
        return False
    return has_its_turn(table, figure) if figure.band else _at_odds(table, figure.side)


def _attackers(table: Table, figure: Figure) -> list[Figure]:
    """Those who have struck at it hand to hand in this turn."""
    return [made.figure for made in table.strikes if made.power.kind == "melee" and figure in made.targets]


def is_due(table: Table, figure: Figure) -> bool:
    """Whether it has an attack left in this turn. A rival has only one blow back."""
    if not offers.powers(figure):
        return False
    made = [strike for strike in table.strikes if strike.figure is figure]
    if not has_its_turn(table, figure):
        return not made and bool(_attackers(table, figure))
    if made:
        return len(made) < actions.attacks_of(figure, made[-1].power)
    return figure not in table.acted and not figure.acted


def usual_power(table: Table, figure: Figure) -> Power:
    """The strongest plain attack that spends no charge."""
    plain = [power for power in offers.powers(figure) if power.kind in _PLAIN_ATTACKS and not power.goodie]
    if not plain or not has_its_turn(table, figure):
        return figure.profile.melee
    return max(plain, key=lambda power: power.av + power.die / 2)
