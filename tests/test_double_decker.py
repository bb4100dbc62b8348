"""Double-decker: two levels that agree, judged from the saved file, and the kit read back."""

import re
from collections import Counter

import networkx as nx
import pytest
from card_reading import squeezed
from saved import faults_of, kit_of, made, record_of, tags, text_of

import delvekit
from delvekit import DelvekitError, Settings, Table
from delvekit.systems.double_decker.floor import TILE
from delvekit.systems.double_decker.rules.board import Board
from delvekit.systems.double_decker.rules.cards import reference
from delvekit.systems.double_decker.rules.tiles import pile

DEALS = [(None, 1), *(("8x7", seed) for seed in range(6)), ("6x9", 1)]


def dealt(board="8x7", seed=1):
    return made("double-decker", seed, board=board)


def place(cell):
    return cell[0] // TILE, cell[1] // TILE


def boards(record):
    """For each level, the space on each column and row."""
    return [{place(cell): space for space in level["spaces"] for cell in space["cells"]} for level in record["levels"]]


def kind(space):
    return tags(space, "tile")[0]


@pytest.mark.parametrize(("board", "seed"), DEALS)
def test_the_boards_are_full_and_every_corner_has_a_way_to_the_hoard_and_home(board, seed):
    dungeon, (width, height) = dealt(board, seed), map(int, (board or "13x10").split("x"))
    upper, lower = boards(record_of(dungeon))
    assert upper.keys() == {(x, y) for x in range(width) for y in range(height)}
    assert lower.keys() == {(x, y) for x in range(1, width - 1) for y in range(1, height - 1)}
    assert {at for at, space in upper.items() if "belt" in space["tags"]} == upper.keys() - lower.keys()
    balcony, hoard = ({at for at in level if kind(level[at]) == "treasure"} for level in (upper, lower))
    assert balcony == hoard != set()
    graph, treasure = delvekit.graph(dungeon), lower[min(hoard)]["id"]
    for corner in ((0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)):
        assert kind(upper[corner]) == "start"
        assert nx.has_path(graph, upper[corner]["id"], treasure)
        assert nx.has_path(graph, treasure, upper[corner]["id"])
    assert delvekit.check(dungeon).fair


@pytest.mark.parametrize(("board", "seed"), DEALS)
def test_everything_vertical_agrees(board, seed):
    record = record_of(dealt(board, seed))
    upper, lower = boards(record)
    for at, space in upper.items():
        if at not in lower:
            assert kind(space) not in ("stairs", "bridge", "collapsed")
        else:
            assert kind(lower[at]) not in ("bridge", "collapsed")
            assert kind(lower[at]).endswith("-above") == (kind(space) in ("pit", "chasm"))
            assert kind(space) not in ("pit", "chasm") or kind(lower[at]) == f"{kind(space)}-above"
    for link in record["level_links"]:
        at, start = place(link["from_cell"]), (upper, lower)[link["from_level"]]
        assert at == place(link["to_cell"])
        assert at in lower
        assert link["to_level"] == 1 - link["from_level"]
        assert kind(upper[at]) != "treasure"
        if "stair" in link["kind"]:
            assert kind(upper[at]) != "collapsed"
            assert link["kind"] != "stairs" or (
                kind(start[at]) not in ("rotating", "pit") and kind(upper[at]) != "cave-in"
            )
        else:
            assert link["from_level"] == 0
        assert link.get("hidden", False) == (link["kind"] in ("trapdoor", "secret-staircase"))


def test_every_way_between_levels_turns_up_and_is_in_the_graph_with_its_direction():
    seen = Counter()
    for dungeon in (dealt(*deal) for deal in DEALS):
        record, graph = record_of(dungeon), delvekit.graph(dungeon)
        ids = [{at: space["id"] for at, space in level.items()} for level in boards(record)]
        ways = {
            (ids[link["from_level"]][at], ids[link["to_level"]][at], link["kind"])
            for link in record["level_links"]
            for at in [place(link["from_cell"])]
        }
        assert {(a, b) for a, b in graph.edges() if a.endswith("b") != b.endswith("b")} == {way[:2] for way in ways}
        seen.update("one-way" if way == "stairs" and (b, a, way) not in ways else way for a, b, way in ways)
    assert seen.keys() == {"stairs", "one-way", "secret-staircase", "trapdoor", "pit", "chasm", "bridge", "collapse"}


def test_the_deal_comes_out_of_the_printed_pile():
    level_tiles = (space for level in record_of(dealt(None))["levels"] for space in level["spaces"])
    used = Counter((kind(space), tags(space, "exits")[0]) for space in level_tiles)
    spare = Counter(tile[:2] for tile in pile(Board()))
    assert {name for name, _ in used - spare} <= {"start", "treasure", "pit-above", "chasm-above", "collapsed"}


def retiled(record, level, at, name):
    space = boards(record)[level][at]
    space["tags"] = [f"tile:{name}", "exits:ooo", *space["tags"][2:]]


def plain_room(record, level, belt):
    rooms = (at for at, space in boards(record)[level].items() if space["tags"][:2] == ["tile:room", "exits:ooo"])
    return next(at for at in rooms if (at not in boards(record)[1]) == belt)


def lead_astray(record):
    link, *others = (link for link in record["level_links"] if link["to_level"] == 1)
    link["to_cell"] = next(other["to_cell"] for other in others if place(other["to_cell"]) != place(link["to_cell"]))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda record: retiled(record, 0, plain_room(record, 0, True), "stairs"), "is in the belt"),
        (lambda record: retiled(record, 1, plain_room(record, 1, False), "collapsed"), "no level under it"),
        (lambda record: record["level_links"].pop(), "lacks its"),
        (lead_astray, "does not lead straight up or down"),
        (lambda record: record["levels"].pop() and record.pop("level_links"), "two levels"),
    ],
)
def test_check_finds_a_broken_rule(change, words):
    change(record := record_of(dealt(None)))
    assert words in faults_of(record)


@pytest.mark.parametrize(
    ("board", "table", "words"),
    [("4x30", None, "board='6x20'"), ("big", None, "board='13x10'"), (None, Table(20, 20), "width=37, height=15")],
)
def test_a_refusal_says_what_would_work(board, table, words):
    with pytest.raises(DelvekitError, match=words):
        delvekit.generate(Settings(system="double-decker", board=board), table)


def test_the_kit_has_the_boards_the_pieces_and_every_card():
    kit = {name: text_of(pdf) for name, pdf in kit_of(dealt()).items()}
    assert all(label in kit["boards"] for label in ("B1", "G7", "B2b", "G6b"))
    assert all(name in kit["tiles"].lower() for name in ("pitabove", "chasmabove", "collapsed"))
    assert all(re.search(word, kit["tokens"], re.I) for word in ("stairs", "untriggered", "extra"))
    assert all(squeezed(line) in kit["cards"] for card in reference().cards for line in card.lines)
    assert all(name in kit["cards"] for name in ("AmuletofLevitation", "RingofTeleportation", "Doomshadow"))
    upper, lower = dealt().levels
    stairs = [space.id for space in (*upper.spaces, *lower.spaces) if "tile:stairs" in space.tags]
    assert all(label.removesuffix("b") in kit["layout"] for label in stairs)


@pytest.mark.parametrize("system", ["double-decker", "room-decks", "hero-quest"])
def test_each_level_of_each_rule_set_is_exported(system, tmp_path):
    dungeon = dealt() if system == "double-decker" else made(system, 1, players=2)
    for format, ending in (("uvtt", ".dd2vtt"), ("tiled", ".tmx"), ("text", ".txt")):
        files = delvekit.export(dungeon, format, tmp_path / format, **{"pixels": 20} if format != "text" else {})
        assert sum(file.suffix == ending for file in files) == len(dungeon.levels)
