"""The pages to read: how features are played, their dice tables, and maps of where they lie."""

import math
from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from delvekit.basics.phrases import first_few
from delvekit.layouts.feature_tags import feature_markers, is_feature
from delvekit.layouts.model import Dungeon, Level, Marker, Space
from delvekit.layouts.routes import space_graph
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.windows import map_parts
from delvekit.printables.maps import level_map
from delvekit.printables.maps.signs import sign_face
from delvekit.printables.sheet import shortened
from delvekit.rules.features.converting import Converter, conversions
from delvekit.rules.features.tables import catalogue, feature_table, using
from delvekit.rules.features.terms import Harm, Trial

_COLUMNS = 3
_MOST_ROOMS = 12  # named for one feature; the map shows the rest
_MOST_ENTRIES = 45
_MOST_DICE = 5  # in the table of wounds


def rules_page(layout: Layout, dungeon: Dungeon, converter: Converter | None) -> list[Picture]:
    def sections(wide: Layout) -> list[Picture]:
        words, settings = using(), dungeon.settings
        table = feature_table("d36" if settings.feature_table == "d36" else "d66", settings.own_features)
        column = (wide.width - 24) / _COLUMNS
        rows = [
            [Marked(f"**{roll}**"), shortened(" or ".join(f.name for f in features), "regular", 9.5, column - 38)]
            for roll, features in table.items()
        ]
        each = len(rows) // _COLUMNS
        results = beside(
            (wide.table([], rows[at : at + each], [28, column - 28]) for at in range(0, len(rows), each)), 12
        )
        power = wide.table(
            ["Power die", *"123456"], [["Features", *map(str, words.power)]], [70, *[30] * 6], range(1, 7)
        )
        dice = (
            "Roll a D6 for the tens, and another for the units."
            if len(table) > 18
            else "Roll a D3 for the tens, and a D6 for the units."
        )
        lead = "Things that help or harm whoever meddles with them. Print their cards and counters on thin card."
        steps = (converter.terms.steps if converter else ()) or words.steps
        if settings.competitive:
            steps = (words.rivals_lay, *steps[1:-1], words.rivals_hide)
        return [
            wide.title("Dungeon Features", lead),
            wide.section("In play", wide.points(steps, numbered=True)),
            *(_converted(wide, dungeon, converter) if converter else [_as_written(wide, dungeon)]),
            wide.section("Rolling your own", wide.text(f"{words.rolling} {dice}"), power, results),
            paragraph(f"{words.credit} The wording here is Delvekit’s own.", wide.width, wide.small),
        ]

    return layout.squeezed(sections)


def _as_written(layout: Layout, dungeon: Dungeon) -> Picture:
    known = catalogue(dungeon.settings.own_features)
    dealt = dict.fromkeys(marker.name for level in dungeon.levels for marker in feature_markers(level))
    blanks = [using().write_in.format(name=name) for name in dealt if known[name].write_in]
    return layout.section("The cards", layout.points([*blanks, using().base_game, using().supplied]))


def _converted(layout: Layout, dungeon: Dungeon, converter: Converter) -> list[Picture]:
    terms, words = converter.terms, using()
    lead = layout.text(words.converted.format(game=terms.game, level=converter.battle_level))
    rules = layout.points([*terms.rules, converter.say(conversions().held), words.once])
    sections = [layout.section("Our rules for the cards†", lead, rules)]
    if dungeon.settings.own_features:
        harms = (Harm(dice) for dice in range(1, _MOST_DICE + 1))
        rows = [[f"{h.dice}D6 wounds", terms.harm(h), terms.harm(replace(h, modified=False))] for h in harms]
        wounds = layout.table(["As typed", "Modified", "Unmodified"], rows, [90, *[(layout.width - 90) / 2] * 2])
        tests = "; ".join(f"{score.title()}, {terms.test(Trial(score))}" for score in terms.scores)
        sections.append(layout.section("House features†", layout.text(f"{words.house} {tests}."), wounds))
    return sections


def host_pages(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    """A page for each level that has features."""
    lead = "**For the host alone:** a broken outline means hidden. With no host, fold the map under and use its key."
    pages = []
    for level in filter(feature_markers, dungeon.levels):
        title = layout.title("The host’s map of features", lead)
        name = (
            [paragraph(level.name, layout.width, replace(layout.body, font="bold"))] if len(dungeon.levels) > 1 else []
        )
        pages += _mapped(layout, dungeon, level, stack([title, *name], 4))
    return pages


def guide_part(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    """The page of a DungeonCrawl guide, if the dungeon has features. Everyone sees it, so it keeps the secrets."""
    level = dungeon.levels[0]
    if not feature_markers(level):
        return []
    title = layout.title(
        "Place the features",
        "Cut the counters and cards from **features.pdf**, with their rules and the host’s map of hidden ones.",
    )
    small = Layout(layout.options)
    small.body = replace(layout.body, size=8.5, leading=1.2)
    steps = small.section("In play", small.points(using().steps))
    seen = replace(level, markers=tuple(marker for marker in level.markers if not marker.host_only))
    return _mapped(layout, dungeon, seen, title, steps)


def _mapped(layout: Layout, dungeon: Dungeon, level: Level, title: Picture, *after: Picture) -> list[Picture]:
    """The level with its features and no tokens but entrances, as large as the rest of the page leaves it."""
    kept = tuple(m for m in level.markers if is_feature(m) or m.kind in ("entrance", "dressing"))
    below = stack([*([_key(layout, level)] if feature_markers(level) else []), *after], 8)
    alone = replace(dungeon, levels=(replace(level, markers=kept),), level_links=())
    height = layout.height - title.height - below.height - 8
    parts = map_parts(layout, alone, height, partial(level_map, alone, layout.theme, hatched=False))
    return [stack([title, part, below], 4) for part in parts]


def _called(space: Space, level: Level) -> str:
    """A corridor has no letter on the map, so it goes by a room that it leads to."""
    if space.kind == "chamber":
        return space.id
    doors = space_graph(level)
    rooms = sorted(name for name in doors[space.id] if doors.nodes[name]["kind"] == "chamber")
    return f"corridor by {rooms[0]}" if rooms else "corridor"


def _key(layout: Layout, level: Level) -> Picture:
    """Each sign, with its name and the rooms that have it."""
    space_at = {cell: space for space in level.spaces for cell in space.cells}
    found: dict[tuple[str, bool], list[Marker]] = defaultdict(list)
    for marker in feature_markers(level):
        found[marker.name, marker.hidden].append(marker)
    columns = _COLUMNS + (len(found) > 18)
    width, entries = (layout.width - 12) / columns, []
    for (name, hidden), markers in sorted(found.items())[:_MOST_ENTRIES]:
        spaces = [space_at[marker.cells[0]] for marker in markers]
        rooms = list(dict.fromkeys(_called(space, level) for space in spaces))
        where = first_few(rooms, _MOST_ROOMS)
        sign = Picture(18, 15)
        sign.place(sign_face(markers[0], layout.theme), 7, 7.5, scale=14)
        words = shortened(f"{name}{' (hidden)' if hidden else ''}: {where}", "regular", 8.5, 3 * (width - 30))
        style = replace(layout.body, size=8.5, leading=1.1)
        entries.append(beside([sign, paragraph(words, width - 18, style)], centred=True))
    rows = math.ceil(len(entries) / columns)
    key = beside(stack(entries[at : at + rows]) for at in range(0, len(entries), rows))
    key.width = layout.width - 12
    return layout.panel(key, 6)
