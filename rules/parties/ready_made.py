"""Ready-made parties. They differ in their names alone, so that none has an edge."""

from collections.abc import Sequence

from delvekit.rules.parties.model import Member, Party, party_rules


def ready_made_party(number: int, name: str) -> Party:
    """`number` counts from 0. No two heroes at one table share a name."""
    rules, members = party_rules(), []
    for hero_class, race in rules.ready_made.items():
        alike = [other for other, its_race in rules.ready_made.items() if its_race == race]
        members.append(
            Member(rules.names.heroes[race][number * len(alike) + alike.index(hero_class)], hero_class, race)
        )
    return Party(name, "standard", tuple(members))


def filled_up(parties: Sequence[Party], names: Sequence[str]) -> list[Party]:
    """The players' own parties, and then a ready-made one for each name that is left."""
    return [*parties, *(ready_made_party(number, name) for number, name in enumerate(names) if number >= len(parties))]
