"""Print the cards or the party sheets of a one-room dungeon, and read them back."""

from functools import cache

import pypdfium2

from delvekit.layouts.model import Dungeon, Level, Marker, Settings, Space, Table
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import MARGIN, PAPERS, PrintOptions
from delvekit.rules.rulebook import load_rulebook


def one_room(players=4, portals=3, scenario="basic"):
    cells = tuple((x, 0) for x in range(portals + 1))
    markers = tuple(Marker("portal", (cell,), number) for number, cell in enumerate(cells[1:], 1))
    level = Level((Space("A", "chamber", cells),), markers=markers)
    return Dungeon("Cell", Settings(players=players, scenario=scenario), Table(30, 30), (level,))


@cache
def printed(pages_of, paper="a4", **settings):
    pages = pages_of(one_room(**settings), PrintOptions(PAPERS[paper]), load_rulebook())
    return pypdfium2.PdfDocument(to_pdf(pages, "Test"))


def squeezed(text):
    """Without markup or spaces, so that line breaks do not matter."""
    return "".join(text.replace("**", "").split())


def crowding(page):
    """The runs of text on a page that lie in the margin or on one another."""
    width, height = page.get_size()
    boxes = [run.get_bounds() for run in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], max_depth=1)]
    faults = [box for box in boxes if min(box[0], box[1], width - box[2], height - box[3]) < MARGIN]
    for index, a in enumerate(boxes):
        faults += [
            (a, b)
            for b in boxes[:index]
            if min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1
        ]
    return faults
