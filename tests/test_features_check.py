"""`check` on a hand-built floor, with one rule of Dungeon Features broken at a time."""

import pytest
from click.testing import CliRunner
from feature_dungeons import features, holding, with_markers
from hand_built import down, space
from msgspec.structs import replace

import delvekit
from delvekit import Dungeon, Settings, Table
from delvekit.cli import main
from delvekit.layouts.features import feature_faults
from delvekit.layouts.grid import block
from delvekit.layouts.model import Level, Marker


def feature(name, *box, blocks=True, hidden=False, tags=()):
    cells = tuple(block(*box) if len(box) == 4 else [box])
    return Marker("feature", cells, name=name, blocks=blocks, hidden=hidden, tags=("dungeon-feature", *tags))


TOMB = feature("Tomb of the Ancient Liche", 12, 2, 2, 2)


def faults(*markers, tags=("power:2",), centrepiece=(TOMB,), table="d66"):
    """Room A is 6 by 6, with a door at its east side. A corridor leads on to the objective room, B."""
    spaces = (
        replace(space("A", "chamber", 0, 0, 6, 6), tags=tags),
        space("a", "corridor", 6, 2, 4, 2),
        replace(space("B", "chamber", 10, 0, 6, 6), tags=("power:1",)),
    )
    markers = (Marker("objective", ((15, 0),), 1), *centrepiece, *markers)
    level = Level(spaces, (down("door", 6, 2), down("door", 10, 2)), markers=markers)
    dungeon = Dungeon("Test", Settings(feature_table=table), Table(20, 20), (level,))
    return [problem.words[0] for problem in feature_faults(dungeon)]


GRATES = [feature("Air Grates", x, 4, tags=("further",) if x > 1 else ()) for x in range(1, 5)]
ROCKS = feature("Rocks", 2, 2)


@pytest.mark.parametrize(
    "markers",
    [
        [ROCKS],
        [ROCKS, feature("Lava Flow", 7, 2, 2, 2, blocks=False)],
        [feature("Pit", 4, 2, 2, 2, blocks=False)],
        [feature("Portcullis", 5, 2, 1, 2, blocks=False)],
        [feature("Prisoners", 2, 0, 2, 2)],
        [feature("Trip Wire", 0, 3, blocks=False, hidden=True)],
        GRATES[:3],
    ],
    ids=lambda markers: markers[-1].name,
)
def test_a_feature_in_its_place_passes(markers):
    assert faults(*markers) == []


@pytest.mark.parametrize(
    ("markers", "words"),
    [
        ([feature("Sofa", 2, 2)], "not one that has a card"),
        ([feature("Pit", 2, 2, 2, 2, blocks=False)], "before an exit"),
        ([feature("Pit", 5, 2, 1, 2, blocks=False)], "must cover 2x2"),
        ([feature("Table", 2, 2)], "must cover 2x1"),
        ([feature("Lava Flow", 2, 2, 2, 2, blocks=False)], "in a corridor"),
        ([ROCKS, feature("Dead Orc", 7, 2, blocks=False)], "in a room"),
        ([feature("Portcullis", 2, 2, 1, 2, blocks=False)], "at a doorway"),
        ([feature("Prisoners", 2, 2, 2, 2)], "against a wall"),
        ([feature("Trip Wire", 2, 2, blocks=False)], "against a wall"),
        ([feature("Trip Wire", 5, 2, blocks=False)], "against a wall"),
        (GRATES, "at most 3"),
        ([feature("Rocks", 2, 2, blocks=False, hidden=True)], "must not be hidden"),
        ([feature("Stairs", 2, 2, 2, 1, blocks=False)], "must be hidden"),
        ([feature("Rocks", 2, 2, blocks=False)], "must block"),
        ([feature("Pentagram", 2, 2)], "must not block"),
        ([feature("Rocks", 5, 2)], "blocks a doorway"),
        ([feature("Air Grates", 1, 0), feature("Air Grates", 0, 1, tags=("further",))], "cuts off part of space A"),
        ([GRATES[0], *(replace(GRATES[1], cells=(cell,)) for cell in ((0, 4), (1, 5)))], "cuts off part of space A"),
        ([ROCKS, Marker("chest", ((2, 2),))], "not on clear floor"),
        ([feature("Rocks", 7, 0)], "not on clear floor"),
        ([], "has 0 features, and its power roll of 2 gives 1"),
        ([ROCKS, feature("Skull", 2, 4)], "has 2 features, and its power roll of 2 gives 1"),
    ],
)
def test_a_broken_rule_is_named(markers, words):
    assert words in " ".join(faults(*markers))


def test_a_feature_needs_a_square_to_be_investigated_from():
    grates = [feature("Air Grates", *cell, tags=("further",) if any(cell) else ()) for cell in ((0, 0), (1, 0), (0, 1))]
    assert "no free square beside it" in faults(*grates)[0]


def test_a_room_records_its_roll_and_falls_short_of_it_only_when_crowded():
    assert "records no power roll" in faults(ROCKS, tags=())[0]
    assert faults(tags=("power:6", "crowded")) == []
    assert "has 1 features" in faults(ROCKS, tags=("power:1", "crowded"))[0]


def test_the_short_table_has_no_skull():
    assert faults(ROCKS, table="d36") == []
    assert "not on the short table" in faults(feature("Skull", 2, 2), table="d36")[0]


def test_the_objective_room_has_the_one_centrepiece():
    astray = feature("Hungry Idol", 1, 4, 2, 2)
    assert faults(ROCKS, centrepiece=()) == ["The objective room has no centrepiece."]
    assert "in the objective room" in faults(ROCKS, centrepiece=(astray,))[0]
    assert "more than one centrepiece" in faults(ROCKS, centrepiece=(TOMB, astray))[-1]


def test_an_edited_file_fails_the_check(tmp_path):
    dungeon, file = holding("Rocks"), tmp_path / "dungeon.json"
    rocks = next(marker for marker in features(dungeon) if marker.name == "Rocks")
    delvekit.save(dungeon, file)
    assert CliRunner().invoke(main, ["check", str(file)]).exit_code == 0
    file.write_text(file.read_text(encoding="utf-8").replace('"Rocks"', '"Socks"'), encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(file)])
    assert result.exit_code == 1 and "'Socks', is not one that has a card" in result.output
    fewer = with_markers(dungeon, (marker for marker in dungeon.levels[0].markers if marker is not rocks))
    assert "its power roll" in delvekit.check(fewer).faults[0]


def test_a_tag_that_happens_to_end_in_goal_makes_no_objective_room():
    dungeon = delvekit.generate(Settings(players=2, seed=2, features=True))
    (level,) = dungeon.levels
    centre = next(marker for marker in level.markers if "centrepiece" in marker.tags).cells[0]
    spaces = (s if centre in s.cells else replace(s, tags=(*s.tags, "football:goal")) for s in level.spaces)
    assert delvekit.check(replace(dungeon, levels=(replace(level, spaces=tuple(spaces)),))).sound
