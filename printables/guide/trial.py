"""The test sheet: marks that show what a printer does to a page, and a few small pieces to try."""

from msgspec.structs import replace

from delvekit.layouts.grid import block
from delvekit.layouts.model import Level, Link, Space
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.guide.layout import Layout
from delvekit.printables.paper import MARGIN, MILLIMETRE, PrintOptions
from delvekit.printables.sheet import PageBox, draw_line
from delvekit.printables.tiles.holds import held
from delvekit.printables.tiles.nets import door_net, piece_net
from delvekit.printables.tiles.pages import sheet_arts, sheet_lines
from delvekit.printables.tiles.pieces import DoorPiece, Rect, level_pieces, walled_faces
from delvekit.printables.tiles.plan import Placement, Sheet, TilePlan
from delvekit.printables.tokens.standees import HERO, Look, standee

MARGIN_ADVICE = (
    "Check the scale bar, and the small bars at the edges. If only those from 15mm, say, printed on all four sides, "
    "make the kit again with **--margin 15mm**."
)
_RUNGS = {"0.25in": MARGIN, "10mm": 10 * MILLIMETRE, "13mm": 13 * MILLIMETRE, "15mm": 15 * MILLIMETRE}
_RUNG = 34.0
_BAR_INCHES, _BAR_CENTIMETRES = 4, 10


def margin_ladders(page: Picture, options: PrintOptions) -> None:
    """At each edge, a bar at every margin that a printer may need."""
    ladder, colours = Picture(), options.theme.page
    rungs = [(name, far - options.inset) for name, far in _RUNGS.items() if far - options.inset > MARGIN - 1]
    rungs = rungs or [("margin", MARGIN)]
    for place, (name, far) in enumerate(rungs):
        x, y = (place - len(rungs) / 2) * _RUNG, max(far, MARGIN) + 0.3
        ladder.draw(Path().rect(x + 2, y, _RUNG - 4, 2), fill=colours.ink)
        ladder.label(x + _RUNG / 2, y + 6.3, name, 6.5, colours.ink, "regular")
    width, height = page.width, page.height
    for x, y, turn in ((width / 2, 0, 0), (width, height / 2, 90), (width / 2, height, 180), (0, height / 2, 270)):
        page.place(ladder, x, y, turn=turn)


def scale_bar(layout: Layout) -> Picture:
    """Inches above the line, and centimetres below."""
    bar, ticks, ink = Picture(layout.width, 24), Path().segment(0, 12, _BAR_INCHES * INCH, 12), layout.colours.ink
    for inch in range(_BAR_INCHES + 1):
        ticks.segment(inch * INCH, 4, inch * INCH, 12)
        bar.text(inch * INCH - 2, 9, f"{inch} in" if inch else "", 7, ink, anchor="end")
    for centimetre in range(_BAR_CENTIMETRES + 1):
        x = centimetre * 10 * MILLIMETRE
        ticks.segment(x, 12, x, 20)
        bar.text(x - 2, 20, f"{centimetre} cm" if centimetre in (5, 10) else "", 7, ink, anchor="end")
    bar.draw(ticks, stroke=ink, width=0.7, rounded=False)
    bar.text(_BAR_INCHES * INCH + 10, 10.5, f"This bar is {_BAR_INCHES} in, or 10.2 cm.", 8.5, ink, "bold")
    bar.text(_BAR_INCHES * INCH + 10, 21, "If it is shorter, turn off “fit to page”.", 8.5, ink)
    return bar


def trial_pieces(layout: Layout) -> Picture:
    """A tray with a passage to fit into it, a door and a standee, at one inch a square."""
    options, theme = replace(layout.options, square=INCH), layout.theme
    rects = {"X": Rect(0, 0, 2, 2), "x": Rect(0, 2, 1, 1), "y": Rect(0, 3, 1, 1)}
    # The passage leads on to a piece that is not printed, which leaves its far end open.
    spaces = tuple(
        Space(name, "chamber" if name == "X" else "corridor", tuple(block(*at))) for name, at in rects.items()
    )
    level = Level(spaces, tuple(Link("open", (((0, y), (0, y + 1)),)) for y in (1, 2)))
    walls = walled_faces(level)
    pieces = held(level_pieces(level, 0, [[rect] for rect in rects.values()], walls), walls)
    door, folded = DoorPiece("door", 1), options.walls == "folded"
    room, way = (Placement(piece, piece_net(piece, folded), 0, 0, False) for piece in pieces[:2])
    right = room.net.width + way.net.height
    placements = room, replace(way, x=room.net.width, turned=True), Placement(door, door_net(door), right, 0, False)
    sheet = Sheet(PageBox(0, 0, 0, 0, True), placements)
    [art] = sheet_arts(TilePlan("", (level,), tuple(pieces), (door,), (sheet,)), options)
    style = theme.parties[0]
    hero = standee(HERO, Look("Fighter", "fighter", style.colour, style.symbol, "spare"), theme)
    draw_line(hero, Path().rect(0, 0, hero.width, hero.height), "cut", theme)
    left = (right + door_net(door).width) * INCH
    trial = Picture(left + hero.width, max(room.net.height * INCH, hero.height))
    trial.place(art)
    trial.place(sheet_lines(sheet, options), scale=INCH)
    trial.place(hero, left, 0)
    return trial
