"""Plays a step, by handing each act to the engine's own rule for it."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.game import acting, combat, encounters, exploring, flag, hazards, moving, turns, wounds
from delvekit.game.choices import DONE, Choice, ComeBack, Decision, Give, Playing, Strike
from delvekit.game.companion import acts, offers
from delvekit.game.companion.corrections import correct
from delvekit.game.companion.open_dice import plain
from delvekit.game.companion.steps import Option, Step
from delvekit.game.companion.table import Table
from delvekit.game.events import Placed, TokenPlaced
from delvekit.game.ground import Hole
from delvekit.game.profiles import Power
from delvekit.game.squares import Square
from delvekit.game.state import Figure, GameOver, Lock
from delvekit.rules import effects as fx
from delvekit.rules.parties.model import Party

_ROLLS_OF_A_SHOT = 2  # the attack and the defence, which are the same whoever stands in the way


def play_step(table: Table, step: Step, parties: Sequence[Party]) -> None:
    """Raises Asking if it must wait for the players, and DelvekitError if the act cannot be done."""
    table.begin(step)
    if table.ended and not isinstance(step.act, acts.MoveGoodie):  # the spoils are shared out on the way home
        raise DelvekitError("The game is over. Undo its end to play on.")
    playing = _play(table, step.act, parties)
    try:
        decision = next(playing)
        while True:
            decision = playing.send(_decide(table, decision))
    except StopIteration:
        pass
    except GameOver as end:
        turns.announce(table, end)


def _decide(table: Table, decision: Decision) -> Choice:
    if decision.question == "move":
        runner = f"{decision.player.name} runs them, and moves" if len(table.parties) > 1 else "Move"
        table.step.tell(f"{runner} them at once.", "rule")
        return DONE
    choices = decision.choices()
    if isinstance(first := choices[0], Give):
        gifts = [choice for choice in choices if isinstance(choice, Give)]
        options = [Option(n, gift.hero.name, _fit(gift), gift.hero.side.entrance) for n, gift in enumerate(gifts)]
        text = first.item.goodie.text if first.item.goodie.house else plain(first.item.goodie.text)
        return gifts[table.step.ask(f"Who takes the {first.item.name}?\n{text}", options)[0]]
    if decision.question != "come-back":
        return first
    if first == DONE:
        options = [Option(1, "Miss a turn, and come back"), Option(0, "Go home with the loot")]
        return choices[table.step.ask(f"{decision.player.name} is outside. What now?", options)[0]]
    options = [Option(n, f"Entrance {way.entrance}") for n, way in enumerate(choices) if isinstance(way, ComeBack)]
    way = choices[table.step.ask(f"Where does {decision.player.name} come back in?", options)[0]]
    assert isinstance(way, ComeBack)
    table.step.tell(f"Set them on the stairs of entrance {way.entrance}.", "rule")
    return way


def _fit(gift: Give) -> str:
    assert gift.hero.member
    calling = gift.hero.member.hero_class
    return calling if gift.item.suits(calling) else f"{calling}, cannot use it"


def _play(table: Table, act: acts.Act | acts.Begin, parties: Sequence[Party]) -> Playing[None]:
    if isinstance(act, acts.Begin):
        table.step.title = "The game is dealt"
        turns.set_up(table, parties)
        table.name_heroes_apart()
        for party in table.parties:  # in the order of play
            table.step.tell(f"{party.name} starts at entrance {party.entrance}.")
        yield from _next_turn(table)
    elif isinstance(act, acts.Correction):
        yield from correct(table, act)
    elif isinstance(act, acts.Attack):
        yield from _attack(table, act)
    elif isinstance(act, acts.Call):
        table.step.title = _offered(offers.calls(table), act)
        yield from _land(table)
        yield from _call(table, act)
    else:
        figure = table.figure(act.figure)
        table.step.title = f"{figure.name}: {_offered(offers.deeds(table, figure), act)}"
        yield from _land(table)
        if not isinstance(act, acts.TakeFlag | acts.Search):  # which are done in passing
            table.acted.add(figure)
        yield from _deed(table, figure, act)
        yield from wounds.settle(table)


def _offered(offered: Iterable[offers.Offer], act: acts.Act) -> str:
    if isinstance(act, acts.Touch) and act.thing == "portal":  # whether it asks who goes or not
        act = replace(act, assume=True)
    for offer in offered:
        if offer.act == act:
            return offer.label
    raise DelvekitError("That cannot be done now.")


def _land(table: Table) -> Playing[None]:
    caught, table.caught = table.caught, []
    yield from acting.land_blows(table, caught)


def _next_turn(table: Table) -> Playing[None]:
    waiting = [party for party in table.parties if not party.finished]
    later = [party for party in waiting if table.round and party.seat > table.active.seat]
    if not later:
        table.round += 1
    table.acted, table.struck, table.strikes = set(), set(), []
    party = (later or waiting)[0]
    if (yield from turns.begin_turn(table, party)) and party.standing:
        turns.initiative(table, party)
    for hero in party.heroes:
        if hero.status == "down" and not wounds.turns_left(hero):
            table.step.tell(f"This is the last turn in which {hero.name} can be revived.", "bad")


def _site(table: Table, site: int) -> Square:
    return next(square for square, number in table.sites.items() if number == site)


def _call(table: Table, act: acts.Call) -> Playing[None]:
    party = table.active
    match act:
        case acts.EndTurn():
            yield from turns.end_turn(table, party)
            yield from _next_turn(table)
        case acts.EndGame():
            raise turns.time_called(table)
        case acts.TryToken(vault):
            if not offers.tokens(table, vault=vault):  # the paper knows best
                table.tokens.append(table.somewhere)
            yield from encounters.try_token(table, offers.tokens(table, vault=vault)[0])
        case acts.OpenLair(site):
            quest = table.setting.scenario.effect
            assert isinstance(quest, fx.KillEvil)
            yield from encounters.open_lair(table, _site(table, site), quest)
        case acts.Hinder():
            party.hindrances -= 1
            table.tokens.append(table.somewhere)
            table.emit(TokenPlaced(table.board.cells[table.somewhere], party.entrance))
        case acts.Sight(critter, seen):
            band = table.figure(critter).band
            assert band
            if seen:
                yield from encounters.rouse(table, band)
            else:
                band.quarry = None
                table.step.tell("They wait for whoever sees them next.")
        case acts.LandBlows():
            pass  # as before any other call
        case _:
            assert_never(act)


def _deed(table: Table, figure: Figure, act: acts.FigureAct) -> Playing[None]:
    cell = table.board.cells[table.somewhere]
    match act:
        case acts.TryLock(thing=thing, again=again):
            if again is None:
                lock = Lock(thing, (table.somewhere,), 0 if thing == "door" else None)
                table.locks.append((lock, f"{figure.name} tried it in round {table.round}"))
            yield from exploring.try_lock(table, figure, table.locks[-1 if again is None else again][0])
        case acts.Touch(thing=thing, number=number):
            yield from exploring.touch(table, figure, offers.things(table, thing)[number - 1])
        case acts.Heal():
            patient = table.figure(act.patient)
            only_now_fallen = patient.status == "down" and not wounds.turns_down(patient)
            acting.heal_after_blows(table, figure, patient, set() if only_now_fallen else table.struck)
        case acts.Climb(helped=helped):
            figure.helpers = int(helped)
            hazards.climb(table, figure, table.somewhere)
        case acts.Jump(inches=inches, over=over):
            if not hazards.clears(table, figure, inches):
                table.below = {"pit": Hole(0, False), "deep water": Hole(0, True)}.get(over)
                hazards.fall_in(table, figure, table.somewhere)
        case acts.ClimbIn():
            figure.hole = Hole(0, False)
            table.emit(Placed(figure.number, cell, "climbed-in"))
        case acts.Search(site=site):
            flag.reach_site(table, figure, _site(table, site))
            if table.flag is not None:
                flag.pick_up(table, figure)
        case acts.TakeFlag():
            table.sites = {}
            flag.pick_up(table, figure)
        case acts.Escape():
            acting.escape(table, figure)
        case acts.GoOut() if figure.band:
            turns.flee(table, figure)
            table.bands = [band for band in table.bands if band.figures]
        case acts.GoOut(together=together):
            for hero in [hero for hero in figure.side.standing if not hero.hole] if together else [figure]:
                moving.go_out(table, hero)
        case _:
            assert_never(act)


def _attack(table: Table, act: acts.Attack) -> Playing[None]:
    by = table.figure(act.figure)
    power = next((power for power in offers.powers(by) if power.name == act.power), None)
    if not power:
        raise DelvekitError(f"{by.name} cannot do that now.")
    targets = tuple(map(table.figure, dict.fromkeys(act.targets)))
    past = [other for other in map(table.figure, dict.fromkeys(act.past)) if other not in (by, *targets)]
    if not targets or (len(targets) > 1 and not offers.takes_several(power)):
        raise DelvekitError("Choose a target.")
    if not set(targets) <= set(offers.targets(table, by, power)) or any(one.status != "standing" for one in past):
        raise DelvekitError("That target is no longer there to attack.")
    table.step.title = f"{by.name}: {'free attack' if act.free else power.name}"
    if act.free:
        if power is not by.profile.melee:
            raise DelvekitError("A free attack is a blow hand to hand.")
        combat.blow(table, by, power, targets[0], free=True)
        yield from _land(table)
        return
    table.acted.add(by)
    strike = Strike(by, power, targets)
    table.strikes.append(strike)
    combat.begin(table, strike)
    standing = [one for one in table.figures if one.status == "standing"]
    if isinstance(power.rule, fx.Grenade):
        strays = table.strays
        combat.throw(table, by, power.rule, targets[0])
        if act.assume:
            _burn(table, by, power, targets if table.strays == strays else (), standing)
        else:
            combat.burn(table, by, power, table.ask_who(f"Who is in the {power.side}″ × {power.side}″ blast?"))
    elif offers.takes_several(power):
        _burn(table, by, power, targets, offers.targets(table, by, power))
    elif power.kind == "shot":
        between = [*past, *table.mentioned]
        combat.shoot(table, by, power, targets[0], between)
        others = [one for one in standing if one not in (by, *targets, *past)]
        table.assume("Shot past anyone? Nearest first.", between, others, _ROLLS_OF_A_SHOT)
    else:
        for target in combat.strike(table, strike):
            table.caught.append((strike, target))
            if power.kind == "tongue":
                table.step.tell(f"When the blows land, {target.name} is dragged to its mouth.", "rule")
    table.struck.update(table.hurt)


def _burn(table: Table, by: Figure, power: Power, first: Sequence[Figure], able: Sequence[Figure]) -> None:
    """Those who are mentioned later roll last, so the rolls before theirs stand."""
    caught = list(dict.fromkeys([*first, *table.mentioned]))
    before = len(table.hurt)
    combat.burn(table, by, power, caught)
    if len(caught) > 1:  # a phone shows how a long step ended
        hurt = ", ".join(figure.name for figure in table.hurt[before:])
        table.step.tell(f"Of {len(caught)} caught, it wounds {hurt or 'none'}.", "turn")
    where = f"the {power.side}″ blast" if power.side else "sight"
    words = f"Anyone {'else ' if caught else ''}in {where}?"
    table.assume(words, caught, [one for one in able if one not in caught])
