"""What a finished game did to a party, in the terms that `record` takes."""

from collections.abc import Iterator

from delvekit.game.belongings import items_of
from delvekit.game.companion.offers import entry_of
from delvekit.game.companion.table import Table
from delvekit.game.state import Figure, Side
from delvekit.rules.parties.campaign import Events
from delvekit.rules.parties.model import Member, Party


def events_of(table: Table, side: Side, party: Party) -> Events:
    """One who is mostly dead at the end is carried home and revived, if anyone is left to carry them."""
    fates: dict[str, list[str]] = {"survived": [], "revived": [], "died": []}
    goodies: dict[str, list[tuple[str, str]]] = {"found": [], "used": [], "lost": []}
    before = {member.name: member for member in party.living}
    for hero in side.heroes:
        name = table.own_names[hero]
        if hero.status == "dead" or not side.alive:
            fates["died"].append(name)
            continue
        fates["revived" if table.falls[hero] > 0 else "survived"].append(name)
        for change, goodie in _changes(table, hero, before[name]):
            goodies[change].append((name, goodie))
    return Events(
        survived=fates["survived"],
        revived=fates["revived"],
        died=fates["died"],
        found=goodies["found"],
        used=goodies["used"],
        lost=goodies["lost"],
    )


def _changes(table: Table, hero: Figure, before: Member) -> Iterator[tuple[str, str]]:
    now, gone = list(items_of(hero)), []
    for item in before.items:
        if item in now:
            now.remove(item)
        else:
            gone.append(item)
    for item in gone:
        held = item.charges or 0
        worn = next((new for new in now if new.name == item.name and (new.charges or 0) < held), None)
        if worn:
            now.remove(worn)
            yield "used", f"{entry_of(item)} x{held - (worn.charges or 0)}"
        elif held and (hero.number, item.goodie.name) in table.used:
            yield "used", f"{entry_of(item)} x{held}"
        else:
            yield "lost", item.entry
    yield from (("found", entry_of(item)) for item in now)
