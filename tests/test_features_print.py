"""features.pdf read back, and hidden features kept from the players."""

import io
import re
from collections import Counter
from functools import cache

import pypdfium2
import pytest
from card_reading import crowding, squeezed
from feature_dungeons import D66, EXAMPLE, SQUARES, features, holding, made, rolled, with_markers
from msgspec.structs import replace
from pypdf import PdfReader

import delvekit
from delvekit import Printing
from delvekit.exchange.exports import export_files
from delvekit.exchange.options import ExportOptions
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.features.document import feature_pages
from delvekit.printables.paper import print_options
from delvekit.rules.features.model import Feature, Investigation
from delvekit.rules.features.own import load_features
from delvekit.rules.features.tables import shipped

SHORT_CARDS = ("Pentagram", "Table", "Dwarven Skeleton", "Stake Pit", "Barrel", "Prisoners")


@cache
def printed(dungeon, everything=False, **printing):
    return to_pdf(feature_pages(dungeon, print_options(Printing(**printing)), everything=everything), "Test")


def pages(pdf, kind):
    found = [page for page in pypdfium2.PdfDocument(pdf) if f"feature {kind}" in words_on(page).lower()]
    assert found
    return found


def words_on(page):
    return page.get_textpage().get_text_range()


def text_of(pdf, kind):
    return squeezed("".join(map(words_on, pages(pdf, kind))))


def wording(feature):
    return [feature.text, *(words for t in feature.tables for words in (t.when, *(row[2] for row in t.rows)))]


def counters(pdf):
    """The label and size of each counter: a label lies on the smallest patch of floor that holds it."""
    found = []
    for page in pages(pdf, "counters"):
        boxes = [path.get_bounds() for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=1)]
        text = page.get_textpage()
        for left, bottom, right, top in set(boxes):
            # The floor is the one shape whose label band shares its lower corners.
            bands = [box[3] for box in boxes if box[:3] == pytest.approx((left, bottom, right)) and box[3] < top - 30]
            if bands:
                label = " ".join(text.get_text_bounded(left, bottom, right, bands[0]).split())
                found.append((label, round(right - left, 1), round(top - bottom, 1)))
    return Counter(found)


def test_every_table_covers_each_face_of_its_die_once():
    for feature in shipped():
        for table in feature.tables:
            spans = [re.findall(r"\d+", rolls.replace("+", f"-{table.die}")) for rolls, _, _ in table.rows]
            faces = [face for span in spans for face in range(max(1, int(span[0])), int(span[-1]) + 1)]
            assert faces == list(range(1, table.die + 1)), feature.name


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_all_the_cards_hold_every_word_with_none_on_another(paper):
    pdf = printed(rolled(0), True, paper=paper)
    text = text_of(pdf, "cards")
    assert {feature.name for feature in shipped()} >= set(D66.values())
    for feature in shipped():
        assert all(squeezed(words) in text for words in (feature.name, *wording(feature))), feature.name
    assert "Yourownfeature" in text
    for page in pypdfium2.PdfDocument(pdf):
        assert page.get_size() == pytest.approx({"a4": (595.3, 841.9), "letter": (612, 792)}[paper], abs=0.1)
        assert crowding(page) == []


def test_counters_for_the_whole_table_are_at_true_size():
    found = counters(printed(rolled(0), True, paper="a4"))
    for name in D66.values():
        size = {1: (72, 72), 2: (144, 72), 4: (144, 144)}[SQUARES.get(name, 1)]
        assert found[name, *size] >= (3 if name == "Air Grates" else 1), name


def test_only_the_features_in_the_dungeon_are_printed_with_a_counter_for_each_marker():
    dungeon = holding("Air Grates")
    pdf, used = printed(dungeon), Counter(marker.name for marker in features(dungeon))
    assert Counter(name for name, _, _ in counters(pdf).elements()) == used
    text = text_of(pdf, "cards")
    for feature in shipped():
        assert all(squeezed(words) in text for words in wording(feature)) == (feature.name in used), feature.name
    assert "Yourownfeature" in text
    assert feature_pages(made(players=2, seed=0), print_options(Printing())) == []


def test_own_features_get_cards_with_their_battle_level_and_their_words_as_typed():
    rows = tuple((str(face), "", f"Result {face}: **<b>Łukasz</b>** & " + "runs on " * 40) for face in range(1, 13))
    long = Feature("<Maze>", (11,), battle_level="9", tables=(Investigation("Entering", rows, 12),))
    own = (*load_features(EXAMPLE, "d66"), long)
    pdf = printed(rolled(0, own_features=own))
    text = "".join("".join(map(words_on, pages(pdf, "cards"))).split())
    for feature in own:
        expected = (feature.name, f"Battle level {feature.battle_level}", *wording(feature))
        assert all("".join(words.split()) in text for words in expected), feature.name
    assert counters(pdf)["Sucking Mud", 144, 72]


def test_no_sheet_of_card_is_spent_on_blanks_alone():
    floor = rolled(0)
    sound = [m for m in floor.levels[0].markers if m not in features(floor)]
    for count in (5, 6):
        some = [replace(features(floor)[0], name=name) for name in SHORT_CARDS[:count]]
        assert len(pages(printed(with_markers(floor, [*sound, *some])), "cards")) == 1


def test_each_chapter_of_a_campaign_rolls_its_own_features():
    dealt = [sorted(m.name for m in features(rolled(0, campaign=3, chapter=number))) for number in (1, 2, 3)]
    assert dealt[0] != dealt[1] != dealt[2] != dealt[0]


def test_the_quick_guide_names_no_hidden_feature(tmp_path):
    dungeon = secretive()[0]
    dungeon = replace(dungeon, settings=replace(dungeon.settings, restock_seed=1))
    delvekit.write_kit(dungeon, tmp_path, Printing(quick=True, theme="ink-saver"))
    guide = "".join(map(words_on, pypdfium2.PdfDocument(tmp_path / "guide.pdf")))
    assert "(hidden)" not in guide
    assert all(marker.name in guide for marker in features(dungeon) if not marker.hidden)


@cache
def secretive():
    """A dungeon with a hidden trap, and the same with every hidden feature taken out."""
    dungeon = holding("Stake Pit", hidden=True)
    hidden = {cell for marker in features(dungeon) if marker.hidden for cell in marker.cells}
    spaces = dungeon.levels[0].spaces
    spaces = tuple(replace(s, tags=(*s.tags, "crowded")) if hidden.intersection(s.cells) else s for s in spaces)
    open_book = replace(dungeon, levels=(replace(dungeon.levels[0], spaces=spaces),))
    return dungeon, with_markers(open_book, (m for m in dungeon.levels[0].markers if not m.hidden))


def test_only_the_hosts_map_shows_a_hidden_feature():
    host, player = ([delvekit.draw_map(d, "svg", view=view) for d in secretive()] for view in ("host", "player"))
    assert player[0] == player[1]
    assert b"Stake Pit (hidden)" in host[0] and b"(hidden)" not in host[1]


def test_in_a_kit_only_the_hosts_pages_show_a_hidden_feature(tmp_path):
    for name, dungeon in zip("ab", secretive(), strict=True):
        # A restocked dungeon is not generated again, to see whether it came from its seed.
        delvekit.write_kit(replace(dungeon, settings=replace(dungeon.settings, restock_seed=1)), tmp_path / name)

    def drawn(folder, name):
        document = PdfReader(io.BytesIO((tmp_path / folder / name).read_bytes()))
        return [page.get_contents().get_data() for page in document.pages]

    for name in ("tiles.pdf", "tokens.pdf", "guide.pdf"):
        assert drawn("a", name) == drawn("b", name), name
    assert "Stake Pit (hidden)" in words_on(pypdfium2.PdfDocument(tmp_path / "a" / "features.pdf")[1])
    guide = "".join(map(words_on, pypdfium2.PdfDocument(tmp_path / "a" / "guide.pdf")))
    assert all(marker.name in guide for marker in features(secretive()[1]))


@pytest.mark.parametrize("format_name", ["uvtt", "foundry", "image"])
def test_no_picture_exported_for_players_shows_a_hidden_feature(format_name):
    secret, plain = (export_files(dungeon, format_name, ExportOptions("x", 20)) for dungeon in secretive())
    public = [name for name in plain if name.endswith((".png", "vtt")) and "host" not in name]
    assert public and all(secret[name] == plain[name] for name in public)
    assert secret != plain or format_name == "uvtt"
