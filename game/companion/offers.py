"""What can be tapped just now, in words. An act is allowed only if it is on offer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, get_args

from delvekit.basics.phrases import counted
from delvekit.game import actions, belongings, exploring, flag, turns, wounds
from delvekit.game.companion import acts
from delvekit.game.companion.table import Table
from delvekit.game.profiles import Power
from delvekit.game.squares import Square
from delvekit.game.state import Figure
from delvekit.rules import effects as fx
from delvekit.rules.parties.model import Item


class Offer(NamedTuple):
    group: str  # offers of one group share a button
    label: str
    act: acts.Act
    hint: str = ""


def entry_of(item: Item) -> str:
    """A goodie's name, with its type and the charges left."""
    return replace(item, written="", bought_as=None).entry


def kind_of(critter: Figure) -> str:
    """Its name without its number."""
    return critter.name.rstrip("0123456789 ")


def tokens(table: Table, *, vault: bool = False) -> list[Square]:
    return [token for token in table.tokens if bool(table.board.mainland >> token & 1) != vault]


def things(table: Table, thing: str) -> list[Square]:
    setting = table.setting
    return {"spot": list(setting.spots), "portal": setting.portals, "prize": setting.prizes}[thing]


def calls(table: Table) -> Iterator[Offer]:
    """What the party does as one."""
    party = table.active
    yield Offer("turn", "End the turn", acts.EndTurn())
    yield Offer("game", "End the game", acts.EndGame())
    if table.blows_in_the_air:
        yield Offer("blows", "Land the blows", acts.LandBlows())
    if not party.standing:
        return
    yield Offer("Test a token", "Test a token", acts.TryToken(), f"{len(tokens(table))} left")
    if tokens(table, vault=True):
        yield Offer("Vault", "Test the vault’s token", acts.TryToken(vault=True))
    if isinstance(table.setting.scenario.effect, fx.KillEvil):
        yield from (Offer("See a lair", f"See lair {site}", acts.OpenLair(site)) for site in table.sites.values())
    if party.hindrances:
        hint = f"{party.hindrances} left, {table.play.hindrance_distance}″ from heroes"
        yield Offer("Hinder", "Hinder a rival" if len(table.parties) > 1 else "Push your luck", acts.Hinder(), hint)
    for band in table.bands:
        first = band.figures[0]
        name = kind_of(first)
        if (row := first.profile.critter) and row.singular == name and len(band.figures) > 1:
            name = row.name
        if band.quarry is party:
            hint = f"{counted(table.play.trail_lost_after, 'turn')} unseen"
            yield Offer("Shake off critters", f"Shake off {name}", acts.Sight(first.number, False), hint)
        elif not band.quarry:
            yield Offer("Come upon critters", f"Come upon {name}", acts.Sight(first.number, True))


def deeds(table: Table, figure: Figure) -> Iterator[Offer]:
    """What a figure can do besides attacking."""
    own_turn = (figure.band.quarry if figure.band else figure.side) is table.active
    if figure.status != "standing" or figure.health <= 0 or not own_turn:
        return
    number = figure.number
    if not figure.band and belongings.item_with(figure, fx.SendHome):
        yield Offer("Other deeds", "Use the Escape Key", acts.Escape(number))
    if figure.hole:
        yield Offer("Climb out", "Climb out", acts.Climb(number))
        yield Offer("Climb out", "Climb out with a hand", acts.Climb(number, True), f"+{table.play.helping_hand}")
        return
    if figure.profile.heals or belongings.item_with(figure, fx.Heals):
        yield from _healing(figure)
    if turns.is_fleeing(table, figure):
        yield Offer("Get away", "Get away", acts.GoOut(number), "If it ends the turn out of sight")
    if not figure.band:
        yield from _locks(table, figure)
        yield from _pickings(table, figure)
        yield from _touches(table, figure)
        yield from _ways_out(table, figure)
    for inches in range(1, len(table.play.jumps) + 1):
        for gap in get_args(acts.Gap):
            yield Offer("Other deeds", f"Jump {inches}″ of {gap}", acts.Jump(number, inches, gap))
    yield Offer("Other deeds", "Climb down into a pit", acts.ClimbIn(number))


def _healing(healer: Figure) -> Iterator[Offer]:
    for patient in healer.side.heroes or healer.side.standing:
        if not actions.heal_fault(healer, patient):
            verb = "Heal" if patient.health > 0 else "Revive"
            odds = wounds.turns_down(patient) if patient.status == "down" else 0
            hint = f"Too late on {odds} or less" if odds else "After the blows"
            hint += "" if healer.profile.heals else ". Uses a potion"
            yield Offer("Heal", f"{verb} {patient.name}", acts.Heal(healer.number, patient.number), hint)


def _locks(table: Table, hero: Figure) -> Iterator[Offer]:
    if actions.opens_locks(hero):
        hint = f"{exploring.best_way_in(hero)}, {'disarms' if hero.profile.picks else 'springs'} traps"
        yield Offer("Try a door", "Try a door", acts.TryLock(hero.number, "door"), hint)
        yield Offer("Try a container", "Try a container", acts.TryLock(hero.number, "container"), hint)
        for index, (lock, first_try) in reversed(list(enumerate(table.locks))):
            if not lock.opened:
                act = acts.TryLock(hero.number, "container" if lock.door is None else "door", index)
                yield Offer("Try a lock again", f"Try the {lock.name} again", act, first_try)


def _place(table: Table, square: Square) -> str:
    room = table.board.space_at[table.board.cells[square]]
    return f"Room {room.id}" + (f", {room.name}" if room.name else "")


def _touches(table: Table, hero: Figure) -> Iterator[Offer]:
    for number, square in enumerate(things(table, "spot"), 1):
        if not exploring.touch_fault(table, hero, square):
            act = acts.Touch(hero.number, "spot", number)
            yield Offer("Touch a special spot", f"Touch the {table.setting.spots[square]}", act, _place(table, square))
    for number, square in enumerate(things(table, "portal"), 1):
        act = acts.Touch(hero.number, "portal", number, assume=True)
        yield Offer("Use a portal", f"Use portal {number}", act, _place(table, square))
    for number, square in enumerate(things(table, "prize"), 1):
        if square in table.prizes:
            yield Offer("Other deeds", "Take the vault’s prize", acts.Touch(hero.number, "prize", number))


def _pickings(table: Table, hero: Figure) -> Iterator[Offer]:
    if table.setting.scenario.candidates == "flag":
        if table.flag is not None:
            yield Offer("Take the flag", "Take the flag", acts.TakeFlag(hero.number))
        elif table.setting.hidden_flag:
            for site in table.sites.values():
                yield Offer("Look for the flag", f"Look at site {site}", acts.Search(hero.number, site))
    for item in table.piles.get(table.somewhere, ()):
        act = acts.MoveGoodie(entry_of(item), None, hero.number)
        yield Offer("Loot", f"Take the {item.name}", act, "From the floor")
    for body in (body for side in table.parties for body in side.heroes if body.status == "down"):
        for item in belongings.items_of(body):
            act = acts.MoveGoodie(entry_of(item), body.number, hero.number)
            yield Offer("Loot", f"Take the {item.name}", act, f"From {body.name}")


def _ways_out(table: Table, hero: Figure) -> Iterator[Offer]:
    if (ways := flag.exits(table, hero.side)) and flag.may_leave(table, hero, ways[0]):
        hint = f"By entrance {' or '.join(map(str, flag.exit_numbers(table, hero.side)))}"
        if table.bearer is hero:
            yield Offer("Carry the flag out", "Carry the flag out", acts.GoOut(hero.number), hint)
        else:
            yield Offer("Other deeds", "Go out by the stairs", acts.GoOut(hero.number), hint)
            yield Offer("Other deeds", "Lead the whole party out", acts.GoOut(hero.number, True), hint)


def powers(figure: Figure) -> list[Power]:
    """One who is beaten may still strike, since all the blows of a turn land together."""
    if figure.status != "standing" or figure.hole:
        return []
    return [power for power in (figure.profile.melee, *figure.profile.powers) if not (power.spell and figure.quickened)]


def takes_several(power: Power) -> bool:
    return power.kind in ("blast", "banish")


def may_target(table: Table, figure: Figure, power: Power, other: Figure) -> bool:
    if power.kind == "banish":
        return other.profile.undead
    if power.kind == "blast":
        return other is not figure or power.harm != "breath"
    return not actions.target_fault(table, figure, power, other)


def targets(table: Table, figure: Figure, power: Power) -> list[Figure]:
    """The likeliest come first."""
    found = [other for other in table.figures if other.status == "standing" and may_target(table, figure, power, other)]
    friendly = power.kind in ("shield", "quicken")

    def rank(other: Figure) -> tuple[bool, bool]:
        in_this_fight = (other.band.quarry if other.band else other.side) is table.active
        return not in_this_fight, (other.side is figure.side) != friendly

    return sorted(found, key=rank)
