"""What a dungeon or its house rules hold that the engine cannot play, since it is only words."""

from collections.abc import Iterator

from delvekit.game.belongings import can_play
from delvekit.layouts.model import Dungeon
from delvekit.rules.house_rules.rows import bonus_wording
from delvekit.rules.rulebook import Rulebook, load_rulebook


def not_played(dungeon: Dungeon, rulebook: Rulebook) -> Iterator[str]:
    level = dungeon.levels[0]
    if level.markers_of("feature"):
        yield "Dungeon Features: their rooms play as plain rooms."
    if any(link.kind == "secret" for link in level.links):
        yield "Secret doors: they stay shut."
    if level.markers_of("trap"):
        yield "Traps marked on the map: only doors and containers are trapped."
    yield from dict.fromkeys(_house_rules(rulebook, load_rulebook()))


def _house_rules(rulebook: Rulebook, standard: Rulebook) -> Iterator[str]:
    for key in ("encounter", "tier", "traps", "goodie_kind"):
        for row in getattr(rulebook, key).rows:
            if not can_play(key, row):
                yield f"House rule, {key} chart, roll {row.roll}: the standard chart is rolled in its place."
    for trait in rulebook.traits.values():
        if trait.house:
            played = "it plays as the standard one" if trait.effect else "it does nothing"
            yield f"House rule, trait {trait.name}: {played}."
    specials = {(row.special, row.effects) for tier in standard.critters for row in standard.critters_of(tier)}
    for critter in (critter for tier in rulebook.critters for critter in rulebook.critters_of(tier)):
        if (critter.special, critter.effects) not in specials:
            yield f"House rule, {critter.name}: its special text. Its figures and traits are played."
    texts = {goodie.text.replace("**", "") for chart in standard.goodies.values() for goodie in chart.rows}
    for goodie in (goodie for chart in rulebook.goodies.values() for goodie in chart.rows):
        if goodie.house and goodie.text not in texts and goodie.text != bonus_wording(goodie.effects):
            played = "Its figures are played" if goodie.effects or goodie.power else "It does nothing"
            yield f"House rule, {goodie.name}: its text. {played}."
    cards = [(f"container, {row.card}", row) for row in rulebook.contents]
    cards += [(f"special spot, {row.card}", row) for row in rulebook.shrine.numbers]
    cards += [(f"special spot, {r.card} of {suit}", r) for suit, rows in rulebook.shrine.courts.items() for r in rows]
    yield from (f"House rule, {name}: the standard result is played." for name, row in cards if row.house)
