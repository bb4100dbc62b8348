"""How to build the tiles, in pictures. The drawings fold the same nets that tiles.pdf prints."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import TextStyle, beside, paragraph, stack
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import Theme
from delvekit.printables.tiles.isometric import Scene
from delvekit.printables.tiles.nets import Net, door_net, piece_net
from delvekit.printables.tiles.pieces import WALL, DoorPiece, Piece, Stretch

_COLUMNS = 2
_PANEL_HEIGHT = 106.0
_GAP = 10.0
_SQUARES_ACROSS = 11  # of one panel

_SIDE = 4
_SOLID = (Stretch("wall", 0, _SIDE),)
_EAST = (Stretch("wall", 0, 1), Stretch("tongue", 1, 2, "a"), Stretch("wall", 3, 1))
_SOUTH = (Stretch("wall", 0, 1), Stretch("open", 1, 2, "B"), Stretch("wall", 3, 1))
_ROOM = Piece("A", "A", "chamber", 0, 0, 0, _SIDE, _SIDE, (_SOLID, _EAST, _SOUTH, _SOLID))
_ALONG, _END = (Stretch("wall", 0, 3),), (Stretch("open", 0, 2, "A"),)
_PASSAGE = Piece("a", "a", "corridor", 0, _SIDE, 1, 3, 2, (_ALONG, _END, _ALONG, _END))
_LIPPED = replace(_PASSAGE, lips=frozenset({1, 3}))
_TRAY = piece_net(_ROOM, True)
_FAR = WALL + _SIDE  # the tray's east and south edges, on its net
_SHEET, _RIM = 4, 0.6  # a poster sheet's own part of the map, and the paper round it


def _cut_round(scene: Scene, net: Net) -> None:
    scene.stress((*corner, 0) for corner in (*net.outline, net.outline[0]))
    scene.scissors((net.width + 0.6, net.height, 0), (0, net.height, 0))


def _snip(scene: Scene) -> None:
    scene.tile(_TRAY)
    scene.lines(_TRAY)
    for line, ((x, y), (to_x, to_y)) in _TRAY.lines:
        if line == "cut":
            scene.stress([(x, y, 0), (to_x, to_y, 0)])
            if max(x, y) == _TRAY.width and WALL + 1 < min(x, y) < _FAR:
                scene.scissors((x + (x - to_x) * 0.7, y + (y - to_y) * 0.7, 0), (to_x, to_y, 0))


def _fold(scene: Scene) -> None:
    scene.scale *= 1.1
    scene.tile(_TRAY, lift=72, tuck=25, under=35)
    middle = WALL + _SIDE / 2
    scene.arrow((middle, -0.7, 0.3), (middle, -0.5, 1.4), (middle, 0.5, 1.5))
    scene.arrow((-0.7, middle, 0.3), (-0.5, middle, 1.4), (0.5, middle, 1.5))
    scene.arrow((middle, _FAR + 1.2, 0), (middle, _FAR + 1.3, -1.2), (middle, _FAR + 0.1, -1.5))


def _clip_tabs(scene: Scene) -> None:
    scene.scale *= 1.2
    scene.tile(_TRAY, lift=90, tuck=90, under=180)
    _paper_clip(scene, _FAR - 0.35, _FAR)
    scene.callout("tab and clip", (_FAR - 0.35, _FAR, 0.1), (_FAR - 0.7, _FAR + 1.2, 0))
    scene.callout("tongue", (_FAR + 0.4, 3.0, 0), (_FAR + 1.7, 3.3, 0))


def _stick_down(scene: Scene) -> None:
    scene.scale *= 1.15
    scene.tile(_TRAY, lift=90, tuck=90, under=180)
    scene.tape([(_FAR + x, y, 0) for x, y in ((0.15, 2.3), (1.7, 2.3), (1.7, 3.2), (0.15, 3.2))])
    scene.callout("masking tape", (_FAR + 1.4, 3.0, 0), (_FAR + 2.4, 2.6, 0))


def _join(scene: Scene, room: Net = _TRAY, passage: Piece = _LIPPED) -> None:
    scene.origin = (-WALL, -WALL)
    scene.tile(room, lift=90, tuck=90, under=180)
    scene.origin = (_PASSAGE.x + 1.7, _PASSAGE.y - WALL)
    scene.tile(piece_net(passage, True), lift=90)
    scene.arrow((2.2, 3.5, 0), (1.2, 3.5, 0), (0.2, 3.5, 0))


def _store(scene: Scene) -> None:
    scene.scale *= 0.85
    scene.tile(_TRAY, lift=90, tuck=90, under=180)
    scene.origin = (5.2, -6.2)
    scene.tile(_TRAY)
    scene.arrow((-1.0, 6.6, 1.6), (-0.2, 5.6, 2.6), (0.8, 4.8, 1.6))


def _cut_floor(scene: Scene) -> None:
    scene.scale *= 1.25
    scene.floor(_ROOM)
    _cut_round(scene, piece_net(_ROOM, False))


def _cut_tray(scene: Scene) -> None:
    scene.tile(_TRAY)
    scene.lines(_TRAY)
    _cut_round(scene, _TRAY)


def _lay_out(scene: Scene) -> None:
    scene.floor(_ROOM)
    scene.origin = (_PASSAGE.x + 1.2, _PASSAGE.y)
    scene.tape([(-1.0, 0.6, 0), (-0.3, 0.6, 0), (-0.3, 1.4, 0), (-1.0, 1.4, 0)])
    scene.floor(_PASSAGE)
    scene.arrow((2.4, 2.6, 0), (1.4, 2.6, 0), (0.4, 2.6, 0))


def _poster_sheet(scene: Scene, west: float, *, trimmed: bool = False) -> None:
    """A sheet whose own part of the map starts at `west`. A room and its passage run on to the next sheet."""
    art, left, right = scene.theme.art, west if trimmed else west - _RIM, west + _SHEET
    scene.patch((left, -_RIM, right + _RIM, _SHEET + _RIM), scene.theme.page.paper, edged=True)
    start = max(left, west - _RIM / 2)
    scene.patch((start, 0.8, right + _RIM / 2, 3.2), art.line)
    for x in range(-1, _SHEET + 1):
        near, far = max(start, west + x), min(right + _RIM / 2, west + x + 1)
        for y in (1, 2) if near < far else ():
            scene.patch((near, y, far, y + 1), art.floor, edged=True)


def _trim(scene: Scene) -> None:
    _poster_sheet(scene, 0)
    scene.stress([(0, -_RIM, 0), (0, _SHEET + _RIM, 0)])
    scene.stress([(-_RIM, 0, 0), (_SHEET + _RIM, 0, 0)])
    scene.scissors((0, _SHEET + _RIM + 0.6, 0), (0, 0, 0))
    scene.scissors((_SHEET + _RIM + 0.6, 0, 0), (0, 0, 0))


def _overlap(scene: Scene) -> None:
    scene.scale *= 0.8
    _poster_sheet(scene, 0)
    scene.stress([(_SHEET, -_RIM, 0), (_SHEET, _SHEET + _RIM, 0)])
    _poster_sheet(scene, _SHEET + 1.5, trimmed=True)
    scene.arrow((_SHEET + 3.2, 5.4, 0), (_SHEET + 2, 5.4, 0), (_SHEET + 0.6, 5.4, 0))
    scene.callout("A1", (1.5, 4, 0), (1.5, 5.4, 0))
    scene.callout("A2", (8.6, 4, 0), (8.6, 5.4, 0))


def _tape_sheets(scene: Scene) -> None:
    scene.scale *= 0.85
    _poster_sheet(scene, 0)
    _poster_sheet(scene, _SHEET, trimmed=True)
    for y in (-0.3, 3.5):
        scene.tape([(_SHEET + x, y + down, 0) for x, down in ((-0.8, 0), (0.8, 0), (0.8, 0.7), (-0.8, 0.7))])


def _door(scene: Scene) -> None:
    net = door_net(DoorPiece("door", 2))
    scene.scale *= 1.4
    scene.tile(net)
    scene.lines(net)
    scene.arrow((1.0, -0.2, 0.2), (1.9, -0.9, 0.9), (2.6, -0.9, 0.6))
    scene.origin = (2.7, -0.1)
    scene.door(net.width)


def _set_room(*, down: bool) -> Net:
    """A reusable room. Its east flap is drawn as a tongue when it lies flat."""
    standing = tuple(replace(stretch, kind="wall") for stretch in _EAST)
    return piece_net(replace(_ROOM, sides=(standing, _EAST if down else standing, standing, standing)), True)


def _snip_set(scene: Scene) -> None:
    net = _set_room(down=False)
    scene.tile(net)
    scene.lines(net)
    for line, ends in net.lines:
        if line == "cut":
            scene.stress((*end, 0) for end in ends)
    _cut_round(scene, net)


def _fold_set(scene: Scene) -> None:
    scene.scale *= 1.2
    scene.tile(_set_room(down=True), lift=90, tuck=90)
    scene.tape((_FAR - WALL + along, _FAR, up) for along, up in ((-0.2, 0.2), (0.2, 0.2), (0.2, 0.55), (-0.2, 0.55)))
    scene.callout("tab", (_FAR - 0.3, _FAR, 0.15), (_FAR - 0.9, _FAR + 1.0, 0))
    scene.callout("flap", (_FAR + 0.4, 3.0, 0), (_FAR + 1.7, 3.3, 0))


def _paper_clip(scene: Scene, x: float, y: float) -> None:
    """Over the top of a wall that runs from west to east."""
    wire = (
        (-0.08, 0.6),
        (-0.08, 0.25),
        (0.08, 0.25),
        (0.08, 1.1),
        (-0.2, 1.1),
        (-0.2, 0.12),
        (0.2, 0.12),
        (0.2, 0.9),
    )
    points = [scene.project((x + along, y, up)) for along, up in wire]
    scene.picture.draw(Path().polyline(points), stroke=scene.theme.page.paper, width=2.2)
    scene.picture.draw(Path().polyline(points), stroke=scene.theme.page.accent, width=1)


def _clip(scene: Scene) -> None:
    scene.scale *= 1.3
    scene.tile(_set_room(down=False), lift=90, tuck=90)
    _paper_clip(scene, WALL + 1, _FAR)
    scene.callout("paper clip", (WALL + 1, _FAR, 0.1), (WALL + 1, _FAR + 1.4, 0))


def _join_set(scene: Scene) -> None:
    _join(scene, _set_room(down=True), _PASSAGE)


def _clip_passages(scene: Scene) -> None:
    scene.scale *= 1.3
    net = piece_net(_PASSAGE, True)
    for x in (0, _PASSAGE.width):
        scene.origin = (x, 0)
        scene.tile(net, lift=90)
    _paper_clip(scene, 0, WALL + _PASSAGE.height)


Step = tuple[str, str, Callable[[Scene], None]]
_DOOR: Step = (
    "Doors and standees",
    "Fold a whole row back along its middle, and glue it back to back, but not the feet. "
    "Cut it apart, and fold the feet out.",
    _door,
)
_FOLDED: tuple[Step, ...] = (
    ("Cut out", "Cut the solid lines round each piece, the longest first. Leave a row of doors whole.", _cut_tray),
    (
        "Crease and snip",
        "Crease each dashed line against a ruler. Then snip each short solid line. "
        "Take off only the corners that say “cut off”.",
        _snip,
    ),
    ("Fold", "Fold the walls up. Press each tongue flat again, and turn each “fold under” flap right back.", _fold),
    (
        "Clip the tabs",
        "Wrap each tab behind the next wall, and push a paper clip over both. Tape is neater, but takes twice as long.",
        _clip_tabs,
    ),
    (
        "Stick the rooms down",
        "Lay them by the next page’s map. Tape each room’s tongue to the table, or put a loop of tape under it.",
        _stick_down,
    ),
    (
        "Slide the passages in",
        "Slide an open end over the tongue and into the doorway, until the squares line up. Stairs and the "
        "parts of a room join so too; then stick stairs down.",
        _join,
    ),
    _DOOR,
    (
        "Afterwards",
        "Peel up the tape and pull off the clips. Every piece lies flat in a folder until the next game.",
        _store,
    ),
)
_FLAT: tuple[Step, ...] = (
    (
        "Cut out",
        "Cut the solid lines round each piece, the longest first. The dark bands are walls: leave them on.",
        _cut_floor,
    ),
    ("Join", "Lay the pieces as the next page shows. Stick each to the table with a loop of masking tape.", _lay_out),
    _DOOR,
)
_POSTER: tuple[Step, ...] = (
    ("Trim", "Cut each sheet along its solid lines, on the north and west. Leave its other edges on.", _trim),
    (
        "Overlap",
        "Work in rows from the north-west. Lay each cut edge on its neighbour’s dotted line, matching the diamonds.",
        _overlap,
    ),
    (
        "Tape",
        "Check that the grid runs straight, and tape each seam. A glue stick on the overlap also works.",
        _tape_sheets,
    ),
    _DOOR,
)
_STEPS = {"folded": _FOLDED, "flat": _FLAT, "poster": _POSTER}


SET_STEPS: tuple[Step, ...] = (
    (
        "Cut out and snip",
        "Cut the solid lines round each piece. Then snip each short solid line as far as the floor.",
        _snip_set,
    ),
    (
        "Fold, and tape the tabs",
        "Fold the walls up on the dashed lines. Tape each tab behind the next wall. Never tape a numbered flap.",
        _fold_set,
    ),
    (
        "Flap up: a wall",
        "Stand the flap in line with its wall, and slide a paper clip over the top, astride the snip.",
        _clip,
    ),
    (
        "Flap down: a doorway",
        "Take off the clip, and lay the flap flat under the next piece. If two flaps meet, fold one "
        "back under its own floor.",
        _join_set,
    ),
    (
        "Join the passages",
        "An end with a lip slides into the next piece. Butt other ends together, with a clip astride the two walls.",
        _clip_passages,
    ),
    _DOOR,
)


def folding_steps(options: PrintOptions, width: float, steps: Sequence[Step] = ()) -> Picture:
    """Numbered panels, two to a row. Without `steps`, they show how to build one dungeon's own tiles."""
    steps = steps or _STEPS[options.walls]
    columns = _COLUMNS if len(steps) % _COLUMNS == 0 else 1  # no hole in the grid
    each = (width - _GAP * (columns - 1)) / columns
    panels = [_panel(number, step, each, options.theme) for number, step in enumerate(steps, 1)]
    return stack((beside(panels[at : at + columns], _GAP) for at in range(0, len(panels), columns)), _GAP)


def _panel(number: int, step: Step, width: float, theme: Theme) -> Picture:
    (title, caption, draw), colours = step, theme.page
    scene = Scene(theme, _PANEL_HEIGHT / 0.72 / _SQUARES_ACROSS)
    draw(scene)
    frame = Picture(width, _PANEL_HEIGHT)
    frame.draw(Path().rect(0, 0, width, frame.height, 4), fill=colours.tint)
    frame.place(scene.centred(width, frame.height))
    heading = Picture(width, 14)
    heading.draw(Path().circle(7, 7, 7), fill=colours.accent)
    heading.label(7, 7, str(number), 9, colours.paper)
    heading.text(18, 10.3, title, 10, colours.ink, "bold")
    return stack([frame, heading, paragraph(caption, width, TextStyle(9.5, colours.ink))], 3.5)
