from itertools import product

import pytest

from delvekit.basics.errors import DelvekitError
from delvekit.rules.dice import Dice


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [("d6", 1, 6), ("2d4+2", 4, 10), ("3d4", 3, 12), ("d4-2", 0, 2), ("d6x500", 500, 3000), ("1", 1, 1)],
)
def test_range(text, lowest, highest):
    dice = Dice.parse(text)
    assert (dice.lowest, dice.highest) == (lowest, highest)


def test_outcomes_are_what_real_dice_give():
    rolled = {max(0, sum(faces) - 5) * 10 for faces in product(range(1, 5), repeat=3)}
    assert Dice.parse("3d4-5x10").outcomes == tuple(sorted(rolled))


@pytest.mark.parametrize(("text", "printed"), [("1d6", "d6"), ("d4-2", "d4−2"), ("2d4+1x3", "2d4+1×3"), ("7", "7")])
def test_printing(text, printed):
    assert str(Dice.parse(text)) == printed


@pytest.mark.parametrize("text", ["", "d", "d0", "0d6", "2d", "d6+", "six", "-1", "d6x0"])
def test_nonsense_is_refused_with_an_example(text):
    with pytest.raises(DelvekitError, match="like d6"):
        Dice.parse(text)
