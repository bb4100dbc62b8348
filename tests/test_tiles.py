"""The tiles, from the outside: fold what is on the sheets, put it on the table, and compare it with the dungeon."""

import io
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
import pypdf
import pypdfium2
import pytest
import shapely
from msgspec.structs import replace
from stock import stock

from delvekit.layouts.geometry import wall_edges
from delvekit.layouts.grid import block, edge, edge_ends, neighbours
from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Level, Link, Settings, Space, Table
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.guide.folding import folding_steps
from delvekit.printables.paper import MARGIN, PAPERS, PrintOptions
from delvekit.printables.tiles import plan_tiles, tile_pages
from delvekit.printables.tiles.folds import raised
from delvekit.printables.tiles.pieces import LIP, DoorPiece, Piece
from delvekit.printables.tiles.plan import Sheet, prove

FOLDED_LIMITS = {2: 13, 3: 16, 4: 20, 5: 24, 6: 28}
EVERY_WAY = [(paper, walls) for paper in PAPERS for walls in ("folded", "flat")]
GENERATED = [(players, seed) for players in FOLDED_LIMITS for seed in (1, 2)]


def space(name, kind, *rects):
    return Space(name, kind, tuple(sorted({cell for rect in rects for cell in block(*rect)})))


def link(kind, x, y, across, down, length=2):
    cells = [(x + step * down, y + step * across) for step in range(length)]
    return Link(kind, tuple(((x, y), (x + across, y + down)) for x, y in cells))


def dungeon_of(spaces, links=(), name="The Test Halls"):
    return Dungeon(name, Settings(), Table(60, 60), (Level(tuple(spaces), tuple(links)),))


AWKWARD = dungeon_of(
    [
        space("A", "chamber", (0, 0, 5, 4)),
        space("B", "chamber", (5, 0, 8, 10)),
        space("C", "chamber", (13, 0, 4, 7), (13, 4, 7, 3)),
        space("S", "chamber", (0, 16, 23, 19)),
        space("c", "corridor", (1, 4, 2, 12), (1, 14, 9, 2), (8, 10, 2, 4)),
        space("S1", "entry", (10, 14, 4, 2)),
        space("V", "chamber", (20, 4, 1, 1)),
    ],
    [
        link("door", 4, 1, 1, 0),
        link("open", 1, 3, 0, 1),
        link("portcullis", 8, 9, 0, 1),
        link("door", 12, 0, 1, 0, length=1),
        link("open", 9, 14, 1, 0),
        link("door", 1, 15, 0, 1, length=8),
        link("secret", 19, 4, 1, 0, length=1),
    ],
)


@cache
def planned(dungeon, paper="a4", walls="folded"):
    return plan_tiles(dungeon, PrintOptions(PAPERS[paper], walls))


@cache
def printed(dungeon, paper="a4", walls="folded"):
    return to_pdf(tile_pages(planned(dungeon, paper, walls), PrintOptions(PAPERS[paper], walls)), dungeon.name)


def laid(plan):
    return [at for sheet in plan.sheets for at in sheet.placements if isinstance(at.item, Piece)]


def to_table(at, point):
    """Lift a point of a net off its sheet, turn it to face north, and set it down where its label says."""
    corner, east, south = (np.array(at.point(at.net.panels[0].point(*p))) for p in ((0, 0), (1, 0), (0, 1)))
    offset = np.array(at.point(point)) - corner
    return round(at.item.x + offset @ (east - corner), 6), round(at.item.y + offset @ (south - corner), 6)


def folded_shape(at, panel, lift=0, tuck=0):
    """What a panel covers of the table, seen from above."""
    corners = [raised(panel, along, down, lift, tuck)[:2] for along in (0, panel.length) for down in (0, panel.depth)]
    return shapely.MultiPoint([to_table(at, corner) for corner in corners]).convex_hull


def panels(plan, kind):
    return [(at, panel) for at in laid(plan) for panel in at.net.panels if panel.kind == kind]


def unit_lengths(line):
    """Without what runs on along a lip."""
    left, top, right, bottom = map(round, line.bounds)
    assert line.bounds == pytest.approx((left, top, right, bottom), abs=LIP) and (left == right or top == bottom)
    return list(pairwise(block(left, top, right - left + 1, bottom - top + 1)))


def expected_walls(level):
    """Each wall once for every space that it bounds, since each space folds up its own."""
    secret = {edge(*between) for way in level.links if way.kind == "secret" for between in way.edges}
    floor = {cell for room in level.spaces for cell in room.cells}
    return Counter(edge_ends(wall) for wall in wall_edges(level) | secret for cell in wall if cell in floor)


def check_floors(dungeon, plan):
    """A tray may take in rock, but no other floor."""
    cells = Counter()
    for at, floor in panels(plan, "floor"):
        left, top, right, bottom = map(round, folded_shape(at, floor).bounds)
        cells.update((at.item.space, cell) for cell in block(left, top, right - left, bottom - top))
    rooms = Counter((room.id, cell) for room in dungeon.levels[0].spaces for cell in room.cells)
    rock = {cell for area in plan.levels[0].terrain if area.kind == "rock" for cell in area.cells}
    assert cells >= rooms and {cell for _, cell in cells - rooms} <= rock
    assert set(Counter(cell for _, cell in cells.elements()).values()) == {1}


def check_folded(dungeon, plan):
    check_floors(dungeon, plan)
    standing = [(at, folded_shape(at, wall, 90)) for at, wall in panels(plan, "wall")]
    found, expected = (
        Counter(unit for _, line in standing for unit in unit_lengths(line)),
        expected_walls(plan.levels[0]),
    )
    heads = {
        corner
        for room in plan.levels[0].spaces
        if room.kind == "entry"
        for x, y in room.cells
        for corner in block(x, y, 2, 2)
    }
    assert found <= expected and all(heads.issuperset(ends) for ends in expected - found)
    assert (expected - found).total() <= 2 * sum(room.kind == "entry" for room in plan.levels[0].spaces)
    tabs = [(at, folded_shape(at, tab, 90, 90)) for at, tab in panels(plan, "tab")]
    for at, tab in tabs:
        assert any(line.covers(tab) for owner, line in standing if owner is at)
    floors = {at.item.label: folded_shape(at, floor) for at, floor in panels(plan, "floor")}
    for at, tongue in panels(plan, "tongue"):
        assert floors[tongue.neighbour].covers(folded_shape(at, tongue))
    lips = [folded_shape(at, lip) for at, lip in panels(plan, "lip")]
    assert all(shapely.union_all(list(floors.values())).covers(lip) for lip in lips)
    for at, wall in standing:
        own = floors[at.item.label]
        tabbed = any(owner is at and wall.intersects(tab) for owner, tab in tabs)
        # It reaches past its own floor, and there another piece's wall stands against it.
        tips = shapely.get_parts(wall.difference(own)) if not own.covers(wall) else []
        nested = any(tip.intersects(other) for tip in tips for owner, other in standing if owner is not at)
        middles = [shapely.Point(np.add(cell, neighbours(cell)[side]) / 2 + 0.5) for cell, side in at.item.propped]
        assert tabbed or nested or any(map(wall.intersects, middles)), f"a wall of {at.item.label} is not held"


def comes_apart(boxes):
    """Whether one straight cut after another frees every rectangle."""
    for axis in (0, 1):
        for cut in {box[axis] for box in boxes}:
            before = [box for box in boxes if box[axis + 2] <= cut + 1e-6]
            after = [box for box in boxes if box[axis] >= cut - 1e-6]
            if before and len(before) + len(after) == len(boxes):
                return comes_apart(before) and comes_apart(after)
    return len(boxes) == 1


def grey(page):
    return np.array(page.render(scale=2).to_pil().convert("L"))


def pixel(sheet, at, point):
    x, y = at.point(point)
    return round(2 * (sheet.box.y + 72 * y)), round(2 * (sheet.box.x + 72 * x))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("players", "seed"), GENERATED)
def test_folded_tiles_rebuild_the_dungeon_within_the_sheet_limit(players, seed, paper):
    plan = planned(stock(players, seed), paper)
    check_folded(stock(players, seed), plan)
    assert len(plan.sheets) <= FOLDED_LIMITS[players]
    for sheet in plan.sheets:
        assert comes_apart([shapely.MultiPoint([*map(at.point, at.net.outline)]).bounds for at in sheet.placements])


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_flat_tiles_are_floors_only_within_the_sheet_limit(seed, paper):
    plan = planned(stock(4, seed), paper, "flat")
    check_floors(stock(4, seed), plan)
    assert {panel.kind for at in laid(plan) for panel in at.net.panels} == {"floor"}
    assert len(plan.sheets) <= 13


@pytest.mark.parametrize("square", [72, 25 / 25.4 * 72, 90])
@pytest.mark.parametrize("paper", PAPERS)
def test_awkward_spaces_rebuild_at_any_scale(paper, square):
    check_folded(AWKWARD, plan_tiles(AWKWARD, PrintOptions(PAPERS[paper], square=square)))


@pytest.mark.parametrize("seed", range(6))
def test_any_union_of_cells_rebuilds(seed):
    rng = Random(seed)
    rects = [(rng.randrange(14), rng.randrange(14), rng.randint(1, 9), rng.randint(1, 9)) for _ in range(9)]
    dungeon = dungeon_of([space("A", "chamber", *rects)])
    check_folded(dungeon, planned(dungeon))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("rects", "count"),
    [
        ([(0, 0, 6, 9)], 1),
        ([(0, 0, 8, 10)], 2),
        ([(0, 0, 3, 7), (0, 4, 7, 3)], 2),
        ([(0, 0, 3, 7), (0, 4, 6, 3)], 1),
        ([(0, 0, 9, 3), (3, 0, 3, 8)], 2),
        ([(2, 0, 4, 8), (0, 2, 8, 4)], 2),
        ([(0, 0, 11, 2), (0, 2, 2, 1)], 2),
    ],
)
def test_rooms_take_the_fewest_pieces_and_no_sliver(rects, count, paper):
    plan = planned(dungeon_of([space("A", "chamber", *rects)]), paper)
    assert len(plan.pieces) == count
    assert min(min(piece.width, piece.height) for piece in plan.pieces) > 1


@pytest.mark.parametrize("paper", PAPERS)
def test_flat_tiles_show_exactly_the_walls_on_paper(paper):
    found = Counter()
    document = pypdfium2.PdfDocument(printed(AWKWARD, paper, "flat"))
    for sheet, page in zip(planned(AWKWARD, paper, "flat").sheets, document, strict=True):
        picture = grey(page)
        for at in sheet.placements:
            for side in range(4 if isinstance(at.item, Piece) else 0):
                for cell, _ in at.item.rect.rim(side):
                    beyond = neighbours(cell)[side]
                    ends = np.array(edge_ends(edge(cell, beyond))) - (at.item.x, at.item.y)
                    strip = np.linspace(*ends, 12)[1:-1] + 0.06 * np.subtract(cell, beyond)
                    if np.mean([picture[pixel(sheet, at, point)] for point in strip]) < 170:  # one bears a name
                        found[edge_ends(edge(cell, beyond))] += 1
    assert found == expected_walls(AWKWARD.levels[0])


@pytest.mark.parametrize("paper", PAPERS)
def test_a_square_measures_72_points_in_the_pdf(paper):
    room = dungeon_of([space("A", "chamber", (0, 0, 5, 8))])
    ink = grey(pypdfium2.PdfDocument(printed(room, paper, "flat"))[0]) < 200
    (at,) = planned(room, paper, "flat").sheets[0].placements
    across, down = (8, 5) if at.turned else (5, 8)
    tile = ink[36 : 38 + down * 144, 36 : 38 + across * 144]
    for lines, count in ((tile.mean(axis=0), across), (tile.mean(axis=1), down)):
        inner = np.flatnonzero(lines[40:-40] > 0.9) + 40
        middles = [run.mean() / 2 for run in np.split(inner, np.flatnonzero(np.diff(inner) > 9) + 1)]
        assert middles == pytest.approx([72 * line for line in range(1, count)], abs=1)


@pytest.mark.parametrize(("paper", "walls"), EVERY_WAY)
def test_every_sheet_is_labelled_and_keeps_its_margins(paper, walls):
    plan, pdf = planned(AWKWARD, paper, walls), printed(AWKWARD, paper, walls)
    assert len({piece.label for piece in plan.pieces}) == len(plan.pieces)
    words = {
        piece.label: {"chamber": "room", "corridor": "passage", "entry": "stairs"}[piece.kind] for piece in plan.pieces
    }
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        text = page.get_textpage().get_text_range()
        assert page.get_size() == pytest.approx((PAPERS[paper].width, PAPERS[paper].height), abs=0.01)
        assert f"sheet {number} of {len(plan.sheets)}" in text and "This bar is 2 in" in text
        for piece in (at.item for at in plan.sheets[number - 1].placements if at.item in plan.pieces):
            assert piece.label in text
            tongues = [stretch.neighbour for side in piece.sides for stretch in side if stretch.kind == "tongue"]
            assert walls == "flat" or all(f"{words[name]} {name}" in text for name in tongues if words[name] == "room")
        if number < 4:
            picture, rim = grey(page), int(2 * MARGIN) - 1
            assert (picture < 250).sum() == (picture[rim:-rim, rim:-rim] < 250).sum() > 0


@pytest.mark.parametrize("walls", ["folded", "flat"])
def test_every_doorway_gets_its_door(walls):
    placed = [at.item for sheet in planned(AWKWARD, "a4", walls).sheets for at in sheet.placements]
    strips = [item for item in placed if isinstance(item, DoorPiece)]
    doors = sorted((strip.kind, strip.length) for strip in strips for _ in range(strip.count))
    assert doors == [("door", 1), ("door", 2), ("door", 3), ("door", 5), ("portcullis", 2)]


def test_other_tokens_and_settings_give_the_same_bytes():
    dungeon = stock(2, 1)
    fixed = tuple(marker for marker in dungeon.levels[0].markers if marker.kind not in TOKEN_KINDS)
    assert fixed != dungeon.levels[0].markers
    bare = replace(dungeon.levels[0], markers=fixed)
    restocked = Dungeon(dungeon.name, Settings(scenario="crusade", seed=99), Table(50, 50), (bare,))
    assert printed(restocked) == printed(dungeon)


def test_a_long_name_is_shortened_to_fit_the_footer():
    room = dungeon_of([space("A", "chamber", (0, 0, 3, 4))], name="<Boss> " + "Дракон " * 200)
    text = pypdf.PdfReader(io.BytesIO(printed(room))).pages[0].extract_text()
    assert "<Boss> Дракон" in text and "…" in text and text.count("Дракон") < 20


def test_the_proof_refuses_overlaps_and_overruns():
    sheet = planned(AWKWARD).sheets[0]
    first = sheet.placements[0]
    with pytest.raises(AssertionError, match="overlap"):
        prove(Sheet(sheet.box, (first, first)), 72)
    with pytest.raises(AssertionError, match="runs off"):
        prove(Sheet(sheet.box, (replace(first, x=-0.01),)), 72)


@pytest.mark.parametrize(
    ("walls", "steps"), [("folded", ["Crease and snip", "Clip the tabs", "Afterwards"]), ("flat", [])]
)
def test_the_folding_pictures_fit_the_guide(walls, steps):
    picture = folding_steps(PrintOptions(walls=walls), 520)
    assert picture.width == pytest.approx(520) and picture.height <= 680
    text = pypdf.PdfReader(io.BytesIO(to_pdf([picture], ""))).pages[0].extract_text()
    assert all(step in text for step in ["Cut out", "Doors and standees", *steps])
    assert ("tongue" in text) == (walls == "folded")
