"""The parts of a house-rules file that are not rows of a chart: traits, rewards and what playing cards mean."""

from typing import Any

from msgspec.structs import replace

from delvekit.rules.critters import Trait
from delvekit.rules.house_rules.fields import (
    LONGEST_NAME,
    LONGEST_TEXT,
    Faults,
    dice,
    folded,
    lines,
    read_table,
    shown,
    text,
)
from delvekit.rules.rulebook import CardResult, Rulebook

_MOST_TRAITS = 40
_COURTS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
_TEXT = lines(LONGEST_TEXT)


def with_traits(rulebook: Rulebook, table: Any, faults: Faults) -> Rulebook:
    if not isinstance(table, dict) or len(table) > _MOST_TRAITS:
        faults.add("traits", f'write up to {_MOST_TRAITS} lines like Slippery = "what it does", under [traits].')
        return rulebook
    traits = dict(rulebook.traits)
    keys = {folded(name): key for key, trait in traits.items() for name in (key, trait.name)}
    for typed, words in table.items():
        with faults.at(f"traits ({shown(typed)})"):
            name = text(LONGEST_NAME)(typed)
            key = keys.setdefault(folded(name), name)
            if key in traits and traits[key].house:
                faults.add("traits", f"{shown(name)} is given twice. Keep one.")
            # Named first, so that a faulty text does not also fault each critter that has the trait.
            traits[key] = replace(traits.get(key) or Trait(name[0].upper() + name[1:], ""), house=True)
            traits[key] = replace(traits[key], text=_TEXT(words))
    return replace(rulebook, traits=traits)


def with_rewards(rulebook: Rulebook, table: Any, faults: Faults) -> Rulebook:
    rewards: dict[Any, Any] = dict(rulebook.rewards)
    readers = {"gold": dice(0, 100_000), "goodies": dice(0, 20)}
    tiers = read_table(table, dict.fromkeys(rewards, lambda value: value), "a tier", "rewards", faults)
    for tier, given in tiers.items():
        changes = read_table(given, readers, "a key of a reward", f"rewards.{tier}", faults)
        rewards[tier] = replace(rewards[tier], house=bool(changes), **changes)
    return replace(rulebook, rewards=rewards)


def _reworded(results: tuple[CardResult, ...], texts: dict[str, str], suit: str = "") -> tuple[CardResult, ...]:
    return tuple(
        replace(result, text=texts[name], house=True) if (name := _card_name(result, suit)) in texts else result
        for result in results
    )


def _card_name(result: CardResult, suit: str = "") -> str:
    return f"{_COURTS[result.card]} of {suit}" if suit else result.card.lower().replace("\N{EN DASH}", "-")


def with_shrine(rulebook: Rulebook, table: Any, faults: Faults) -> Rulebook:
    shrine = rulebook.shrine
    names = [_card_name(result) for result in shrine.numbers]
    names += [_card_name(result, suit) for suit, results in shrine.courts.items() for result in results]
    texts = read_table(table, dict.fromkeys(names, _TEXT), "a card like 'king of hearts'", "shrine", faults)
    courts = {suit: _reworded(results, texts, suit) for suit, results in shrine.courts.items()}
    return replace(rulebook, shrine=replace(shrine, numbers=_reworded(shrine.numbers, texts), courts=courts))


def with_contents(rulebook: Rulebook, table: Any, faults: Faults) -> Rulebook:
    texts = read_table(table, dict.fromkeys(map(_card_name, rulebook.contents), _TEXT), "a card", "contents", faults)
    return replace(rulebook, contents=_reworded(rulebook.contents, texts))


SECTIONS = {"traits": with_traits, "rewards": with_rewards, "shrine": with_shrine, "contents": with_contents}
