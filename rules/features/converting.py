"""A shipped feature's card, in the terms of the game at hand and for the party's battle level."""

from functools import cache, cached_property

from msgspec import Struct
from msgspec.structs import asdict, replace

from delvekit.basics.reading import read_template
from delvekit.rules.features.model import Feature, Investigation
from delvekit.rules.features.tables import shipped
from delvekit.rules.features.terms import Harm, Terms, Trial

USUAL_LEVEL = 4


class _Card(Struct, frozen=True, forbid_unknown_fields=True):
    text: str = ""
    results: dict[str, str] = {}  # by their names on the card as written
    tables: tuple[Investigation, ...] | None = None  # in place of those on the card as written


class _Conversions(Struct, frozen=True, forbid_unknown_fields=True):
    level_scales: tuple[float, ...]
    harms: dict[str, Harm]
    tests: dict[str, Trial]
    held: str
    headings: dict[str, str]
    results: dict[str, str]
    cards: dict[str, _Card]


@cache
def conversions() -> _Conversions:
    return read_template("features/converted.toml", _Conversions)


class Converter(Struct, frozen=True, dict=True):
    terms: Terms
    battle_level: int = USUAL_LEVEL

    def harm(self, harm: Harm) -> str:
        return self.terms.harm(harm, conversions().level_scales[self.battle_level - 1])

    def say(self, text: str) -> str:
        """One of our own texts, with this game's words and figures in place of its braces."""
        return text.format_map(self._quoted)

    def card(self, feature: Feature) -> Feature:
        """A host's own feature stays as it was typed."""
        if feature not in shipped():
            return feature
        data = conversions()
        card = data.cards[feature.name]
        results = data.results | card.results

        def reworded(table: Investigation) -> Investigation:
            rows = tuple((rolls, name, results[name]) for rolls, name, _ in table.rows)
            return replace(table, when=data.headings.get(table.when, table.when), rows=rows)

        def filled(table: Investigation) -> Investigation:
            rows = tuple((rolls, name, self.say(text)) for rolls, name, text in table.rows)
            return replace(table, when=self.say(table.when), rows=rows)

        tables = map(reworded, feature.tables) if card.tables is None else card.tables
        return replace(
            feature,
            text=self.say(card.text),
            tables=tuple(map(filled, tables)),
            battle_level=str(self.battle_level),
            write_in=False,
        )

    @cached_property
    def _quoted(self) -> dict[str, object]:
        data = conversions()
        return {
            **asdict(self.terms.words),
            "harm": {name: self.harm(harm) for name, harm in data.harms.items()},
            "test": {name: self.terms.test(trial) for name, trial in data.tests.items()},
        }
