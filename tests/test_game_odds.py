"""Odds measured in play, against exact ones that are worked out here from the rule text."""

import math
from fractions import Fraction
from itertools import product

import pytest
from game_table import CHEST, Scene

from delvekit.game import events as ev
from delvekit.game.choices import Heal, TryLock
from delvekit.game.dice import Roller, chance_to_beat
from delvekit.game.wounds import wound

TRIALS = 600
CARDS = [min(rank, 10) for rank in range(1, 14)]


def d(sides):
    return range(1, sides + 1)


def chance(holds, *dice):
    rolls = list(product(*dice))
    return Fraction(sum(holds(*roll) for roll in rolls), len(rolls))


def beats(av, die, dv, defence_die):
    return chance(lambda attack, defence: av + attack > dv + defence, d(die), d(defence_die))


def trials(heroes):
    """Fresh scenes that share one run of real dice."""
    real = Roller("odds")
    for _ in range(TRIALS):
        scene = Scene(heroes)
        scene.dice.roll = real.roll
        yield scene


def assert_odds(outcomes, exact):
    """Within three and a half standard errors."""
    assert abs(sum(outcomes) / len(outcomes) - exact) <= 3.5 * math.sqrt(exact * (1 - exact) / len(outcomes))


def test_the_chance_that_bots_reckon_with_is_exact():
    for figures in product((1, 5, 10), (4, 8, 12), (2, 6, 10), (4, 6, 12)):
        assert chance_to_beat(*figures) == pytest.approx(beats(*figures))


@pytest.mark.parametrize(
    ("hero", "power", "name", "exact"),
    [
        ("halfling thief", "blow", "Giant Rats", beats(2, 6, 3, 4)),
        ("mage", "Lightning Strike", "Beholder", Fraction(8, 10) * beats(5, 8, 3, 8)),
        ("thief", "backstab", "Hydra", chance(lambda a, b: 5 + a > 8 + math.ceil(b / 2), d(8), d(10))),
    ],
)
def test_blows_spells_and_backstabs(hero, power, name, exact):
    lost = []
    for scene in trials({hero: (4, 5)}):
        critter = scene.critter(name, (5, 5), facing=1)
        scene.play(scene.use(scene.hero, power, critter))
        lost.append(critter.profile.wounds - critter.health)
    assert_odds([wounds > 0 for wounds in lost], exact)
    if power == "backstab":
        assert_odds([wounds == 3 for wounds in lost], exact / 2)


def test_poison():
    left = []
    for scene in trials({"fighter": (4, 5)}):
        scene.play(scene.blow(scene.critter("Monstrous Spider", (5, 5)), scene.hero))
        left.append(scene.hero.health)
    assert_odds([health == 1 for health in left], beats(6, 8, 5, 8) * beats(5, 6, 5, 8))
    assert_odds([health == 3 for health in left], 1 - beats(6, 8, 5, 8))


@pytest.mark.parametrize(("hero", "av", "die"), [("thief", 5, 8), ("mage", 4, 6)])
def test_locks_and_traps(hero, av, die):
    sprung, opened = [], []
    for scene in trials({hero: (9, 2)}):
        scene.play(TryLock(scene.hero, scene.state.containers[scene.square(CHEST)]))
        sprung.append(bool(scene.saw(ev.TrapSprung)))
        opened.append(not sprung[-1] and bool(scene.saw(ev.Opened)))
    picks = [chance(lambda a, b, card=card: av + a > card + b, d(die), d(6)) for card in CARDS]
    disarms = picks if hero == "thief" else [0] * 13
    assert_odds(sprung, Fraction(5, 6) * sum(1 - odds for odds in disarms) / 26)
    unsprung = sum(pick + disarm * pick for pick, disarm in zip(picks, disarms, strict=True)) / 26
    assert_odds(opened, Fraction(1, 6) + Fraction(5, 6) * unsprung)


def test_revival_two_turns_late():
    revived = []
    for scene in trials({"mage": (4, 5), "cleric": (3, 5)}):
        wound(scene.state, scene.hero, 2, "test")
        scene.play()
        scene.play()
        scene.play(Heal(scene.heroes[1], scene.hero))
        revived.append(scene.hero.status == "standing")
    assert_odds(revived, Fraction(4, 6))
