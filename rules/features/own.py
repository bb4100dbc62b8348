"""A host's own features, read from TOML as people type it."""

import re
from itertools import cycle
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import read_template, read_user_toml
from delvekit.basics.spelling import folded
from delvekit.rules.features import model
from delvekit.rules.features.model import Feature, Investigation
from delvekit.rules.features.tables import ROLLS, shipped, using
from delvekit.rules.house_rules import fields
from delvekit.rules.house_rules.fields import Faults, Reader, one_of, pick, read_table, shown, text, whole

_MOST_FAULTS = 20
_DICE = {f"{count}d{sides}": sides for sides in (2, 3, 4, 6, 8, 10, 12, 20) for count in ("", "1")}


def load_features(path: str | Path, table: str) -> tuple[Feature, ...]:
    """The features in a file, each with its rolls on this table. Raises DelvekitError with every fault."""
    faults = Faults()
    document = read_table(read_user_toml(path, "features"), {"feature": _entries}, "a heading", "the file", faults)
    if not document and not faults.found:
        faults.add("the file", "it holds no features. Start each with [[feature]].")
    features: dict[str, Feature] = {}
    open_rolls = cycle(roll for roll in using().open_rolls if roll in ROLLS[table])
    for number, entry in enumerate(document.get("feature", ()), 1):
        if feature := _feature(entry, table, f"feature {number}", faults):
            if folded(feature.name) in features:
                faults.add(f"feature {number}", f"there is already one called {shown(feature.name)}. Rename it.")
            if not feature.rolls and feature.place != "centre":
                feature = replace(feature, rolls=(next(open_rolls),))
            features[folded(feature.name)] = feature
    if len(faults.found) == 1:
        raise DelvekitError(f"{path}, {faults.found[0]}")
    if faults.found:
        raise DelvekitError("\n  - ".join([f"{path} has {len(faults.found)} faults:", *faults.found[:_MOST_FAULTS]]))
    return tuple(features.values())


def _feature(entry: object, table: str, where: str, faults: Faults) -> Feature | None:
    before = len(faults.found)
    values = read_table(entry, _readers(table), "a key of a feature", where, faults)
    if len(faults.found) > before:
        return None
    for key, example in (("name", '"Rusty Lever"'), ("battle_level", "3")):
        if key not in values:
            faults.add(where, f"it has no {key}. Add a line such as {key} = {example}.")
            return None
    when, die = values.pop("when", "Investigating"), values.pop("die", 6)
    if "results" in values:
        with faults.at(where):
            values["tables"] = (Investigation(when, _rows(values.pop("results"), die), die),)
    elif "text" not in values:
        faults.add(where, "its card would be empty. Give it a text, or [feature.results].")
    rolls = tuple(map(int, values.pop("roll", ())))
    # Under a shipped feature's name it rewrites that feature, and so keeps its rolls.
    for original in shipped():
        if folded(original.name) == folded(values["name"]):
            values["name"], rolls = original.name, rolls or original.rolls
    place = values.get("place")
    if place == "centre" and rolls:
        faults.add(where, "a centrepiece is not rolled for. Take out its roll, or give it a name of its own.")
    if place in ("doorway", "exit", "corridor") and values.setdefault("blocks", False):
        faults.add(where, f"it would cut off the way, with place = {place!r}. Use blocks = false.")
    return Feature(rolls=rolls, **values)


def _readers(table: str) -> dict[str, Reader]:
    icons = read_template("icons.toml", dict[str, dict[str, str]])["things"]

    def roll(value: object) -> str:
        if (number := whole(11, 66)(value)) not in ROLLS[table]:
            raise DelvekitError(f"{number} is not on the {table} table. Use two dice, from 11 to {ROLLS[table][-1]}.")
        return str(number)

    return {
        "name": text(model.LONGEST_NAME),
        "battle_level": lambda value: fields.roll(value).replace("-", "\N{EN DASH}"),
        "roll": fields.several(roll),
        "icon": one_of(icons, "a name under [things] in templates/icons.toml"),
        "size": _size,
        "place": one_of(get_args(model.Place), "a place"),
        "blocks": lambda value: pick(value, {"true": True, "false": False, "yes": True, "no": False}, "true or false"),
        "hidden_on": whole(0, 6),
        "most": whole(1, 3),
        "text": text(model.LONGEST_TEXT),
        "when": text(2 * model.LONGEST_NAME),
        "die": lambda value: pick(value, _DICE, "a die"),
        "results": lambda value: value,
    }


def _entries(value: object) -> list[Any]:
    entries = value if isinstance(value, list) else [value]
    if not 0 < len(entries) <= model.MOST_OWN:
        raise DelvekitError(f"there are {len(entries)}. Give from 1 to {model.MOST_OWN}.")
    return entries


def _size(value: object) -> tuple[int, int]:
    sides = value if isinstance(value, list) else re.split("[xX\N{MULTIPLICATION SIGN}]", str(value))
    if len(sides) != 2:
        raise DelvekitError(f'{shown(value)} is not a size in squares. Write it like "2x1".')
    across, down = map(whole(1, model.LONGEST_SIDE), sides)
    return across, down


def _rows(results: object, die: int) -> tuple[tuple[str, str, str], ...]:
    if not isinstance(results, dict):
        raise DelvekitError('results must be a heading, [feature.results], with lines such as 1-3 = "Nothing."')
    rows: list[tuple[int, str, str]] = []
    faces: list[int] = []
    for typed, words in results.items():
        low, _, high = fields.roll(typed).replace("\N{EN DASH}", "-").replace("+", f"-{die}").partition("-")
        faces += range(int(low), int(high or low) + 1)
        rows.append((int(low), f"{low}-{high}" if high else low, text(model.LONGEST_TEXT)(words)))
    for face in (*range(1, die + 1), *faces):
        if not 1 <= face <= die:
            raise DelvekitError(f"a D{die} cannot roll {face}. Change that result, or the die.")
        if faces.count(face) != 1:
            raise DelvekitError(f"a roll of {face} has {faces.count(face)} results. Give each face of the D{die} one.")
    return tuple((rolls, "", words) for _, rolls, words in sorted(rows))
