"""The short guide to a dungeon that is built from a box of pieces."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Marker, PieceKind, SetPiece
from delvekit.printables.art.props import prop_picture
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack
from delvekit.printables.guide.assembly import coverage, token_pages
from delvekit.printables.guide.box_map import arrow_sign, assembly_map, flap_sign, piece_picture
from delvekit.printables.guide.cover import Contents
from delvekit.printables.guide.fairness import again_section, fairness_section
from delvekit.printables.guide.isometric import isometric_view
from delvekit.printables.guide.layout import SECTION_GAP, Layout
from delvekit.printables.guide.places import ground_section, room_sections, vault_sections
from delvekit.printables.guide.play import play_sections
from delvekit.printables.maps import map_heading, terrain_sign
from delvekit.printables.sheet import shortened
from delvekit.printables.work import work_on
from delvekit.rules.rulebook import Rulebook

_COLUMNS, _ROW, _THUMB = 4, 27.0, 24.0
_ROWS = 16  # in one section, so that the list of a very mixed box can run on
_SMALLEST_VIEW = 110.0
_TOKENS = {"objective": "Flag or lair site", "chest": "Container", "special": "Special spot"}


def box_bodies(layout: Layout, dungeon: Dungeon, rulebook: Rulebook, contents: Contents) -> list[Picture]:
    def tonight(wide: Layout) -> list[Picture]:
        return [
            *play_sections(wide, dungeon, rulebook, brief=True),
            *vault_sections(wide, dungeon.levels[0], rulebook),
            *fairness_section(wide, contents.fairness, brief=True, solitaire=dungeon.settings.solitaire),
            again_section(wide, contents.commands[:1], rulebook.credit, saved=len(contents.commands) == 1),
        ]

    later = [
        _assembly_page(layout, dungeon),
        *token_pages(layout, dungeon),
        *contents.extra_pages,
        *layout.squeezed(tonight),
        *layout.snug(lambda page: [*room_sections(page, dungeon), ground_section(page, dungeon.levels[0])]),
    ]
    return [*_opening(layout, dungeon, contents, work_on(later).minutes), *later]


def _what_to_print(dungeon: Dungeon, contents: Contents, minutes: int) -> str:
    def listed(names: Iterable[str]) -> str:
        *others, last = (f"{name}.pdf" for name in names)
        return f"{', '.join(others)} and {last}" if others else last

    words = f"Setting out takes an estimated **{minutes} minutes**. "
    if needed := [name for name in contents.listings if name not in contents.optional]:
        words += f"**Print {listed(needed)} as well**, at 100% (actual size)."
    else:
        words += "**This guide is all that you need to print tonight.**"
    if (dungeon.set_players or 0) < dungeon.settings.players and "characters" in needed:
        words += f" Your set does not have pieces for {dungeon.settings.players} parties."
    if contents.optional:
        words += f" You can do without {listed(contents.optional)}, if you have printed your set."
    costs = [f"{name}.pdf {each.work.minutes}" for name, each in contents.listings.items() if each.work.minutes]
    words += f" Minutes to make each: {', '.join(costs)}." if costs else ""
    return words


def _opening(layout: Layout, dungeon: Dungeon, contents: Contents, minutes: int) -> list[Picture]:
    def sections(wide: Layout) -> list[Picture]:
        note = wide.text(_what_to_print(dungeon, contents, minutes), wide.width - 12)
        heading = map_heading(dungeon, wide.theme, wide.width, square=wide.options.square)
        return [heading, *_pick_list(wide, dungeon), _token_list(wide, dungeon), wide.panel(note, 6)]

    parts = sections(layout)
    room = layout.height - stack(parts, SECTION_GAP).height - SECTION_GAP - 1
    if room < _SMALLEST_VIEW:
        return layout.squeezed(sections)
    return layout.flow([parts[0], isometric_view(dungeon, layout.options, layout.width, room), *parts[1:]])


def _ticked(layout: Layout, count: int, height: float) -> Picture:
    """The start of a line in a list: a box to tick, and how many."""
    line = Picture(layout.width / _COLUMNS, height)
    line.draw(Path().rect(0.5, height / 2 - 4, 8, 8, 1), stroke=layout.colours.ink, width=0.7)
    line.text(32, height / 2 + 3.5, f"{count}×", 10.5, layout.colours.ink, "bold", "end")
    return line


def _columns(layout: Layout, lines: list[Picture]) -> Picture:
    rows = math.ceil(len(lines) / _COLUMNS)
    columns = beside(stack(lines[top : top + rows]) for top in range(0, len(lines), rows))
    columns.width = layout.width
    return columns


def _thumbnail(layout: Layout, dungeon: Dungeon, piece: SetPiece) -> Picture:
    """In squares. An overlay shows its own art."""
    if piece.kind != "overlay":
        return piece_picture(piece, layout.theme)
    if any(area.kind == piece.shows for area in dungeon.levels[0].terrain):
        swatch = Picture(2, 1)
        swatch.place(terrain_sign(piece.shows, layout.theme), 1, 0.5)
        return swatch
    cells = tuple((x, y) for x in range(piece.width) for y in range(piece.height))
    prop, marker = Picture(piece.width, piece.height), Marker("dressing", cells, name=piece.shows, facing="south")
    prop.place(prop_picture(marker, layout.theme, small=True))
    return prop


def _pick_list(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    counts, lines, colours = Counter(at.label for at in dungeon.levels[0].placements), [], layout.colours
    for piece in sorted(dungeon.pieces, key=lambda piece: get_args(PieceKind).index(piece.kind)):
        if not counts[piece.label]:
            continue
        line, art = _ticked(layout, counts[piece.label], _ROW), _thumbnail(layout, dungeon, piece)
        scale = min(10, _THUMB / max(art.width, art.height))
        line.place(art, 48 - art.width * scale / 2, (_ROW - art.height * scale) / 2, scale=scale)
        room, size = line.width - 67, "" if piece.kind == "door" else f"{piece.width}×{piece.height}"
        name = paragraph(shortened(piece.name, "regular", 8, 1.7 * room), room, replace(layout.body, size=8, leading=1))
        top = (_ROW - name.height - 9) / 2
        line.text(64, top + 7, shortened(piece.label, "bold", 10, room - 22), 10, colours.accent, "bold")
        line.text(line.width - 22, top + 7, size, 8, colours.faint, anchor="end")
        line.place(name, 64, top + 9)
        lines.append(line)
    most = _COLUMNS * _ROWS
    return [
        layout.section(f"Take these {counts.total()} pieces from the box", _columns(layout, lines[at : at + most]))
        for at in range(0, len(lines), most)
    ]


def _token_list(layout: Layout, dungeon: Dungeon) -> Picture:
    counts: Counter[str] = Counter()
    for kind in TOKEN_KINDS:
        for marker in dungeon.levels[0].markers_of(kind):
            named = kind == "special" or marker.name == "prize"
            counts[(marker.name.capitalize() if named else "") or _TOKENS.get(kind, kind.capitalize())] += 1
    lines = []
    for name, count in counts.items():
        lines.append(line := _ticked(layout, count, 14))
        line.text(37, 10.5, shortened(name, "regular", 9.5, line.width - 40), 9.5, layout.colours.ink)
    return layout.section("And these tokens", _columns(layout, lines))


def _key(layout: Layout, dungeon: Dungeon) -> Picture:
    theme, kinds = layout.theme, {piece.kind for piece in dungeon.pieces}
    flaps = any(piece.doorways for piece in dungeon.pieces)
    bridges = any(piece.shows == "bridge" for piece in dungeon.pieces)
    scenery = "**Scenery** on top, bridges last" if bridges else "**Scenery**, laid on top"

    def sample(piece: SetPiece) -> Picture:
        sign = Picture()
        sign.place(piece_picture(piece, theme), -piece.width * 6, -piece.height * 6, scale=12)
        return sign

    arrow, plain = Picture(), SetPiece("", "", "passage", 2, 1, ("north",))
    arrow.place(arrow_sign(theme), scale=10)
    entries = [
        (True, sample(plain), "**Wall**, on the piece that has it"),
        (bool(kinds - {"block", "door"}), arrow, "**Turn** the piece’s arrow this way"),
        (flaps, flap_sign(2, 8, theme), "**Flap down**, with its number"),
        (
            flaps,
            sample(SetPiece("", "", "room", 2, 1, doorways=(("north", 0),))),
            "**Flap up** (grey): clip it as a wall",
        ),
        ("door" in kinds, sample(SetPiece("", "", "door", 2, 2)), "**Door**, across the join"),
        ("overlay" in kinds, sample(SetPiece("", "", "overlay", 2, 1)), scenery),
    ]
    lines, style = [], replace(layout.body, size=9)
    for shown, sign, words in entries:
        if shown:
            lines.append(line := Picture((layout.width - 12) / 3, 16))
            line.place(sign, 13, 8)
            line.place(paragraph(Marked(words), line.width - 31, style), 31, 2.3)
    key = stack(beside(lines[at : at + 3]) for at in range(0, len(lines), 3))
    key.width = layout.width - 12
    return layout.panel(key, 6)


def _assembly_page(layout: Layout, dungeon: Dungeon) -> Picture:
    steps = (
        "Start with a room near the middle, and work outwards. Lay the numbered flaps down, and clip all the others up."
        if any(piece.doorways for piece in dungeon.pieces)
        else "Start in a corner, and turn each piece until its walls lie as shown."
    )
    if has_lips := any(piece.lips for piece in dungeon.pieces):
        steps += " Slide the end of each passage into the next piece."
    elif any(piece.kind == "passage" for piece in dungeon.pieces):
        steps += " Clip each passage to the wall before it."
    vault = (
        " The room that stands alone is the vault." if any(space.sealed for space in dungeon.levels[0].spaces) else ""
    )
    title = layout.title("Lay out the dungeon", f"{coverage(layout, dungeon)} {steps} Doors go in last.{vault}")
    key = _key(layout, dungeon)
    plan = assembly_map(dungeon, layout.theme, layout.width, layout.height - title.height - key.height - 12)
    page, pieces = stack([title, plan, key], 6), {piece.label: piece for piece in dungeon.pieces}
    laid = [(pieces[at.label], at) for at in dungeon.levels[0].placements]
    flaps = sum(len(piece.doorways) - len(at.down) for piece, at in laid)
    page.chores = {
        "pieces": len(laid),
        "clips": flaps + sum(piece.kind == "passage" and not has_lips for piece, _ in laid),
    }
    return page
