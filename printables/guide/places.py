"""The guide's pages on the place itself: how it stands on the table, its ground, and its rooms."""

import math
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from delvekit.basics.reading import read_template
from delvekit.layouts.model import Dungeon, Level
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack
from delvekit.printables.guide.isometric import isometric_view
from delvekit.printables.guide.layout import GUTTER, SECTION_GAP, Layout
from delvekit.printables.guide.notes import note_sections
from delvekit.printables.maps import terrain_sign
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import Rulebook

_SIGN = 15.0  # points a square
_ROOMS = 24  # in one section, so that a long key can run on to another page


class _Kind(Struct):
    kind: str
    name: str
    rule: str
    gap: bool = False


class _Ground(Struct):
    scenery: str
    jumping: str
    vault: str
    kinds: list[_Kind]


@cache
def _ground() -> _Ground:
    return read_template("dungeoncrawl/ground.toml", _Ground)


def ground_page(layout: Layout, dungeon: Dungeon, rulebook: Rulebook) -> Picture:
    level = dungeon.levels[0]
    title = layout.title("On the table", "This is the finished dungeon, as it will stand.")
    sections = [ground_section(layout, level), *vault_sections(layout, level, rulebook)]
    room = layout.height - stack([title, *sections], SECTION_GAP).height - SECTION_GAP
    view = isometric_view(dungeon, layout.options, layout.width, min(room, 0.8 * layout.width))
    return stack([title, view, *sections], SECTION_GAP)


def _kinds_in(level: Level) -> list[_Kind]:
    present = {area.kind for area in level.terrain} | {"furniture" for marker in level.markers if marker.blocks}
    return [kind for kind in _ground().kinds if kind.kind in present]


def ground_rules(layout: Layout, level: Level, width: float) -> list[Picture]:
    """In small print, for a guide that has no page on the ground."""
    lines = [f"**{kind.name}:** {kind.rule}" for kind in _kinds_in(level) if kind.kind not in ("bridge", "deep-water")]
    style = replace(layout.small, colour=layout.colours.ink, leading=1.1)
    return [paragraph(Marked(" ".join(["**Rock** is wall.", *lines])), width, style)]


def ground_section(layout: Layout, level: Level) -> Picture:
    kinds = _kinds_in(level)
    rows: list[list[str | Picture]] = []
    for kind in kinds:
        sign, swatch = terrain_sign(kind.kind, layout.theme), Picture(2 * _SIGN + 4, _SIGN + 2)
        swatch.place(sign, swatch.width / 2, swatch.height / 2, scale=_SIGN)
        rows.append([swatch, Marked(f"**{kind.name}**"), kind.rule])
    parts = [layout.text(_ground().scenery)]
    if rows:
        parts.append(layout.table([], rows, [44, 76, layout.width - 120], [0]))
    if any(kind.gap for kind in kinds):
        parts.append(layout.text(_ground().jumping))
    return layout.section("The ground", *parts)


def vault_sections(layout: Layout, level: Level, rulebook: Rulebook) -> list[Picture]:
    reward = rulebook.rewards["elite"]
    prize = f"{Dice.parse(reward.gold)} gold and {Dice.parse(reward.goodies)} goodies"
    vaults = [
        _ground().vault.format(room=space.id.replace("*", ""), portal=portal.number, reward=prize)
        for space in level.spaces
        if space.purpose == "vault"
        for portal in level.markers_of("portal")
        if portal.cells[0] in space.cells
    ]
    return [layout.section("The vault", layout.text(text)) for text in vaults[:1]]


def room_sections(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    """Each room's name, and its line to read out."""
    if dungeon.settings.source:
        return note_sections(layout, dungeon.levels[0], dungeon.settings.source)
    name, note = (
        replace(layout.body, font="bold", leading=1.1),
        replace(layout.small, font="italic", size=9, leading=1.15),
    )
    entries = []
    for space in dungeon.levels[0].spaces:
        if space.name:
            words = [paragraph(space.name, layout.half - 22, name), paragraph(space.note, layout.half - 22, note)]
            letter = paragraph(space.id, 22, replace(name, colour=layout.colours.accent))
            entries.append(beside([letter, stack(words)]))
    sections = [layout.title("The rooms", "Read each line out as the first party walks in.")] if entries else []
    for start in range(0, len(entries), _ROOMS):
        part = entries[start : start + _ROOMS]
        rows = math.ceil(len(part) / 2)
        sections.append(beside([stack(part[:rows], 2), stack(part[rows:], 2)], GUTTER))
    return [stack(sections[:2], 6), *sections[2:]] if sections else []
