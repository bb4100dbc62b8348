"""The figures of play that belong to no chart, as templates/dungeoncrawl/play.toml holds them."""

from delvekit.rules.charts import Record
from delvekit.rules.dice import DiceText


class Difficulty(Record, frozen=True):
    dv: int
    die: int


class Fall(Record, frozen=True):
    av: int
    die: int
    wounds: int


class Archery(Record, frozen=True):
    beyond: int
    reach: int
    arc: int
    past: int
    penalty: int


class Play(Record, frozen=True):
    hindrance_tokens: int
    hindrance_distance: int
    free_attacks: int
    archery: Archery
    backstab_wounds: tuple[int, int]
    backstab_unnoticed: int
    banish_wounds: int
    unlocked_on: int
    court_value: int
    trap_offset: DiceText
    jumps: tuple[Difficulty, ...]
    fall: Fall
    climb_pit: Difficulty
    climb_water: Difficulty
    climb_water_armoured: Difficulty
    helping_hand: int
    drowning_wounds: int
    portal_radius: int
    portal_scatter: DiceText
    trail_lost_after: int
    death_cost: int
