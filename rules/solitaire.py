"""The rulebook as one player alone needs it. Only its words change: the charts and figures are the same."""

from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from delvekit.basics.reading import read_template
from delvekit.rules.charts import Record
from delvekit.rules.rulebook import CardResult, Passage, Rulebook, load_rulebook
from delvekit.rules.wording import worded

OWN_RULE = "Delvekit’s own rule"
_NEEDS_A_RIVAL = "E"  # of the exit options


class _Aim(Record, frozen=True):
    goal: str
    victory: str
    setup: tuple[str, ...] = ()  # the usual, if empty
    rules: tuple[str, ...] = ()


class Solitaire(Record, frozen=True):
    setup: tuple[str, ...]
    scoring: tuple[str, ...]
    critters: Passage
    scenarios: dict[str, _Aim]
    rewordings: dict[str, str]


@cache
def solitaire_rules() -> Solitaire:
    tables = read_template("dungeoncrawl/solitaire.toml", dict[str, Any])
    return msgspec.convert(worded(tables, {"play": load_rulebook().play}), Solitaire)


def _reworded(text: str) -> str:
    for usual, alone in solitaire_rules().rewordings.items():
        text = text.replace(usual, alone)
    return text


def _lines(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, map(_reworded, lines)))


def _cards(rows: tuple[CardResult, ...]) -> tuple[CardResult, ...]:
    return tuple(row if row.house else replace(row, text=_reworded(row.text)) for row in rows)


def for_solitaire(rulebook: Rulebook) -> Rulebook:
    """A host's own words stay as they are."""
    alone, shrine, scenarios = solitaire_rules(), rulebook.shrine, {}
    for name, aim in alone.scenarios.items():
        usual = rulebook.scenarios[name]
        setup, rules = aim.setup or usual.setup, aim.rules or _lines(usual.rules)
        scenarios[name] = replace(usual, goal=aim.goal, victory=aim.victory, setup=setup, rules=rules)
    courts = {suit: _cards(rows) for suit, rows in shrine.courts.items()}
    return replace(
        rulebook,
        setup=alone.setup,
        scoring=alone.scoring,
        scenarios=scenarios,
        exit_options={letter: text for letter, text in rulebook.exit_options.items() if letter != _NEEDS_A_RIVAL},
        shrine=replace(shrine, numbers=_cards(shrine.numbers), courts=courts),
        urts=replace(rulebook.urts, rules=_lines(rulebook.urts.rules)),
        passages={name: replace(passage, lines=_lines(passage.lines)) for name, passage in rulebook.passages.items()},
    )
