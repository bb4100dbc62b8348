"""Owning goodies: naming them, rolling them, and choosing which are used and kept."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.basics.spelling import folded
from delvekit.rules.charts import Chart, RowT
from delvekit.rules.dice import Dice
from delvekit.rules.heroes import Goodie
from delvekit.rules.parties.model import Equipment, Item, Member, Party, kind_name, party_rules
from delvekit.rules.parties.words import look_up
from delvekit.rules.rulebook import Rulebook, load_rulebook

_CHARGES = re.compile(r"\s*(\d{1,6})\s*(?:charges?\s*)?(?:left\s*)?", re.IGNORECASE)


def catalogue(rulebook: Rulebook) -> dict[str, Goodie]:
    """Every goodie by name. One that house rules took off the charts can still be owned."""
    charts = [*load_rulebook().goodies.values(), *rulebook.goodies.values()]
    known = {goodie.name: goodie for chart in charts for goodie in chart.rows}
    return {gear.name: known[gear.goodies[0]] for gear in party_rules().equipment} | known


def weapon_kinds(goodie: Goodie, rulebook: Rulebook) -> list[Goodie]:
    """The types that a silver or poisoned weapon can have, one for each roll."""
    if not goodie.type_roll:
        return []
    charts = [*rulebook.goodies.values(), *load_rulebook().goodies.values()]
    chart = next(chart for chart in charts if goodie in chart.rows)
    return [chart.row_for(total) for total in Dice.parse(goodie.type_roll).outcomes]


def read_item(text: str, rulebook: Rulebook) -> Item:
    """A goodie's name, and after it in brackets its charges or its type: `Wand of Fireballs (7 left)`."""
    known = catalogue(rulebook)
    name, *notes = [text] if folded(text) in map(folded, known) else text.replace(")", "").split("(")
    goodie = look_up(name.strip(), known, "a goodie")
    item = Item(goodie, goodie.charges, written=text)
    for note in notes:
        if count := _CHARGES.fullmatch(note):
            if not 0 < int(count[1]) <= (goodie.charges or 0):
                held = f"holds from 1 to {counted(goodie.charges, 'charge')}" if goodie.charges else "has no charges"
                raise DelvekitError(f"{goodie.name} {held}, so it cannot have {count[1]} left.")
            item = replace(item, charges=int(count[1]))
        elif kinds := {kind_name(kind): kind for kind in weapon_kinds(goodie, rulebook)}:
            item = replace(item, kind=look_up(note, kinds, "a type of weapon"))
        else:
            raise DelvekitError(f'{goodie.name} cannot be "({note[:60]})". Brackets hold charges, such as "(7 left)".')
    return item


def equipped(gear: Equipment, hero_class: str, rulebook: Rulebook) -> Item:
    known = catalogue(rulebook)
    forms = [Item(known[name], known[name].charges, bought_as=gear) for name in gear.goodies]
    return next((item for item in forms if item.suits(hero_class)), forms[0])


def _worth(item: Item, hero_class: str) -> tuple[int, int]:
    """A rough measure, which only ranks the goodies of one slot. To teach a hero their own skill is worth nothing."""
    effects, skills = item.goodie.effects, load_rulebook().classes[hero_class].skills
    if any(effect.stat == "av" and effect.becomes and set(effect.rolls) & set(skills) for effect in effects):
        return 0, 0
    return sum(effect.add + bool(effect.becomes) for effect in effects), item.charges or 0


def in_use(member: Member, favourites: Sequence[Item] = ()) -> list[Item]:
    """The best goodies of each slot that suit the hero, and every potion. These also carry over to the next game."""
    chosen: list[Item] = []
    ranked = sorted(member.items, key=lambda item: (item in favourites, _worth(item, member.hero_class)), reverse=True)
    for item in ranked:
        slot, name = item.goodie.slot, item.goodie.name
        rivals = [other.goodie.name for other in chosen if other.goodie.slot == slot]
        room = slot == "carried" or len(rivals) < party_rules().slots.get(slot, 1)
        if item.suits(member.hero_class) and ((room and name not in rivals) or "potion" in name.lower()):
            chosen.append(item)
    return chosen


def _roll(chart: Chart[RowT], rng: Random) -> RowT:
    dice = Dice.parse(chart.die)
    pips = sum(rng.randint(1, dice.sides) for _ in range(dice.count))
    return chart.row_for(max(0, pips + dice.bonus) * dice.times)


def _random_item(rulebook: Rulebook, rng: Random) -> Item:
    goodie = _roll(look_up(_roll(rulebook.goodie_kind, rng).text, rulebook.goodies, "a goodie table"), rng)
    kinds = weapon_kinds(goodie, rulebook)
    return Item(goodie, goodie.charges, rng.choice(kinds) if kinds else None)


def with_rolled_goodies(party: Party, rulebook: Rulebook, seed: str) -> Party:
    """Roll the level's goodies. Duplicates stand. Each goes to the least laden of those who gain most by it."""
    rng, members = Random(f"goodies/{seed}"), list(party.members)
    for _ in range(rulebook.levels[party.level].goodies):
        item = _random_item(rulebook, rng)
        offers = [replace(member, items=(*member.items, item)) for member in members]
        merits = [
            (not new.dead, len(in_use(new)) > len(in_use(old)), item.suits(new.hero_class), -len(new.items))
            for old, new in zip(members, offers, strict=True)
        ]
        taker = merits.index(max(merits))
        members[taker] = offers[taker]
    return replace(party, members=tuple(members), rolled_by=seed)
