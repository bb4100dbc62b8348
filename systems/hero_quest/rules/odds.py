"""The exact chance of each roll that the rules call for."""

from collections import Counter
from fractions import Fraction

from delvekit.systems.hero_quest.rules.rulebook import hero_rules


def chance_of_face(face: str) -> Fraction:
    """On one combat die."""
    faces = hero_rules().combat_die
    return Fraction(faces.count(face), len(faces))


def chance_of_total(dice: int, low: int, high: int) -> Fraction:
    """That so many red dice add up to between `low` and `high`."""
    ways = Counter({0: 1})
    for _ in range(dice):
        ways = sum((Counter({total + pips: n for total, n in ways.items()}) for pips in range(1, 7)), Counter())
    return Fraction(sum(n for total, n in ways.items() if low <= total <= high), ways.total())


def odds(heroes: int) -> dict[str, Fraction]:
    """What a game master may want to know before raising or lowering a roll."""
    skull, white, black = map(chance_of_face, ("skull", "white shield", "black shield"))
    return {
        "A jump springs the trap": skull,
        "A new spell works": skull,
        "A new spell fails": white,
        "A new spell backfires": black,
        "It backfires and harms the caster": black * black,
        f"An advanced rest for {heroes} is disturbed": 1 - (1 - black) ** heroes,
        "Two attack dice show no skull": (1 - skull) ** 2,
        "Five red dice reach 15": chance_of_total(5, 15, 30),
    }
