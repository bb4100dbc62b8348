"""The poster and the other scales, measured from the rendered pages."""

from functools import cache

import msgspec
import numpy as np
import pypdfium2
import pytest
from PIL import Image

from delvekit.layouts.grid import block
from delvekit.layouts.model import Dungeon, Level, Settings, Space, Table
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.guide.folding import folding_steps
from delvekit.printables.paper import MARGIN, PAPERS, PrintOptions
from delvekit.printables.poster import plan_poster, poster_overview, poster_pages
from delvekit.printables.poster.plan import OVERLAP
from delvekit.printables.theme import load_theme
from delvekit.printables.tiles import plan_tiles, tile_pages
from delvekit.rule_sets import generate

MILLIMETRES = {"1in": 25.4, "25mm": 25, "30mm": 30, "1.25in": 31.75}
PIXELS = 24  # to a square, in a poster that is put back together


@cache
def generated():
    return generate(Settings(players=2, seed=5))


def halls(*rects):
    spaces = tuple(Space("ABC"[index], "chamber", tuple(block(*rect))) for index, rect in enumerate(rects))
    return Dungeon("The Test Halls", Settings(), Table(60, 60), (Level(spaces),))


def read(pages):
    return pypdfium2.PdfDocument(to_pdf(pages, ""))


def words(page):
    return page.get_textpage().get_text_range()


def green_inside(line="#ff0000"):
    """A theme in which all the art but rock and its outline is pure green."""
    theme = load_theme()
    art = {key: "#ff0000" if key in ("hatch", "rock") else "#00ff00" for key in theme.art.__struct_fields__}
    art["line"] = line
    return msgspec.structs.replace(theme, art=msgspec.structs.replace(theme.art, **art))


def green(image):
    pixels = np.asarray(image.convert("RGB")).astype(int)
    return pixels[..., 1] - pixels[..., 0] > 100


@pytest.mark.parametrize(("paper", "square"), [("a4", "1in"), ("letter", "25mm"), ("letter", "30mm"), ("a4", "1.25in")])
def test_the_sheets_trimmed_and_overlapped_show_every_floor_square_and_no_other(paper, square):
    options = PrintOptions(PAPERS[paper], "poster", green_inside("#00ff00"), MILLIMETRES[square] * 72 / 25.4)
    plan, scale, pad = plan_poster(generated(), options), PIXELS / options.square, 15
    table = Image.new("RGB", (80 * PIXELS, 80 * PIXELS), "white")
    for sheet, page in zip(plan.sheets, read(poster_pages(plan, options)), strict=False):
        image = page.render(scale=scale).to_pil().rotate(90 if plan.turned else 0, expand=True)
        north = options.paper.width - MARGIN - plan.box.width if plan.turned else MARGIN
        x, y = (round((edge + OVERLAP / 2) * scale) for edge in (MARGIN, north))
        top, left = (at if trimmed else 0 for at, trimmed in zip((y, x), plan.trims(sheet), strict=True))
        corner = round((sheet.x + pad) * PIXELS) - x + left, round((sheet.y + pad) * PIXELS) - y + top
        table.paste(image.crop((left, top, *image.size)), corner)
    shares = green(table).reshape(80, PIXELS, 80, PIXELS).mean(axis=(1, 3))
    # A cave's wall may take a corner off a square of floor.
    partly, mostly = ({(x - pad, y - pad) for y, x in np.argwhere(shares > least).tolist()} for least in (0.5, 0.65))
    level = generated().levels[0]
    cells = {cell for space in level.spaces for cell in space.cells}
    solid = {cell for area in level.terrain if not area.passable for cell in area.cells}  # may be hatched
    assert cells - solid <= partly
    assert mostly <= cells


def test_sheets_name_their_neighbours_and_the_doors_follow():
    options = PrintOptions(walls="poster")
    plan = plan_poster(generated(), options)
    texts = [words(page) for page in read(poster_pages(plan, options))]
    overview = words(read([poster_overview(plan, generated(), options, 500, 600)])[0])
    assert sorted(overview.split()) == sorted(sheet.name for sheet in plan.sheets)
    for number, (sheet, text) in enumerate(zip(plan.sheets, texts, strict=False), 1):
        assert f"sheet {number} of {len(texts)}" in text and "This bar is 2 in" in text
        for other in plan.sheets:
            if abs(other.row - sheet.row) + abs(other.column - sheet.column) == 1:
                assert f"lay over {other.name}" in text or f"{other.name} lies over" in text
    doors = sum(link.kind in ("door", "portcullis") for link in generated().levels[0].links)
    assert 0 < 2 * doors == "".join(texts[len(plan.sheets) :]).count("foot")
    assert "Overlap" in words(read([folding_steps(options, 500)])[0])


@pytest.mark.parametrize(
    ("rects", "count"),
    [([(3, 3, 6, 9)], 1), ([(3, 3, 9, 6)], 1), ([(0, 0, 13, 9)], 2), ([(0, 0, 3, 3), (30, 40, 3, 3)], 2)],
)
def test_a_poster_takes_the_fewest_sheets(rects, count):
    options = PrintOptions(walls="poster")
    assert len(poster_pages(plan_poster(halls(*rects), options), options)) == count


@pytest.mark.parametrize(("width", "height", "north"), [(6, 9, "at the top"), (9, 6, "to the right")])
def test_a_sheet_says_where_north_is(width, height, north):
    options = PrintOptions(PAPERS["a4"], "poster", green_inside())
    # An L, whose notch is in the south-east.
    (page,) = read(poster_pages(plan_poster(halls((0, 0, width, 3), (0, 3, 3, height - 3)), options), options))
    floor = green(page.render().to_pil())
    rows, columns = np.nonzero(floor)
    notch = columns.max() - 36 if north == "at the top" else columns.min() + 36
    assert not floor[rows.max() - 36, notch]
    assert f"North is {north} of the page" in words(page)


@pytest.mark.parametrize("walls", ["folded", "flat", "poster"])
@pytest.mark.parametrize("square", MILLIMETRES)
def test_a_square_is_its_true_size_and_the_footer_says_so(walls, square):
    options, room = (
        PrintOptions(PAPERS["letter"], walls, green_inside(), MILLIMETRES[square] * 72 / 25.4),
        halls((0, 0, 4, 4)),
    )
    if walls == "poster":
        pages, inset = poster_pages(plan_poster(room, options), options), 0.12  # half a wall on each side
    else:
        pages, inset = tile_pages(plan_tiles(room, options), options), -1.5 if walls == "folded" else 0
    page = read(pages)[0]
    rows, columns = np.nonzero(green(page.render(scale=2).to_pil()))
    for pixels in (np.ptp(rows), np.ptp(columns)):
        cut_line = 0 if walls == "poster" else 3
        assert (pixels / 2 + cut_line) / 72 * 25.4 / (4 - inset) == pytest.approx(MILLIMETRES[square], abs=0.12)
    assert (f"A square is {square[:-2]} {square[-2:]}" in words(page)) == (square != "1in")
