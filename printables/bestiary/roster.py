"""Who is in the bestiary, and how many standees each needs."""

from msgspec import Struct

from delvekit.printables.playing_cards import spares_ink
from delvekit.printables.theme import Theme, blend
from delvekit.rules.critters import Critter, Tier
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import Rulebook

_COLOURS: dict[Tier, str] = {"low": "entrance", "mid": "special", "high": "portal", "elite": "objective"}


class Entry(Struct, frozen=True):
    """A critter of one chart. One that is in two charts has two entries, since its group and reward differ."""

    tier: Tier
    critter: Critter
    rolls: str  # all that bring it, since a house row may have split its range
    most: int  # the most that its own rolls bring, or a leader whose card points to this one


class Troop(Struct, frozen=True):
    """The standees of one critter. They are filed under the lowest tier that can bring them."""

    tier: Tier
    critter: Critter
    count: int


def tier_colour(tier: Tier, theme: Theme) -> str:
    return theme.tokens[_COLOURS[tier]]


def figure_colour(theme: Theme) -> str:
    """Never a tier's colour, which could pass for a party's."""
    return blend(theme.page.paper, theme.page.ink, 0.55 if spares_ink(theme) else 1)


def troops(rulebook: Rulebook) -> list[Troop]:
    found: dict[str, Troop] = {}
    for tier in rulebook.critters:
        for critter in rulebook.critters_of(tier):
            brought = {critter.name: Dice.parse(critter.group).highest}
            if escort := critter.escort:
                brought[escort.name] = brought.get(escort.name, 0) + Dice.parse(escort.group).highest
            for name, count in brought.items():
                known = found.get(name) or Troop(tier, rulebook.home_of(name)[1], 0)
                found[name] = Troop(known.tier, known.critter, max(known.count, count))
    return list(found.values())


def entries(rulebook: Rulebook) -> list[Entry]:
    escorts = [critter.escort for tier in rulebook.critters for critter in rulebook.critters_of(tier) if critter.escort]
    found = []
    for tier in rulebook.critters:
        rows: dict[str, list[Critter]] = {}
        for critter in rulebook.critters_of(tier):
            rows.setdefault(critter.name, []).append(critter)
        for name, same in rows.items():
            groups = [row.group for row in same]
            groups += [escort.group for escort in escorts if escort.name == name and rulebook.home_of(name)[0] == tier]
            most = max(Dice.parse(group).highest for group in groups)
            found.append(Entry(tier, same[0], ", ".join(row.label for row in same), most))
    return found
