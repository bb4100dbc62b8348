"""What the page calls the values of a setting."""

from functools import cache

from delvekit.options import PRINTING, SETTINGS
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.plans import plan_styles
from delvekit.settings.rule_sets import systems
from delvekit.systems.room_decks.rules.cards import decks


@cache
def choice_titles() -> dict[str, dict[str, str]]:
    """By flag, and then by value."""
    plain = {
        option.flag: {
            each: each if each in ("d66", "d36") else each.replace("-", " ").capitalize() for each in option.choices
        }
        for option in (*SETTINGS.values(), *PRINTING.values())
    }
    return plain | {
        "system": {name: system.title for name, system in systems().items()},
        "scenario": {name: scenario.name for name, scenario in load_rulebook().scenarios.items()},
        "plan": {name: style.title for name, style in plan_styles().items()},
        "objective": {card.code: card.name for card in decks().objectives.values()},
    }


def choice_title(flag: str, value: str) -> str:
    return choice_titles().get(flag, {}).get(value, value)
