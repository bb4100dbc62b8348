"""The keys that each kind of row takes, and the row that a host's values make."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.portraits import read_portrait
from delvekit.basics.spelling import folded
from delvekit.rules.charts import Result
from delvekit.rules.critters import Critter, Escort, Jump, Stats
from delvekit.rules.effects import Outcome
from delvekit.rules.heroes import Effect, Goodie, Slot
from delvekit.rules.house_rules import fields
from delvekit.rules.house_rules.fields import LONGEST_NAME, LONGEST_TEXT, Reader, one_of, several, text, whole
from delvekit.rules.rulebook import Rulebook, load_rulebook

Values = dict[str, Any]

_GROUP = fields.dice(1, 30)
_STATS: dict[str, Reader] = {
    "move": whole(0, 36),
    "av": whole(0, 30),
    "dv": whole(0, 30),
    "die": fields.dice(1, 100, plain=True),
    "wounds": whole(1, 20),
    "attacks": whole(0, 10),
    "mr": whole(0, 10),
}
_BONUSES = {"av": " av", "dv": " dv", "move": "″ mv", "wounds": " wnd", "mr": " mr", "damage": " damage"}
_NAMED: dict[str, Reader] = {
    "roll": fields.roll,
    "name": text(LONGEST_NAME),
    "like": text(LONGEST_NAME),
    "icon": fields.icon,
}


class RowKind(Struct, frozen=True):
    """A kind of row. `make` takes the values and the row that they amend, if there is one."""

    noun: str
    readers: Mapping[str, Reader]
    make: Callable[[Values, Any], Any]


def _require(values: Values, *keys: str, otherwise: str = "") -> None:
    if missing := [key for key in keys if key not in values]:
        raise DelvekitError(f"it needs {', '.join(missing)}.{otherwise}")


def _among(values: Values, *keys: str) -> Values:
    return {key: values[key] for key in keys if key in values}


def _escort(value: object) -> Escort | None:
    words = text(2 * LONGEST_NAME, needed=False)(value)
    if words.lower() in ("", "none"):
        return None
    group, _, name = words.partition(" ")
    if not name or not any(map(str.isdigit, group)):
        raise DelvekitError('give how many and of what, like "2d4 Orcs".')
    return Escort(name, _GROUP(group))


def _critter(values: Values, old: Critter | None) -> Critter | Jump:
    if "go_to" in values:
        _require(values, "roll")
        if len(values) > 2:
            raise DelvekitError("a row with go_to takes a roll and nothing else.")
        return Jump(values["roll"], values["go_to"], house=True)
    _require(values, "name", otherwise=' Or give go_to = "mid", to send the roll to another chart.')
    stats = old.stats if old else None
    if (given := _among(values, *_STATS)) or not old:
        figures = (asdict(stats) if stats else {"attacks": 1}) | given
        _require(figures, "move", "av", "dv", "die", "wounds", otherwise=' Or copy figures with like = "Orcs".')
        stats = Stats(**figures)
    changes = _among(values, "name", "group", "traits", "special", "escort", "icon", "picture")
    if changes.get("special") == "":  # what the card no longer says is no longer played
        changes["effects"] = ()
    return replace(old or Critter("1", "", "1"), stats=stats, house=True, **changes)


def bonus_wording(effects: tuple[Effect, ...]) -> str:
    return ", ".join(f"{effect.add:+}{_BONUSES.get(effect.stat, '')}" for effect in effects).replace("-", "−")


def _goodie(values: Values, old: Goodie | None) -> Goodie:
    _require(values, "name")
    goodie = old or Goodie(roll="1", name="", slot="carried", text="")
    bonuses: Values = _among(values, *_BONUSES)
    # A bonus that the goodie had already still counts for the same rolls.
    effects = [replace(e, add=bonuses[e.stat], becomes=None) if e.stat in bonuses else e for e in goodie.effects]
    stats: list[Any] = [stat for stat in bonuses if all(effect.stat != stat for effect in effects)]
    effects += [Effect(stat, bonuses[stat]) for stat in stats]
    changes: Values = {
        "effects": tuple(e for e in effects if bonuses.get(e.stat) != 0),
        "text": goodie.text.replace("**", ""),
    }
    if bonuses and goodie.text == bonus_wording(goodie.effects):
        changes["text"] = bonus_wording(tuple(e for e in effects if e.add))
    elif bonuses:
        _require(values, "text", otherwise=f" Its old text, {fields.shown(goodie.text)}, would no longer be true.")
    changes |= _among(values, "name", "text", "slot", "classes", "charges", "icon")
    if not changes["text"]:
        raise DelvekitError("it needs text, or a bonus such as dv = 1.")
    if "classes" in values:
        changes |= {"type_roll": None, "classes": () if "anyone" in values["classes"] else values["classes"]}
    return replace(goodie, house=True, **changes)


def _result(values: Values, _: None) -> Result:
    _require(values, "roll", "text")
    return Result(values["roll"], values["text"], _standard_effects(values["text"]), house=True)


def _standard_effects(words: str) -> tuple[Outcome, ...]:
    """A row that repeats a standard one, or its bold heading, does the same: so a host can change the odds."""
    standard = load_rulebook()
    for chart in (standard.encounter, standard.tier, standard.traps, standard.goodie_kind):
        for row in chart.rows:
            names = (row.text, *row.text.split("**")[1:2])
            if folded(words).strip("*!:.") in (folded(name.replace("**", "")).strip("!:.") for name in names):
                return row.effects
    return ()


def critter_kind(rulebook: Rulebook, folder: Path) -> RowKind:
    """Pictures are looked for in `folder`."""
    traits = {name: key for key, trait in rulebook.traits.items() for name in (trait.name, key)}
    readers = {
        "group": _GROUP,
        "traits": several(lambda value: fields.pick(value, traits, "a trait, here or under [traits]")),
        "special": fields.lines(LONGEST_TEXT, needed=False),
        "escort": _escort,
        "picture": lambda value: read_portrait(text(LONGEST_TEXT)(value), folder),
        "go_to": one_of(rulebook.critters, "a critter chart"),
    }
    return RowKind("critter", _NAMED | _STATS | readers, _critter)


def goodie_kind(rulebook: Rulebook) -> RowKind:
    readers = {
        "text": fields.lines(LONGEST_TEXT),
        "slot": one_of(get_args(Slot), "a slot"),
        "classes": several(one_of([*rulebook.classes, "anyone"], "a class")),
        "charges": whole(1, 20),
    }
    return RowKind("goodie", _NAMED | readers | dict.fromkeys(_BONUSES, whole(-10, 10)), _goodie)


RESULT = RowKind("result", {"roll": fields.roll, "text": fields.lines(LONGEST_TEXT)}, _result)
