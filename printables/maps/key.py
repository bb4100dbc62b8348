"""The legend of a map: each sign that it uses, with its name and how many there are."""

import math
from collections import Counter
from collections.abc import Iterator

from delvekit.layouts.model import Dungeon, LinkKind, MarkerKind
from delvekit.printables.art.ground import ground_of
from delvekit.printables.drawing.fonts import CAP_HEIGHT, text_width
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.levels import each_level
from delvekit.printables.maps.signs import sign_face, sign_name, signed
from delvekit.printables.maps.symbols import doorway_sign, pillar_sign, stairs_sign, terrain_sign
from delvekit.printables.maps.views import View, seeks_lair, shown
from delvekit.printables.sheet import shortened
from delvekit.printables.theme import Theme
from delvekit.printables.tokens.faces import token_face
from delvekit.settings.rule_sets import system_named

_TOKENS: dict[MarkerKind, str] = {
    "entrance": "Entrance",
    "encounter": "Encounter",
    "chest": "Container",
    "special": "Special spot",
    "objective": "Flag candidate",
    "portal": "URTS portal",
}
_DOORWAYS: dict[LinkKind, str] = {
    "door": "Door",
    "open": "Archway",
    "portcullis": "Portcullis",
    "secret": "Secret door",
}
_SIZE = 9.0
_ROW = 18.0
_ROOM_ROW = 12.0
_MOST_ROOM_ROWS = 16  # or the key would crowd the map off its page
_MOST_SIGNS = 45
_SIGN = 28.0  # the width kept for a sign
_COLUMN = 112.0  # enough for the longest name and a count of three digits


def legend(dungeon: Dungeon, theme: Theme, width: float, *, view: View = "host") -> Picture:
    """As many columns as fit a width in points, of which one needs 112. The picture knows its height."""
    merged: dict[str, tuple[Picture, str, int]] = {}
    for sign, name, count in (entry for level in each_level(dungeon) for entry in _entries(level, theme, view)):
        first, _, so_far = merged.get(name, (sign, name, 0))
        merged[name] = first, name, so_far + count
    entries = list(merged.values())
    counts = max((text_width(str(count), "bold", _SIZE) for _, _, count in entries if count), default=0)
    longest = min(max((text_width(name, "regular", _SIZE) for _, name, _ in entries), default=0), _COLUMN)
    columns = max(1, int(width // max(_COLUMN, _SIGN + counts + longest + 7)))
    rows = math.ceil(len(entries) / columns)
    picture = Picture(width, rows * _ROW)
    for index, (sign, name, count) in enumerate(entries):
        x, y = index // rows * width / columns, (index % rows + 0.5) * _ROW
        baseline = y + _SIZE * CAP_HEIGHT / 2
        picture.place(sign, x + _SIGN / 2 - 2, y)
        picture.text(x + _SIGN + counts, baseline, str(count or ""), _SIZE, theme.page.accent, "bold", "end")
        words = shortened(_plural(name) if count > 1 else name, "regular", _SIZE, width / columns - _SIGN - counts - 6)
        picture.text(x + _SIGN + counts + 4, baseline, words, _SIZE, theme.page.ink)
    return picture


def room_key(dungeon: Dungeon, theme: Theme, width: float, *, view: View = "host") -> Picture:
    """The letter and name of each named chamber, in columns. It has no height if there is none."""
    spaces = [space for level in dungeon.levels for space in shown(level, view).spaces]
    rooms = [
        (shortened(room.id, "title", _SIZE, 30), room.name) for room in spaces if room.kind == "chamber" and room.name
    ]
    if not rooms:
        return Picture(width, 0)
    indent = max(text_width(letter, "title", _SIZE) for letter, _ in rooms) + 6
    longest = min(max(text_width(name, "regular", _SIZE) for _, name in rooms), 150)
    columns = max(1, int(width // (indent + longest + 8)))
    if len(rooms) > (most := columns * _MOST_ROOM_ROWS):
        rooms[most - 1 :] = [("", f"and {len(rooms) - most + 1} more")]
    rows = math.ceil(len(rooms) / columns)
    picture, column = Picture(width, rows * _ROOM_ROW), width / math.ceil(len(rooms) / rows)
    for index, (letter, name) in enumerate(rooms):
        x, baseline = index // rows * column, (index % rows + 0.75) * _ROOM_ROW
        picture.text(x + indent / 2 - 1, baseline, letter, _SIZE, theme.page.accent, "title", "middle")
        picture.text(
            x + indent, baseline, shortened(name, "regular", _SIZE, column - indent - 4), _SIZE, theme.page.ink
        )
    return picture


def _plural(name: str) -> str:
    return name + ("es" if name.endswith("s") else "s")


def _sized(sign: Picture, scale: float, y: float = 0.0) -> Picture:
    picture = Picture()
    picture.place(sign, 0, y, scale=scale)
    return picture


def _entries(dungeon: Dungeon, theme: Theme, view: View) -> Iterator[tuple[Picture, str, int]]:
    level, lair = shown(dungeon.levels[0], view), seeks_lair(dungeon)
    ground = ground_of(level)
    prizes = [marker for marker in level.markers_of("chest") if marker.name == "prize"]
    for kind, name in _TOKENS.items():
        name = system_named(dungeon.settings.system).tokens.get(kind, name)
        if markers := [marker for marker in level.markers_of(kind) if marker not in prizes]:
            face = _sized(token_face(min(markers, key=lambda marker: marker.number or 0), theme, lair=lair), 15)
            yield face, "Lair candidate" if lair and kind == "objective" else name, len(markers)
    if prizes:
        yield _sized(token_face(prizes[0], theme), 15), "Vault prize", len(prizes)
    counts = Counter(doorway.kind for doorway in ground.doorways)
    for link, name in _DOORWAYS.items():
        if counts[link]:
            yield _sized(doorway_sign(link, 2.0, theme), 10.5), name, counts[link]
    if ground.steps:
        yield _sized(stairs_sign(2, 2, theme), 7.5, -6.5), "Stairway", len(ground.steps)
    if ground.pillars:
        yield _sized(pillar_sign(theme), 13), "Pillar", len(ground.pillars)
    # A count of 0 is not printed: nobody needs to count pools or tables.
    for terrain, passable in sorted({(patch.kind, patch.passable) for patch in ground.patches}):
        yield _sized(terrain_sign(terrain, theme, passable=passable), 11.5), terrain.replace("-", " ").capitalize(), 0
    if any(marker.blocks for marker, _ in ground.props):
        yield _sized(terrain_sign("furniture", theme), 11.5), "Furniture", 0
    signs = {(marker.hidden, sign_name(marker)): marker for marker in signed(level)}
    for (hidden, name), marker in sorted(signs.items())[:_MOST_SIGNS]:
        yield _sized(sign_face(marker, theme), 15), name + (" (hidden)" if hidden and "idden" not in name else ""), 0
