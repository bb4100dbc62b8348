import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import shapely
from hand_built import across, down, furnished, showcase, space
from msgspec.structs import replace
from PIL import Image

from delvekit.layouts.grid import block, span
from delvekit.layouts.model import Level, Marker, Settings, Table, Terrain
from delvekit.printables.drawing.lettering import lettering
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.guide.assembly import pieces_map
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps import fit_map, legend, level_map, map_sheet, plan_picture, room_key, terrain_sign
from delvekit.printables.paper import print_options
from delvekit.printables.theme import load_theme
from delvekit.printables.tiles import plan_tiles
from delvekit.rule_sets import generate
from delvekit.settings.printing import Printing

THEME = load_theme()
DUNGEON = showcase()
LEVEL = DUNGEON.levels[0]


def with_level(**changes):
    return replace(DUNGEON, levels=(replace(LEVEL, **changes),))


def darkness(picture, scale=1):
    return 1 - np.asarray(Image.open(io.BytesIO(to_png(picture, scale))).convert("L")) / 255


def text_of(picture):
    return " ".join(pypdfium2.PdfDocument(to_pdf([picture], ""))[0].get_textpage().get_text_range().split())


def letters_of(picture):
    """Each printed character, with its box from the top left."""
    page = pypdfium2.PdfDocument(to_pdf([picture], ""))[0].get_textpage()
    found = [(page.get_text_range(index, 1), page.get_charbox(index)) for index in range(page.count_chars())]
    top = picture.height
    return [(letter, shapely.box(a, top - d, c, top - b)) for letter, (a, b, c, d) in found if letter.strip()]


def test_walls_and_floor_lie_where_the_fitting_says():
    fit, image = fit_map(DUNGEON, 700, 500), darkness(level_map(DUNGEON, THEME, 700, 500, tokens=False, labels=False))

    def at(x, y):
        u, v = fit.point(x, y)
        return image[int(v), int(u)]

    assert min(at(1, 6), at(12, 19), at(5, 12), at(16 + 2.95, 8 + 2.95)) > 0.8
    assert max(at(4.5, 7.5), at(16.5, 8.5), at(12.3, 8.5)) < 0.1
    assert at(3.5, -0.12) < 0.1, "the top of the stairs is open"


def test_hatching_surrounds_the_floor_and_can_be_left_out():
    fit = fit_map(DUNGEON, 500, 500)
    (left, top), (right, bottom) = fit.point(0.3, 5), fit.point(0.7, 16)
    hatched, plain = (
        darkness(level_map(DUNGEON, THEME, 500, 500, hatched=on))[int(top) : int(bottom), int(left) : int(right)]
        for on in (True, False)
    )
    assert hatched.mean() > 0.15
    assert plain.max() == 0


@pytest.mark.parametrize("box", [(500, 300), (200, 600), (130, 130)])
def test_the_map_keeps_to_its_box(box):
    page = Picture(box[0] + 40, box[1] + 40)
    page.place(level_map(DUNGEON, THEME, *box), 20, 20)
    image = darkness(page)
    assert image[20:-20, 20:-20].sum() == pytest.approx(image.sum())


@pytest.mark.parametrize("side", [130, 250, 600])
def test_labels_stand_in_their_rooms_clear_of_tokens_doors_and_pillars(side):
    fit = fit_map(DUNGEON, side, side)

    def area(left, top, right, bottom):
        return shapely.box(*fit.point(left, top), *fit.point(right, bottom))

    labels = {text: box for text, box in letters_of(level_map(DUNGEON, THEME, side, side)) if text.isalpha()}
    assert sorted(labels) == ["A", "B", "C", "D"]
    cells = [cell for thing in (*LEVEL.markers, *LEVEL.terrain) for cell in thing.cells]
    things = [area(x, y, x + 1, y + 1) for x, y in cells]
    things += [area(a - 0.2, b - 0.2, c + 0.2, d + 0.2) for (a, b), (c, d) in (span(k.edges) for k in LEVEL.links)]
    for room in LEVEL.spaces[:4]:
        assert any(area(x, y, x + 1, y + 1).contains(labels[room.id].centroid) for x, y in room.cells)
        assert not shapely.intersects(labels[room.id], things).any()
    assert not any(a.intersects(b) for a, b in combinations(labels.values(), 2))


@pytest.mark.parametrize("seed", range(6))
def test_labels_of_generated_dungeons_touch_nothing(seed):
    dungeon = generate(Settings(players=2 + seed % 3, seed=seed, vault=seed % 4 == 0))
    level = dungeon.levels[0]
    cells = [cell for marker in level.markers for cell in marker.cells]
    cells += [cell for area in level.terrain if not area.passable and area.kind != "rock" for cell in area.cells]
    for box in ((480, 700), (300, 400)):
        fit = fit_map(dungeon, *box)
        labels = [(text, at) for text, at in letters_of(level_map(dungeon, THEME, *box)) if text.isalpha()]
        assert sorted(text for text, _ in labels) == sorted(room.id for room in level.spaces if room.kind == "chamber")
        things = [shapely.box(*fit.point(x, y), *fit.point(x + 1, y + 1)) for x, y in cells]
        assert not any(shapely.intersects(at, things).any() for _, at in labels)
        assert not any(a.intersects(b) for (_, a), (_, b) in combinations(labels, 2))


@pytest.mark.parametrize("view", ["host", "player"])
def test_a_map_tells_its_story_and_names_its_rooms_and_terrain(view):
    text = text_of(map_sheet(furnished(), THEME, view))
    for words in ("since the flood.", "A Lumber Room", "D Cavern", "Deep water", "Lava", "Bridge", "Furniture"):
        assert words in text
    assert "Lava" not in text_of(map_sheet(DUNGEON, THEME, view))


def test_players_see_dressing_but_not_a_vaults_name():
    dungeon = furnished()
    level = dungeon.levels[0]
    host, player = (
        darkness(level_map(dungeon, THEME, 300, 300, view=view, labels=False)) for view in ("host", "player")
    )
    assert (host == player).all()
    sealed = replace(level, spaces=(replace(level.spaces[0], sealed=True), *level.spaces[1:]))
    text = text_of(map_sheet(replace(dungeon, levels=(sealed,)), THEME, "player"))
    assert "Lumber" not in text
    assert "Furniture" not in text


@pytest.mark.parametrize(
    ("square", "table", "bar"),
    [(72, "24 × 20 in", "1 inch"), (90, "30 × 25 in", "1.25 in"), (72 * 30 / 25.4, "72 × 60 cm", "30 mm")],
)
def test_the_map_knows_the_size_of_a_square(square, table, bar):
    text = text_of(map_sheet(DUNGEON, THEME, square=square))
    assert f"{table} table" in text
    assert f"1 square = {bar}" in text


def test_a_key_of_very_many_rooms_says_how_many_it_leaves_out():
    rooms = tuple(replace(space(f"R{n}", "chamber", n, 0, 1, 1), name="Long Hall " * 9) for n in range(100))
    key = room_key(replace(DUNGEON, levels=(Level(rooms),)), THEME, 480)
    assert key.height < 200
    assert text_of(key).endswith(f"and {100 - text_of(key).count('R')} more")


def test_terrain_signs_all_differ():
    signs = []
    for kind in ("shallow-water", "deep-water", "lava", "chasm", "bridge", "carpet", "mosaic", "furniture", "tar"):
        page = Picture(80, 40)
        page.place(terrain_sign(kind, THEME), 40, 20, scale=40)
        signs.append(darkness(page))
    assert min(abs(a - b).mean() for a, b in combinations(signs, 2)) > 0.03


def test_a_room_full_of_tokens_is_labelled_from_outside():
    chests = tuple(Marker("chest", (cell,)) for cell in block(0, 0, 3, 3))
    dungeon = replace(DUNGEON, levels=(Level((space("A", "chamber", 0, 0, 3, 3),), markers=chests),))
    fit = fit_map(dungeon, 100, 100)
    ((text, box),) = letters_of(level_map(dungeon, THEME, 100, 100))
    assert text == "A"
    assert not box.intersects(shapely.box(*fit.point(0, 0), *fit.point(3, 3)))


def test_a_pieces_label_steps_off_a_bridge():
    river = [Terrain("lava", False, False, (*block(0, 2, 2, 2), *block(4, 2, 2, 2)))]
    river.append(Terrain("bridge", True, False, tuple(block(2, 2, 2, 2))))
    dungeon = replace(DUNGEON, levels=(Level((space("A", "chamber", 0, 0, 6, 6),), terrain=tuple(river)),))
    options, fit = print_options(Printing()), fit_map(dungeon, 200, 200)
    ((text, box),) = letters_of(pieces_map(Layout(options), dungeon, plan_tiles(dungeon, options), 200, 200))
    assert text == "A"
    assert box.within(shapely.box(*fit.point(0, 0), *fit.point(6, 6)))
    assert not box.intersects(shapely.box(*fit.point(0, 2), *fit.point(6, 4)))


def test_the_players_map_is_the_same_whatever_is_hidden():
    plain = with_level(
        markers=tuple(LEVEL.markers_of("entrance")), links=tuple(link for link in LEVEL.links if link.kind != "secret")
    )
    vault = replace(space("V", "chamber", 1, 17, 5, 6), sealed=True)
    hidden = with_level(spaces=(*LEVEL.spaces, vault), links=(*LEVEL.links, across("secret", 2, 17)))
    assert to_svg(map_sheet(hidden, THEME, "player"), "") == to_svg(map_sheet(plain, THEME, "player"), "")
    assert to_svg(map_sheet(hidden, THEME, "host"), "") != to_svg(map_sheet(plain, THEME, "host"), "")


@pytest.mark.parametrize(
    "marker",
    [
        Marker("trap", ((4, 6),), name="pit", hidden=True),
        Marker("dressing", ((4, 6),), name="brazier", blocks=True, tags=("unseen",)),
    ],
    ids=["hidden", "unseen"],
)
def test_a_marker_for_the_host_alone_leaves_no_trace_on_the_players_map(marker):
    marked = with_level(markers=(*LEVEL.markers, marker))
    for view in ("host", "player"):
        same = to_svg(map_sheet(marked, THEME, view), "") == to_svg(map_sheet(DUNGEON, THEME, view), "")
        assert same == (view == "player")


def test_the_legend_counts_what_is_on_the_map_and_nothing_else():
    host, player = (text_of(legend(DUNGEON, THEME, 120, view=view)) for view in ("host", "player"))
    for entry in ("2 Entrances", "2 Containers", "1 Flag candidate", "3 Doors", "1 Secret door", "4 Pillars"):
        assert entry in host
    assert "2 Entrances" in player
    assert not any(word in player for word in ("Encounter", "Container", "Secret", "URTS", "candidate"))
    assert "Pillar" not in text_of(legend(with_level(terrain=()), THEME, 120))


def test_candidates_are_lairs_in_a_crusade():
    crusade = replace(DUNGEON, settings=replace(DUNGEON.settings, scenario="crusade"))
    assert "1 Lair candidate" in text_of(legend(crusade, THEME, 120))


@pytest.mark.parametrize("name", ["Pit", "Подземелье дракона", "<Boss> & **Łucja’s** hall", "W" * 150, "Deep " * 60])
def test_any_name_fits_inside_the_frame(name):
    sheet = map_sheet(showcase(name), THEME)
    inside = shapely.box(25, 25, sheet.width - 25, sheet.height - 25)
    assert all(inside.contains(box) for _, box in letters_of(sheet))
    assert name.replace(" ", "") in text_of(sheet).replace(" ", "")
    assert "2 players · Capture the Flag · 24 × 20 in table · seed 7" in text_of(sheet)


def test_svg_text_is_drawn_as_shapes_and_stays_searchable():
    line = Picture(200, 30)
    line.text(5, 20, "Crypt of Łucja", 16, "#000000", "title")
    shapes = Picture(200, 30, marks=lettering(line.marks[0]).marks)
    assert (abs(darkness(line, 4) - darkness(shapes, 4)) > 0.5).mean() < 0.005
    for name, opacity in (("Crypt of Łucja", "0"), ("龍", "1")):
        texts = ElementTree.fromstring(to_svg(map_sheet(showcase(name), THEME), "")).findall(".//{*}text")
        assert [text.get("fill-opacity") for text in texts if text.text == name] == [opacity]


def test_a_plan_placed_three_times_is_stored_once():
    def size(copies):
        return len(to_pdf([level_map(DUNGEON, THEME, 400, 400) for _ in range(copies)], ""))

    assert plan_picture(LEVEL, THEME) is plan_picture(LEVEL, THEME)
    assert size(3) < 1.15 * size(1)


def test_a_great_table_of_rooms_makes_a_small_file():
    corners = [(x, y) for x in range(0, 90, 15) for y in range(0, 140, 18)]
    rooms = [space(f"R{index}", "chamber", x, y, 9, 12) for index, (x, y) in enumerate(corners)]
    passages = [space(f"p{index}", "corridor", x + 9, y + 2, 6, 2) for index, (x, y) in enumerate(corners)]
    level = Level((*rooms, *passages), tuple(down("door", x + 9, y + 2) for x, y in corners))
    sheet = map_sheet(replace(DUNGEON, table=Table(96, 144), levels=(level,)), THEME)
    assert len(to_svg(sheet, "")) < 450_000
