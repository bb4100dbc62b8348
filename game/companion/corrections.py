"""The players' word against the companion's: any tally can be set by hand."""

from dataclasses import replace
from typing import assert_never

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.game import belongings, encounters, flag, wounds
from delvekit.game.choices import Playing
from delvekit.game.companion import acts
from delvekit.game.companion.offers import entry_of, tokens
from delvekit.game.companion.table import Table
from delvekit.game.events import GoodieMoved
from delvekit.game.state import Figure
from delvekit.rules.parties.goodies import catalogue
from delvekit.rules.parties.model import Item


def correct(table: Table, act: acts.Correction) -> Playing[None]:
    step = table.step
    step.title = "Set by hand"
    match act:
        case acts.SetWounds(figure, left):
            yield from _set_wounds(table, table.figure(figure), left)
        case acts.Remove(figure):
            _remove(table, table.figure(figure))
        case acts.SetTally(entrance, tally, count):
            party = table.side(entrance)
            step.tell(f"{party.name}: {tally} set to {count}, from {getattr(party, tally)}.")
            setattr(party, tally, count)
        case acts.SetTokens(count):
            table.tokens = [*tokens(table, vault=True), *[table.somewhere] * count]
            step.tell(f"The table has {counted(count, 'encounter token')}.")
        case acts.SetBearer(figure):
            _set_bearer(table, None if figure is None else table.figure(figure))
        case acts.Summon(tier):
            yield from encounters.summon(table, table.somewhere, tier)
        case acts.AddGoodie(figure, name):
            if name not in catalogue(table.rulebook):
                raise DelvekitError("There is no such goodie.")
            _give(table, _holder(table, figure), belongings.roll_item(table, name=name))
        case acts.MoveGoodie(entry, owner, to):
            step.title, taker = "A goodie changes hands", None if to is None else _holder(table, to)
            item = _take(table, owner, entry)
            if taker:
                _give(table, taker, replace(item, bought_as=None, written=""))
            else:
                step.tell(f"The {item.name} is gone.")
        case acts.SetCharges(entry, owner, charges):
            hero = _holder(table, owner)
            items = list(belongings.items_of(hero))
            index = _index(items, entry)
            if not 1 <= charges <= (most := items[index].goodie.charges or 0):
                raise DelvekitError(f"The {items[index].name} holds from 1 to {counted(most, 'charge')}.")
            items[index] = replace(items[index], charges=charges, written="")
            belongings.set_items(table, hero, items)
            step.tell(f"The {items[index].name} has {counted(charges, 'charge')}.")
        case _:
            assert_never(act)


def _set_wounds(table: Table, figure: Figure, left: int) -> Playing[None]:
    """To set the fallen on their feet is to say that they never fell, so their party gets the death back."""
    if figure.status == "outside" or (figure.band and figure.status == "dead"):
        raise DelvekitError(f"{figure.name} is not on the table.")
    if left > figure.profile.wounds:
        raise DelvekitError(f"{figure.name} has {counted(figure.profile.wounds, 'wound')} at most.")
    table.step.tell(f"{figure.name} has {counted(left, 'wound')} left.")
    figure.health = left
    if not left:
        others, table.hurt = table.hurt, [figure]  # their blows are still in the air
        yield from wounds.settle(table)
        table.hurt = others
    elif figure.status != "standing":
        table.set_status(figure, "standing")
        figure.side.deaths, figure.side.finished = max(0, figure.side.deaths - 1), False
        table.falls[figure] -= 1


def may_bear_the_flag(table: Table, figure: Figure) -> bool:
    return table.setting.scenario.candidates == "flag" and not figure.band and figure.status == "standing"


def _set_bearer(table: Table, hero: Figure | None) -> None:
    """This says where the flag was all along, so it may still change hands in this turn."""
    if hero and may_bear_the_flag(table, hero):
        moved_on, table.sites = table.flag_moved_on, {}
        flag.pick_up(table, hero)
        table.flag_moved_on = moved_on
    elif not hero and table.bearer:
        flag.let_go(table, table.bearer)
    else:
        raise DelvekitError(f"{hero.name} cannot carry a flag." if hero else "Nobody has the flag.")
    table.thief_of_flag = None


def _remove(table: Table, figure: Figure) -> None:
    if figure.status not in ("standing", "down"):
        raise DelvekitError(f"{figure.name} is not on the table.")
    wounds.die(table, figure)
    table.bands = [band for band in table.bands if band.figures]


def _holder(table: Table, number: int) -> Figure:
    if not (figure := table.figure(number)).member or figure.status == "dead":
        raise DelvekitError(f"{figure.name} cannot hold goodies.")
    return figure


def _index(items: list[Item], entry: str) -> int:
    if entry not in (entries := [entry_of(item) for item in items]):
        raise DelvekitError("That goodie is no longer there.")
    return entries.index(entry)


def _take(table: Table, owner: int | None, entry: str) -> Item:
    if owner is None:
        pile = table.piles.get(table.somewhere, [])
        return pile.pop(_index(pile, entry))
    hero = _holder(table, owner)
    items = list(belongings.items_of(hero))
    item = items.pop(_index(items, entry))
    belongings.set_items(table, hero, items)
    return item


def _give(table: Table, hero: Figure, item: Item) -> None:
    belongings.set_items(table, hero, (*belongings.items_of(hero), item))
    table.emit(GoodieMoved(hero.number, item.name, "gained"))
