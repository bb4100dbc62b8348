"""How even the rivals' race is: what each party walks and meets on its way to the objective room."""

from collections.abc import Sequence
from typing import NamedTuple

from delvekit.layouts.fairness import Fairness, Reading, entrances_of, gap_faults
from delvekit.layouts.routes import Routes, count_loops
from delvekit.systems.room_decks.deal import DeckDeal
from delvekit.systems.room_decks.rules.dealing import Draw

# The most that two parties may differ by.
WALK_GAP = 12.0  # a move and a half, which a head start makes up
FIGHT_GAP, HIT_DICE_GAP, TRAP_GAP = 1, 2, 1


class Dangers(NamedTuple):
    fights: int
    hit_dice: int
    traps: int


def dangers_on(route: Sequence[Draw]) -> Dangers:
    fights = [danger for draw in route if (danger := draw.danger)]
    return Dangers(len(fights), sum(fights), sum(draw.traps for draw in route))


def race_fairness(deal: DeckDeal, routes: Routes) -> Fairness:
    """Side rooms are left out: nobody has to open them, and a party that guesses well never does."""
    entrances, loops = entrances_of(deal.level), count_loops(deal.level)
    if len(entrances) < 2:
        return Fairness((), loops, ())
    prize = routes.index[deal.level.markers_of("objective")[0].cells[0]]
    walks = tuple(routes.walks([entrance.cells for entrance in entrances])[:, prize].tolist())
    fights, hit_dice, traps = zip(*map(dangers_on, deal.routes), strict=True)
    readings = (
        Reading("objective_nearest", "Walk to the objective", "in", walks, WALK_GAP),
        Reading("fights", "Fights on the way", "fights", fights, FIGHT_GAP),
        Reading("hit_dice", "Hit dice on the way", "hit dice", hit_dice, HIT_DICE_GAP),
        Reading("traps", "Traps on the way", "traps", traps, TRAP_GAP),
    )
    return Fairness(readings, loops, tuple(gap_faults(readings, [entrance.cells[0] for entrance in entrances])))
