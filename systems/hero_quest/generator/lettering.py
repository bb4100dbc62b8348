"""Letters for the spaces, in the order that the heroes will meet them."""

from random import Random
from string import ascii_lowercase, ascii_uppercase

from msgspec.structs import replace

from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.model import Level, Space
from delvekit.systems.hero_quest.checks import walks_from_start
from delvekit.systems.hero_quest.rules.quests import stock

HIDDEN = 3  # the last letters are for hidden spaces, so that those of the open ones have no gap


def letter_spaces(level: Level, rng: Random) -> Level:
    """The level with its spaces lettered by the walk from the stairs, and its hidden rooms named."""
    walk = walks_from_start(level, secrets=True) | walks_from_start(level, secrets=False)

    def depth(space: Space) -> float:
        return min((walk[cell] for cell in space.cells if cell in walk), default=0)

    spaces = []
    for kind, alphabet in (("chamber", ascii_uppercase), ("corridor", ascii_lowercase)):
        for sealed, letters in ((False, alphabet[:-HIDDEN]), (True, alphabet[-HIDDEN:])):
            some = sorted((space for space in level.spaces if (space.kind, space.sealed) == (kind, sealed)), key=depth)
            if len(some) > len(letters):
                raise DeadEnd("there are more spaces than letters")
            spaces += [replace(space, id=letter) for space, letter in zip(some, letters, strict=False)]
    names = rng.sample(stock().hidden_rooms, HIDDEN)
    for index, space in enumerate(spaces):
        if space.sealed and space.kind == "chamber":
            name, note = names.pop()
            spaces[index] = replace(space, name=name, note=note)
    return replace(level, spaces=(*spaces, *(space for space in level.spaces if space.kind == "entry")))
