import io
from itertools import combinations

import numpy as np
import pytest
from hand_built import furnished, showcase, space
from msgspec.structs import replace
from PIL import Image

from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Level, Link, Marker, Space, Terrain
from delvekit.printables.art import FloorArt, door_face, prop_picture, wall_face
from delvekit.printables.art.ground import Ground
from delvekit.printables.art.props import DRAWINGS
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import blend, load_theme

THEME = load_theme()
LEVEL = showcase().levels[0]
SQUARE = 72


def page_of(picture, left, top, right, bottom):
    page = Picture((right - left) * SQUARE, (bottom - top) * SQUARE)
    page.place(picture, -left * SQUARE, -top * SQUARE, scale=SQUARE)
    return page


def darkness(page):
    return 1 - np.asarray(Image.open(io.BytesIO(to_png(page, 1))).convert("L")) / 255


def floor(*box, level=LEVEL):
    cells = block(*box)
    return page_of(FloorArt(level, THEME).picture(cells), *bounds(cells))


def square(image, x, y, inset=0):
    return image[y * SQUARE + inset : (y + 1) * SQUARE - inset, x * SQUARE + inset : (x + 1) * SQUARE - inset]


def test_tokens_leave_no_trace_on_the_floor():
    bare = replace(LEVEL, markers=())
    assert to_pdf([floor(1, 4, 7, 8)], "") == to_pdf([floor(1, 4, 7, 8, level=bare)], "")


@pytest.mark.parametrize("room", [(1, 4, 7, 8), (12, 4, 8, 8)])
def test_two_pieces_of_a_room_make_the_same_picture_as_the_whole(room):
    x, y, width, height = room
    art, joined = FloorArt(LEVEL, THEME), Picture()
    for piece in ((x, y, 2, height), (x + 2, y, width - 2, height)):
        joined.place(art.picture(block(*piece)), clip=Path().rect(*piece))
    difference = abs(darkness(page_of(joined, x, y, x + width, y + height)) - darkness(floor(*room)))
    assert (difference > 0.1).mean() < 0.001


def test_flagstones_vary_but_the_grid_stands_out_and_their_middles_are_calm():
    image = darkness(floor(12, 15, 7, 5))
    middles = [square(image, x, y, 26) for x in range(7) for y in range(5)]
    assert len({square(image, x, y).tobytes() for x in range(1, 6) for y in range(1, 4)}) == 15
    assert max(middle.mean() for middle in middles) < 0.09
    assert min(image[:, x * SQUARE].mean() for x in range(1, 7)) > 0.25
    assert min(image[y * SQUARE].mean() for y in range(1, 5)) > 0.25


def test_walls_cast_a_shadow():
    image = darkness(floor(12, 15, 7, 5))
    assert image[:, 4:9].mean() > image[:, 3 * SQUARE + 4 : 3 * SQUARE + 9].mean() + 0.05


def test_rock_and_pillars_are_plainly_darker_than_floor():
    rotunda, hall = darkness(floor(12, 4, 8, 8)), darkness(floor(1, 4, 7, 8))
    assert square(rotunda, 0, 0).mean() > 2 * square(rotunda, 3, 3).mean()
    assert square(hall, 1, 2).mean() > 2 * square(hall, 3, 3).mean()


def test_a_rock_square_that_the_outline_leaves_in_view_is_heaped_with_rubble():
    blocked = replace(LEVEL, terrain=(Terrain("rock", False, True, ((15, 7),)),))
    assert darkness(floor(15, 7, 1, 1, level=blocked)).mean() > 1.5 * darkness(floor(15, 7, 1, 1)).mean()


@pytest.mark.parametrize(
    ("box", "step", "top"),
    [
        ((4, 0, 2, 4), (0, 1), (5, 0)),
        ((4, 0, 2, 4), (0, -1), (5, 4)),
        ((0, 4, 3, 2), (1, 0), (0, 5)),
        ((0, 4, 3, 2), (-1, 0), (3, 5)),
    ],
)
def test_stairs_come_down_from_the_end_away_from_the_doorway(box, step, top):
    cells = block(*box)
    edges = tuple(((x, y), beyond) for x, y in cells if (beyond := (x + step[0], y + step[1])) not in cells)
    spaces = Space("1", "entry", tuple(cells)), Space("A", "chamber", tuple(beyond for _, beyond in edges))
    (flight,) = Ground(Level(spaces, (Link("open", edges),))).flights
    assert flight.top == top
    assert flight.at(0, 1) == (top[0] + step[0], top[1] + step[1])


def test_floors_and_walls_are_light_on_ink():
    assert darkness(floor(1, 4, 7, 8)).mean() < 0.11
    assert darkness(floor(12, 4, 8, 8)).mean() < 0.15
    assert darkness(page_of(wall_face(8, 0.75, THEME, 1), 0, 0, 8, 0.75)).mean() < 0.17


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("natural", [False, True])
def test_masonry_fills_its_flap_and_no_more(seed, natural):
    image = darkness(page_of(wall_face(10, 0.75, THEME, seed, natural=natural), -1, -1, 11, 2))
    rows, columns = np.nonzero(image)
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == pytest.approx((72, 72, 791, 125), abs=1)
    assert min(image[80:120, x : x + 36].std() for x in range(72, 792, 36)) > 0.04


def test_a_kit_of_masonry_takes_few_bytes():
    page = Picture(600, 800)
    for seed in range(100):
        page.place(wall_face(5, 0.75, THEME, seed), scale=SQUARE)
    assert len(to_pdf([page], "")) < 40_000


def test_a_door_and_a_portcullis_differ_and_keep_to_their_box():
    door, bars = (darkness(page_of(door_face(kind, 1.9, 1.1, THEME), -1, -1, 3, 2)) for kind in ("door", "portcullis"))
    assert (abs(door - bars) > 0.1).sum() > 2000
    for image in (door, bars):
        rows, columns = np.nonzero(image)
        assert (columns.min(), rows.min(), columns.max(), rows.max()) == pytest.approx((72, 72, 208, 151), abs=1)


PROPS = furnished().levels[0].markers
HAZARDS = ("shallow-water", "deep-water", "lava", "chasm")


def room(*terrain, markers=(), purpose="", theme=THEME):
    """How dark each point of a room of six squares by five is."""
    level = Level((replace(space("A", "chamber", 0, 0, 6, 5), purpose=purpose),), (), terrain, markers)
    return darkness(page_of(FloorArt(level, theme).picture(block(0, 0, 6, 5)), 0, 0, 6, 5))


def area(kind, *box):
    return Terrain(kind, kind in ("shallow-water", "bridge", "carpet", "mosaic"), False, tuple(block(*box)))


def changed_squares(image):
    """The squares whose middles differ from a bare room's."""
    difference = abs(image - room()) > 0.02
    return {(x, y) for x, y in block(0, 0, 6, 5) if square(difference, x, y, 14).mean() > 0.05}


def test_every_listed_prop_has_a_drawing_of_its_size():
    listed = {prop.name: (len({x for x, _ in prop.cells}), len({y for _, y in prop.cells})) for prop in PROPS}
    assert listed == {name: (width, depth) for name, (_, width, depth) in DRAWINGS.items()}


@pytest.mark.parametrize("prop", PROPS, ids=lambda prop: prop.name)
def test_a_prop_keeps_to_its_squares_and_fills_them_only_if_it_blocks(prop):
    left, top, right, bottom = bounds(prop.cells)
    inked = darkness(page_of(prop_picture(prop, THEME), left - 1, top - 1, right + 1, bottom + 1)) > 0.01
    assert inked[66:-66, 66:-66].sum() == inked.sum()
    cover = inked[72:-72, 72:-72].mean()
    assert cover > 0.5 if prop.blocks else 0.03 < cover < 0.45


@pytest.mark.parametrize(
    ("facing", "corner"),
    [("south", (0, 0)), ("south", (5, 0)), ("west", (5, 0)), ("west", (5, 4)), ("north", (0, 4)), ("east", (0, 4))],
)
def test_a_cobweb_hangs_in_the_corner_of_its_room(facing, corner):
    web = square(abs(room(markers=(Marker("dressing", (corner,), name="cobweb", facing=facing),)) - room()), *corner)
    rows, columns = np.nonzero(web > 0.05)
    assert (columns.mean() > 36, rows.mean() > 36) == (corner[0] > 0, corner[1] > 0)


def test_unknown_props_and_terrain_still_show():
    idol = Marker("dressing", ((1, 1), (2, 1)), name="idol", blocks=True)
    assert changed_squares(room(area("tar", 3, 3, 2, 1), markers=(idol,))) == {(1, 1), (2, 1), (3, 3), (4, 3)}


@pytest.mark.parametrize("kind", [*HAZARDS, "carpet", "mosaic"])
def test_terrain_shows_in_its_own_squares_and_no_others(kind):
    assert changed_squares(room(area(kind, 2, 1, 2, 3))) == set(block(2, 1, 2, 3))


@pytest.mark.parametrize("theme", ["stone", "ink-saver"])
def test_hazards_differ_in_greyscale(theme):
    pools = [room(area(kind, 1, 1, 4, 3), theme=load_theme(theme))[72:288, 72:360] for kind in HAZARDS]
    assert min((abs(a - b) > 0.08).mean() for a, b in combinations(pools, 2)) > 0.1


def test_a_bridge_has_its_rails_towards_the_gap():
    image = room(area("chasm", 0, 1, 2, 2), area("bridge", 2, 1, 2, 2), area("chasm", 4, 1, 2, 2))
    assert image[130:160, 0:130].mean() > 0.6, "the chasm reaches the wall"
    assert image[90:130, 138:156].max(axis=1).min() > 0.7
    assert image[60:230, 170:200].mean() < 0.25


def test_a_cave_has_no_flagstones_but_its_grid_can_be_counted():
    cave = room(purpose="cavern")
    assert square(cave, 2, 2, 20).mean() > square(room(), 2, 2, 20).mean()
    for x in range(1, 6):
        assert cave[:, x * SQUARE - 1 : x * SQUARE + 1].mean() > cave[:, x * SQUARE + 30].mean() + 0.08


def test_colours_blend():
    assert [blend("#000000", "#ff8040", share) for share in (0, 0.5, 1)] == ["#000000", "#804020", "#ff8040"]
