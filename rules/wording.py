"""Card texts take their figures from the typed effects beside them, so that cards and engine cannot disagree.

In a template's text, `{wounds}` is a field of an effect in the same table, and `{play.death_cost}` one of play.toml.
`{wounds:wound}` counts a noun, `{amount:dice}` prints a roll, and `{dv:+}` gives a sign.
"""

from string import Formatter
from types import SimpleNamespace
from typing import Any

from delvekit.basics.phrases import counted
from delvekit.rules.dice import Dice

_EFFECT_KEYS = ("effect", "effects", "power")


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        if format_spec == "dice":
            return str(Dice.parse(value))
        if format_spec.isalpha():
            return counted(value, format_spec)
        return format(value, format_spec).replace("-", "\N{MINUS SIGN}")


def worded(tables: Any, figures: dict[str, Any] | None = None) -> Any:
    """The tables of a template, with the figures filled into every text."""
    if isinstance(tables, str):
        return _Wording().vformat(tables, (), figures or {}) if "{" in tables else tables
    if isinstance(tables, list):
        return [worded(each, figures) for each in tables]
    if not isinstance(tables, dict):
        return tables
    figures = (figures or {"play": _dotted(tables["play"])}) | _figures_of(tables)
    return {key: worded(value, figures) for key, value in tables.items()}


def _figures_of(table: dict[str, Any]) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for key in _EFFECT_KEYS:
        given = table.get(key, [])
        for effect in given if isinstance(given, list) else [given]:
            if "add" in effect or "becomes" in effect:  # a goodie's bonus goes by the name of its figure
                figures[effect["stat"]] = effect.get("add", effect.get("becomes"))
            else:
                figures |= {name: _dotted(value) for name, value in effect.items()}
    return figures


def _dotted(value: Any) -> Any:
    if isinstance(value, dict):
        return SimpleNamespace(**{name: _dotted(each) for name, each in value.items()})
    return [_dotted(each) for each in value] if isinstance(value, list) else value
