"""House rules: a host's TOML file, laid over the rulebook. docs/house-rules.md describes the file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import read_user_toml
from delvekit.rules.charts import Amendable, Chart
from delvekit.rules.house_rules.amending import amended, named_rows
from delvekit.rules.house_rules.checks import check_jumps, check_rolls, with_escorts
from delvekit.rules.house_rules.fields import Faults, dice, one_of, read_table
from delvekit.rules.house_rules.placing import with_die
from delvekit.rules.house_rules.rows import RESULT, critter_kind, goodie_kind
from delvekit.rules.house_rules.sections import SECTIONS
from delvekit.rules.rulebook import Rulebook, load_rulebook

_RESULT_CHARTS = ("encounter", "tier", "traps", "goodie_kind")
_MOST_HEADINGS = 100
_MOST_FAULTS = 60


def rulebook_for(house_rules: str | Path | None) -> Rulebook:
    return with_house_rules(house_rules) if house_rules else load_rulebook()


def with_house_rules(path: str | Path) -> Rulebook:
    """The rulebook as a host's file changes it. Raises DelvekitError with every fault in the file."""
    faults = Faults()
    rulebook = _apply(load_rulebook(), read_user_toml(path, "rules"), Path(path).parent, faults)
    if found := list(dict.fromkeys(faults.found)):
        lines = found[:_MOST_FAULTS] + ([f"and {len(found) - _MOST_FAULTS} more."] if len(found) > _MOST_FAULTS else [])
        count = "a fault" if len(found) == 1 else f"{len(found)} faults"
        raise DelvekitError("\n  - ".join([f"{path} has {count}:", *lines]))
    return rulebook


def house_texts(rulebook: Rulebook) -> list[str]:
    """Every name and text of the house rules, so that a caller can look for letters that the font lacks."""

    def texts(value: object) -> Iterator[str]:
        if isinstance(value, Amendable) and value.house:
            yield from (line for key in ("name", "text", "special") for line in getattr(value, key, "").split("\n"))
        elif isinstance(value, Struct | dict | tuple):
            parts = (
                astuple(value) if isinstance(value, Struct) else value.values() if isinstance(value, dict) else value
            )
            for part in parts:
                yield from texts(part)

    return list(dict.fromkeys(filter(None, texts(rulebook))))


def _apply(rulebook: Rulebook, document: dict[str, Any], folder: Path, faults: Faults) -> Rulebook:
    charts: dict[Any, Chart[Any]] = {**rulebook.critters}
    charts |= rulebook.goodies | {key: getattr(rulebook, key) for key in _RESULT_CHARTS}
    heading_of = one_of([*charts, "dice", *SECTIONS], "a chart or a heading")
    entries: dict[str, list[Any]] = {key: [] for key in charts}
    dice_of: dict[str, str] = {}
    if not 0 < len(document) <= _MOST_HEADINGS:
        faults.add("the file", "it holds no house rules. Start one with the name of a chart, like [[low]].")
        return rulebook
    for typed, value in document.items():
        with faults.at("the file"):
            heading = heading_of(typed)
            if heading in SECTIONS:
                rulebook = SECTIONS[heading](rulebook, value, faults)
            elif heading == "dice":
                dice_of |= read_table(value, dict.fromkeys(charts, dice(1, 100, plain=True)), "a chart", "dice", faults)
            else:
                entries[heading] += value if isinstance(value, list) else [value]

    modifier = max(level.modifier for level in rulebook.levels.values())
    for kind, keys in (
        (critter_kind(rulebook, folder), rulebook.critters),
        (goodie_kind(rulebook), rulebook.goodies),
        (RESULT, _RESULT_CHARTS),
    ):
        known = named_rows(*(charts[key] for key in keys))
        for key in keys:
            known |= named_rows(charts[key])
            chart = with_die(charts[key], dice_of[key]) if key in dice_of else charts[key]
            charts[key] = amended(key, chart, entries[key], kind, known, faults)
            check_rolls(key, charts[key], modifier, faults)
    critters = with_escorts({tier: charts[tier] for tier in rulebook.critters}, faults)
    check_jumps(critters, modifier, faults)
    goodies = {key: charts[key] for key in rulebook.goodies}
    return replace(rulebook, critters=critters, goodies=goodies, **{key: charts[key] for key in _RESULT_CHARTS})
