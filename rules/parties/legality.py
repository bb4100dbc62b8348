"""Every reason why a party breaks the rules. A class or race that could not be read is an empty text here."""

from collections import Counter
from collections.abc import Iterator

from delvekit.basics.phrases import counted
from delvekit.basics.problems import Problem, Step
from delvekit.basics.spelling import folded
from delvekit.rules.parties.figures import own_figures
from delvekit.rules.parties.model import Member, Party, party_rules
from delvekit.rules.parties.words import reason
from delvekit.rules.rulebook import Rulebook

_ON_POINTS = (Step("build-on-points"),)


def faults(party: Party, rulebook: Rulebook) -> Iterator[Problem]:
    names = Counter(folded(member.name) for member in party.members)
    for member in party.members:
        if names[folded(member.name)] > 1:
            yield reason("another member has this name. Give each their own.", owner=member.name)
        if member.equipment and party.build == "standard":
            yield reason("a standard party buys no equipment. Take it out.", owner=member.name, mends=_ON_POINTS)
        for fault in (*_allowances(member, party, rulebook), *_figure_faults(member, rulebook)):
            yield reason(fault, owner=member.name)
    yield from _standard(party, rulebook) if party.build == "standard" else map(reason, _points(party, rulebook))
    level = rulebook.levels[party.level]
    if level.points and (used := sum(len(member.improvements) for member in party.living)) > level.points:
        shares = ", ".join(f"{member.name} {len(member.improvements)}" for member in party.living)
        yield reason(f"The party has {used} improvements, but the {party.level} level gives {level.points}: {shares}.")
    if not party.games and (owned := sum(len(member.goodies) for member in party.members)) > level.goodies:
        shares = ", ".join(f"{member.name} {len(member.goodies)}" for member in party.members if member.goodies)
        words = f"A new {party.level} party has {level.goodies or 'no'} goodies, but this has {owned}: {shares}."
        yield reason(words, " Only a party that has played can have more.", mends=(Step("add-line", "games = 1"),))


def _standard(party: Party, rulebook: Rulebook) -> Iterator[Problem]:
    for key in rulebook.classes:
        names = [member.name for member in party.living if member.hero_class == key]
        if len(names) > 1:
            yield reason(f"{' and '.join(names)}: a standard party has one {key}. Change a class.", mends=_ON_POINTS)
        elif not names and not party.games and all(member.hero_class for member in party.members):
            yield reason(f"A standard party has one of each class, and this has no {key}. Add one.", mends=_ON_POINTS)


def _points(party: Party, rulebook: Rulebook) -> Iterator[str]:
    rules, cost = party_rules(), party.cost(rulebook)
    if cost > rules.budget:
        shares = ", ".join(f"{member.name} {member.cost(rulebook):g}" for member in party.living)
        yield f"The party costs {cost:g} points, which is {cost - rules.budget:g} more than {rules.budget:g}: {shares}."
    if len(party.members) < rules.fewest and not party.games:
        yield f"A party needs at least {rules.fewest} members, and this has {len(party.members)}."


def _allowances(member: Member, party: Party, rulebook: Rulebook) -> Iterator[str]:
    worn = Counter(item.bought_as.name for item in member.items if item.bought_as and item.goodie.slot != "carried")
    yield from (f"a hero can buy only one {name}." for name, count in worn.items() if count > 1)
    if len(member.improvements) > (most := rulebook.levels[party.level].points_each):
        allowed = f"{most} for each hero" if most else "none"
        yield f"has {counted(len(member.improvements), 'improvement')}, but the {party.level} level allows {allowed}."
    if member.rnd > party.games:
        yield f"has {member.rnd} RND after {counted(party.games, 'game')}, but a game earns 1 at most."
    if member.rnd_left < 0:
        price = party_rules().rnd_price
        yield f"spends {member.rnd - member.rnd_left} RND, at {price} an improvement, but has earned {member.rnd}."


def _figure_faults(member: Member, rulebook: Rulebook) -> Iterator[str]:
    """The caps bind what RND points buy. A level's improvement points stop only at the largest die."""
    if not (member.hero_class and member.race):
        return
    own = own_figures(member, rulebook)
    for name in dict.fromkeys((*member.improvements, *member.bought)):
        cap, die = party_rules().improvements[name].cap, ("d" if name.endswith("cd") else "")
        if name not in own:
            yield f"a {member.hero_class} has no {name} to improve."
        elif own[name] > cap and (die or name in member.bought):
            yield f"{name} would be {die}{own[name]}, but it can be raised only to {die}{cap}."
