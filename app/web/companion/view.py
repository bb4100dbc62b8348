"""All that a phone shows, with the taps that it may send. The page works nothing out for itself."""

from collections.abc import Iterable, Iterator
from typing import Any

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.game import combat, flag, wounds
from delvekit.game.belongings import items_of
from delvekit.game.companion import acts, fights, grids, offers
from delvekit.game.companion.corrections import may_bear_the_flag
from delvekit.game.companion.open_dice import plain
from delvekit.game.companion.steps import Step
from delvekit.game.companion.table import Table
from delvekit.game.narration import ENDINGS
from delvekit.game.profiles import Power
from delvekit.game.state import Figure, Side
from delvekit.printables.icons import critter_glyph, has_icon
from delvekit.rules.parties.goodies import catalogue, in_use
from delvekit.rules.parties.model import Item
from delvekit.rules.solitaire import solitaire_rules
from delvekit.web.companion.endings import left_behind, recorded
from delvekit.web.companion.store import SavedGame

Record = dict[str, Any]

_GROUP_ICONS = {
    "Test a token": "encounter",
    "Vault": "encounter",
    "Hinder": "trap",
    "Shake off critters": "quickening",
    "Come upon critters": "critter",
    "See a lair": "lair",
    "Try a door": "mdi:door",
    "Try a container": "chest",
    "Try a lock again": "closed-chest",
    "Touch a special spot": "special",
    "Use a portal": "portal",
    "Heal": "potion",
    "Loot": "loot",
    "Climb out": "pit",
    "Take the flag": "flag",
    "Look for the flag": "flag",
    "Carry the flag out": "flag",
}
_A_BUTTON_EACH = ("Touch a special spot", "Use a portal")  # other groups open a list
_POWER_ICONS = {
    "melee": "mdi:sword",
    "shot": "archer",
    "backstab": "backstab",
    "bolt": "mdi:lightning-bolt",
    "blast": "fireball",
    "grenade": "fireball",
    "banish": "mdi:weather-sunny",
    "quicken": "quickening",
    "shield": "shield",
}


def view_of(game: SavedGame, steps: int) -> Record:
    """`steps` is how many of the latest to give."""
    companion = game.companion
    table, setting = companion.table, companion.setting
    playing = not table.ended and not companion.asking
    unsettled = companion.unsettled()
    return {
        "seen": len(companion.entries),
        "dungeon": setting.dungeon.name,
        "scenario": {"name": setting.scenario.name, "goal": plain(setting.scenario.victory)},
        "round": table.round,
        "active": table.active.entrance,
        "runner": table.previous(table.active).entrance if table.parties else 0,
        "tokens": len(offers.tokens(table)),
        "death_cost": table.play.death_cost,
        "parties": [_party(game, side) for side in table.parties],
        "figures": [_figure(table, one, playing) for one in table.figures if not one.band or one.status == "standing"],
        "floor": [_goodie(table, item) for item in table.piles.get(table.somewhere, ())],
        "calls": _grouped(offers.calls(table)) if playing else [],
        "grids": grids.grids(table) if playing else [],
        "asking": companion.asking and {"step": table.step.number, "about": companion.asking},
        "ended": _ending(table),
        "steps": [
            {
                "number": step.number,
                "title": step.title or "Waiting",
                "party": step.party,
                "told": step.told,
                "targets": _aimed_at(step),
                "mentions": grids.mentions(table, step) if step in unsettled else None,
            }
            for step in companion.steps[-steps:]
        ],
        "earlier": max(0, len(companion.steps) - steps),
        "goodies": sorted(catalogue(table.rulebook)),
        "alone": _critters_steps() if setting.players == 1 else None,
        "tiers": list(table.rulebook.critters),
    }


def _aimed_at(step: Step) -> int:
    """A phone sizes the step by this. A throw may land wide, so it needs the room of any other deed."""
    return len(step.act.targets) if isinstance(step.act, acts.Attack) and not step.act.assume else 0


def _critters_steps() -> Record:
    passage = solitaire_rules().critters
    return {"title": passage.title, "lines": [plain(line) for line in passage.lines]}


def _ending(table: Table) -> Record | None:
    if not (ended := table.ended):
        return None
    return {"winner": ended.winner, "why": f"In round {ended.round}, {ENDINGS[ended.ending]}."}


def _party(game: SavedGame, side: Side) -> Record:
    table, style = game.companion.table, game.deal.styles[side.place]
    record = {
        "entrance": side.entrance,
        "name": side.name,
        "colour": style.colour,
        "icon": style.symbol,
        "gold": side.gold,
        "deaths": side.deaths,
        "hindrances": side.hindrances,
        "score": table.score(side),
        "exits": flag.exit_numbers(table, side),
        "state": ("Gone home" if side.alive else "Wiped out") if side.finished else "",
    }
    if table.ended:
        try:
            record["news"] = [*recorded(game, side).news, *left_behind(game, side)]
        except DelvekitError as error:
            record["unrecorded"] = str(error)
    return record


def _grouped(offered: Iterable[offers.Offer]) -> list[Record]:
    groups: dict[str, list[Record]] = {}
    for offer in offered:
        groups.setdefault(offer.group, []).append({"label": offer.label, "hint": offer.hint, "tap": offer.act})
    return [
        {"name": name, "icon": _GROUP_ICONS.get(name, "mdi:dots-horizontal"), "offers": shared}
        for name, members in groups.items()
        for shared in ([[member] for member in members] if name in _A_BUTTON_EACH else [members])
    ]


def _figure(table: Table, figure: Figure, playing: bool) -> Record:
    profile, member = figure.profile, figure.member
    critter = profile.critter
    calling = member.hero_class if member and has_icon(member.hero_class) else "critter"
    numbers = f"mv{profile.move} · av{profile.melee.av} d{profile.melee.die}"
    numbers += f" · dv{combat.dv_of(table, figure)} d{profile.defence_die}" + (
        f" · mr{profile.mr}" if profile.mr else ""
    )
    fighting = figure.band.quarry if figure.band else figure.side
    return {
        "number": figure.number,
        "name": figure.name,
        "own_name": table.own_names.get(figure, figure.name),
        "kind": f"{member.race} {member.hero_class}" if member else f"{figure.band and figure.band.tier} critter",
        "icon": critter_glyph(critter.name, critter.icon) if critter else calling,
        "party": figure.side.entrance,
        "turn_of": fighting and fighting.entrance,
        "status": figure.status,
        "left": max(0, figure.health),
        "wounds": profile.wounds,
        "numbers": numbers,
        "marks": list(_marks(table, figure)),
        "traits": list(_traits(table, figure)),
        "acted": figure in table.acted,
        "foe": fights.is_foe(table, figure),
        "has_flag": table.bearer is figure,
        "flag": _flag_offer(table, figure),
        "opens": bool(profile.picks),
        "holds": bool(member) and figure.status != "dead",
        "goodies": list(_carried(table, figure)),
        "powers": [_power(table, figure, power) for power in offers.powers(figure)] if playing else [],
        "deeds": _grouped(offers.deeds(table, figure)) if playing else [],
    }


def _flag_offer(table: Table, figure: Figure) -> Record | None:
    if table.bearer is figure:
        return {"label": "Put the flag on the floor", "tap": acts.SetBearer()}
    if may_bear_the_flag(table, figure):
        return {"label": f"Give {figure.name} the flag", "tap": acts.SetBearer(figure.number)}
    return None


def _marks(table: Table, figure: Figure) -> Iterator[str]:
    if figure.status == "down":
        left = wounds.turns_left(figure)
        yield f"Mostly dead: {counted(left, 'turn')} left" if left else "Mostly dead: this turn is the last"
    elif figure.status != "standing":
        yield figure.status.capitalize()
    elif figure.health <= 0:
        yield "Falls when the blows land"
    marks = {
        "Has the flag": table.bearer is figure,
        "Takes the flag when the blows land": table.thief_of_flag is figure and table.flag_moved_on != table.turn,
        "In deep water": figure.hole and figure.hole.water,
        "In a pit": figure.hole and not figure.hole.water,
        "Shielded": figure.shielded_by,
        "Quickened": figure.quickened,
        "Quickened next turn": figure.quickened_next,
        f"+{figure.bonus} av": figure.bonus,
        f"Has not noticed {figure.unaware_of}": figure.unaware_of,
        f"Holds {figure.taxes} gold": figure.taxes,
        "Has a bow": figure.band and figure.profile.power("shot"),
        "Waits to be seen": figure.band and not figure.band.quarry,
    }
    yield from (words for words, holds in marks.items() if holds)


def _traits(table: Table, figure: Figure) -> Iterator[str]:
    if critter := figure.profile.critter:
        for trait in (table.rulebook.traits[key] for key in critter.traits):
            yield f"{trait.name}: {trait.text if trait.house else plain(trait.text)}"
        if critter.special:
            yield critter.special if critter.house else plain(critter.special)


def _carried(table: Table, figure: Figure) -> Iterator[Record]:
    """Of two alike, only one may be in use."""
    used = list(in_use(figure.member)) if figure.member else []
    for item in items_of(figure):
        yield _goodie(table, item) | {"in_use": item in used}
        if item in used:
            used.remove(item)


def _goodie(table: Table, item: Item) -> Record:
    goodie = item.goodie
    return {
        "entry": offers.entry_of(item),
        "name": item.name,
        "text": goodie.text if goodie.house else plain(goodie.text),
        "charges": item.charges,
        "most": goodie.charges,
        "suits": [hero.number for hero in table.own_names if hero.member and item.suits(hero.member.hero_class)],
    }


def _power(table: Table, figure: Figure, power: Power) -> Record:
    profile = figure.profile
    facts = [f"av{power.av} d{power.die}"] if power.die else []
    if power.reach != 1:
        facts.append(f"{power.reach}″" if power.reach else "in sight")
    if power.side:
        facts.append(f"{power.side}″ square")
    if power.kind == "melee" and profile.attacks > 1:
        facts.append(f"{profile.attacks} a turn")
    if profile.twice == power.kind:
        facts.append("twice if unmoved")
    return {
        "name": power.name,
        "kind": power.kind,
        "icon": _POWER_ICONS.get(power.kind, "mdi:creation"),
        "hint": ", ".join(facts) or "in contact",
        "tap": grids.attack(figure, power, ()),
        "targets": [target.number for target in offers.targets(table, figure, power)],
    }
