"""Random parties, which are always legal."""

from dataclasses import replace
from random import Random

from delvekit.rules.parties.figures import own_figures
from delvekit.rules.parties.goodies import equipped, with_rolled_goodies
from delvekit.rules.parties.model import Build, Member, Party, party_rules
from delvekit.rules.rulebook import Rulebook

_SIZES = (3, 4, 4, 5, 5, 5, 6, 6, 7)


def random_party(seed: int | str, rulebook: Rulebook, build: Build = "standard", level: str = "basic") -> Party:
    rng, names = Random(f"party/{seed}"), party_rules().names
    name = f"The {rng.choice(names.moods)} {rng.choice(names.bands)}"
    if build == "standard":
        members = [Member("", key, rng.choice(list(rulebook.races))) for key in rulebook.classes]
    else:
        members = _bought(rulebook, rng)
    for index, member in enumerate(members):
        taken = [other.name for other in members]
        free = [each for each in names.heroes.get(member.race, names.heroes["human"]) if each not in taken]
        members[index] = replace(member, name=rng.choice(free))
    _improve(members, level, rulebook, rng)
    return with_rolled_goodies(Party(name, build, tuple(members), level), rulebook, str(seed))


def _bought(rulebook: Rulebook, rng: Random) -> list[Member]:
    """Humans of unlike classes, as far as the classes go. What is left of the points buys races and equipment."""
    rules, size = party_rules(), rng.choice(_SIZES)
    classes = [key for _ in range(2) for key in rng.sample(list(rulebook.classes), len(rulebook.classes))][:size]
    members = [Member("", key, "human") for key in sorted(classes, key=list(rulebook.classes).index)]
    while True:
        left = rules.budget - sum(member.cost(rulebook) for member in members)
        offers = []
        for index, member in enumerate(members):
            changes = [replace(member, race=race) for race in rulebook.races if member.race == "human"]
            for gear in rules.equipment:
                item = equipped(gear, member.hero_class, rulebook)
                changes += [replace(member, items=(*member.items, item))] if item not in member.items else []
            offers += [(index, new) for new in changes if 0 < new.cost(rulebook) - member.cost(rulebook) <= left]
        if not offers:
            return members
        index, members[index] = rng.choice(offers)


def _improve(members: list[Member], level: str, rulebook: Rulebook, rng: Random) -> None:
    allowance, improvements = rulebook.levels[level], party_rules().improvements
    turns = list(range(len(members))) * allowance.points_each
    for index in rng.sample(turns, min(allowance.points, len(turns))):
        member = members[index]
        open_to = [name for name, figure in own_figures(member, rulebook).items() if figure < improvements[name].cap]
        members[index] = replace(member, improvements=(*member.improvements, rng.choice(open_to)))
