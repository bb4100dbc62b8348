"""Double-decker: two levels that agree, judged from the saved file, and the kit read back."""

import math
import re
from collections import Counter

import networkx as nx
import pypdfium2
import pytest
from card_reading import crowding, squeezed
from saved import faults_of, kit_of, made, pages_of, record_of, tags, text_of

import delvekit
from delvekit import DelvekitError, Settings, Table
from delvekit.systems.double_decker.floor import TILE
from delvekit.systems.double_decker.rules.board import Board
from delvekit.systems.double_decker.rules.cards import reference
from delvekit.systems.double_decker.rules.tiles import kinds, pile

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
    rooms = (at for at, space in boards(record)[level].items() if kind(space) == "room")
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


def blind_share(record):
    """Of the doorways on the tiles, those that face a wall."""
    ways, doorways, blind = ((0, -1), (1, 0), (0, 1), (-1, 0)), 0, 0
    for level, spaces in zip(record["levels"], boards(record), strict=True):
        pairs = ([place(cell) for cell in link["edges"][0]] for link in level["links"] if link["kind"] != "secret")
        joined = {frozenset(pair) for pair in pairs}
        for (x, y), space in spaces.items():
            left, ahead, right = tags(space, "exits")[0]
            facing = ("north", "east", "south", "west").index(tags(space, "facing")[0])
            for turn, side in enumerate((ahead, right, "o", left)):
                across, down = ways[(facing + turn) % 4]
                if side != "-" and kind(space) != "treasure":
                    near, doorways = (x + across, y + down), doorways + 1
                    blind += near in spaces and frozenset({(x, y), near}) not in joined
    return blind / doorways


def test_few_doorways_face_a_wall_and_the_kit_rules_on_them():
    assert 0 < blind_share(record_of(dealt(None))) < 0.1
    kit = kit_of(dealt())
    assert squeezed("A doorway that meets a wall") in text_of(kit["guide"])
    assert "Brickedup:" in text_of(kit["layout"]) and "Brickedup:" in text_of(kit["solo"])


def test_the_solo_key_leads_to_each_tile_and_shows_no_secret_on_the_way():
    _, *entries, secrets = pages_of(kit_of(dealt())["solo"])
    upper, _ = boards(record := record_of(dealt()))
    entries = " ".join(" ".join(entries).split())
    assert "Secret" not in entries and not re.search(r"\b[A-H]\db?\b", entries)
    found = {n: (name, search) for n, name, search in re.findall(r"(\d+) (?:tile \d+ )?([A-Z]\D+) (S\d+)", entries)}
    page = pypdfium2.PdfDocument(kit_of(dealt())["solo"])[0].get_textpage()
    text = page.get_text_range()
    figures = [
        (page.get_charbox(m.start()), m[0]) for m in re.finditer(r"\d+", text[: text.upper().index("LOWER LEVEL")])
    ]
    # Each row is its own number, and then an entry for each column.
    grid = [n for _, n in sorted(figures, key=lambda each: (-round((each[0][1] - figures[0][0][1]) / 24), each[0][0]))]
    doors = {place(cell) for k in record["levels"][0]["links"] if k["kind"] == "secret" for cell in k["edges"][0]}
    for (x, y), space in upper.items():
        name, search = found[grid[y * 9 + x + 1]]
        assert name.startswith(kinds()[kind(space)].name)
        assert (x, y) not in doors or f"{search} Secret door" in secrets
    assert "Secret" in secrets.partition("no secret")[2]


def test_features_are_named_on_the_map_in_the_key_and_on_their_counters():
    dungeon = made("double-decker", 5, board="6x6", features=True)
    kit = kit_of(dungeon, theme="ink-saver")
    maps, key = pages_of(kit["layout"])[:2], squeezed("".join(pages_of(kit["layout"])[2:]))
    counters = squeezed("".join(page for page in pages_of(kit["features"]) if "feature counters" in page.lower()))
    for level, legend in zip(dungeon.levels, maps, strict=True):
        for marker in (marker for marker in level.markers if "dungeon-feature" in marker.tags):
            space = next(space.id for space in level.spaces if marker.cells[0] in space.cells)
            entry = re.search(rf"{space}(?!b)(.*?)(?:[A-F][1-6]|$)", key)[1]
            assert marker.name in legend and squeezed(marker.name) in counters and squeezed(marker.name) in entry
    assert all(crowding(page) == [] for page in pypdfium2.PdfDocument(kit["layout"]))


def test_no_feature_lies_over_a_drop():
    record = record_of(made("double-decker", 5, board="9x7", features=True))
    for level in record["levels"]:
        taken = {
            tuple(marker["cells"][0]) for marker in level["markers"] if "dungeon-feature" in marker.get("tags", ())
        }
        furnished = {tags(space, "tile")[0] for space in level["spaces"] if taken & set(map(tuple, space["cells"]))}
        assert "room" in furnished
        assert not furnished & {"bridge", "pit", "pit-above", "chasm", "chasm-above", "collapsed"}


def test_an_owner_prints_only_the_lower_board_and_the_new_tiles_at_their_own_size():
    kit = kit_of(dealt(), add_on=True, tile_size="55mm", theme="ink-saver")
    assert kit.keys() == {"guide", "boards", "tiles", "tokens", "cards"}
    spaces = set(re.findall(r"\b[A-H]\db?\b", " ".join(pages_of(kit["boards"]))))
    assert {"B2b", "G6b"} <= spaces and all(label.endswith("b") for label in spaces)
    names = re.findall("|".join(kind.name for kind in reversed(kinds().values())), " ".join(pages_of(kit["tiles"])))
    assert set(names) == {"Pit Above", "Chasm Above", "Collapsed"}
    for name, first, second in (("boards", "B2b", "B3b"), ("tiles", "Pit Above", "Pit Above")):
        page = pypdfium2.PdfDocument(kit[name])[0].get_textpage()
        text = page.get_text_range()
        one, other = (page.get_charbox(at)[:2] for at in (text.index(first), text.index(second, text.index(first) + 1)))
        assert math.dist(one, other) == pytest.approx(55 / 25.4 * 72, abs=0.2)


@pytest.mark.parametrize("system", ["double-decker", "room-decks", "hero-quest"])
def test_each_level_of_each_rule_set_is_exported(system, tmp_path):
    dungeon = dealt() if system == "double-decker" else made(system, 1, players=2)
    for format, ending in (("uvtt", ".dd2vtt"), ("tiled", ".tmx"), ("text", ".txt")):
        files = delvekit.export(dungeon, format, tmp_path / format, **{"pixels": 20} if format != "text" else {})
        assert sum(file.suffix == ending for file in files) == len(dungeon.levels)
