"""The two maps to work from: where each piece lies, and where each token goes."""

import math
from copy import copy
from functools import partial

import shapely
from msgspec.structs import replace

from delvekit.layouts.feature_tags import without_features
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon
from delvekit.printables.art.ground import ground_of
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import beside, paragraph, stack
from delvekit.printables.guide.columns import in_columns
from delvekit.printables.guide.cutting import workshop_sections
from delvekit.printables.guide.folding import folding_steps
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.token_list import token_entries
from delvekit.printables.guide.windows import is_legible, map_parts
from delvekit.printables.maps import fit_map, legend, level_map
from delvekit.printables.maps.labels import clear_spots
from delvekit.printables.maps.views import tokens_of
from delvekit.printables.paper import SMALLEST_TEXT
from delvekit.printables.poster import PosterPlan, poster_overview
from delvekit.printables.tiles import TilePlan

_LIST_SHARE = 0.3  # of the width of the page


def coverage(layout: Layout, dungeon: Dungeon) -> str:
    left, top, right, bottom = bounds(cell for space in dungeon.levels[0].spaces for cell in space.cells)
    across, down = ((far - near) * layout.options.square / INCH for near, far in ((left, right), (top, bottom)))
    return f"It covers **{across:.3g} × {down:.3g} in** ({across * 2.54:.0f} × {down * 2.54:.0f} cm)."


def building_pages(
    layout: Layout,
    dungeon: Dungeon,
    floor: TilePlan | PosterPlan | None,
    advice: str = "Start in the middle.",
    *,
    laid_in_play: bool = False,
) -> list[Picture]:
    """`advice` says when to lay the tiles."""
    if isinstance(floor, PosterPlan):
        return _poster_pages(layout, dungeon, floor)
    if not floor:
        return []
    workers = layout.squeezed(lambda page: workshop_sections(page, floor, laid_in_play=laid_in_play))
    return [*workers, *_assembly_pages(layout, dungeon, floor, advice)]


def _poster_pages(layout: Layout, dungeon: Dungeon, poster: PosterPlan) -> list[Picture]:
    lead = f"This dungeon is one map on **{len(poster.sheets)} sheets**, with **{len(poster.doors.doors)} doors**."
    title = layout.title(
        "Lay out the dungeon",
        f"{coverage(layout, dungeon)} Lay the sheets in the order that they were printed, row by row. "
        "Stand a door wherever the map shows one.",
    )
    overview = poster_overview(poster, dungeon, layout.options, layout.width, layout.height - title.height - 4)
    steps = layout.flow([layout.title("Trim and tape", lead), folding_steps(layout.options, layout.width)])
    page, sheets = stack([title, overview], 4), len(poster.sheets)
    page.chores = {
        "pieces": sheets + len(poster.doors.doors),
        "joints": sum(sum(poster.trims(sheet)) for sheet in poster.sheets),
    }
    return [*steps, page]


def _assembly_pages(layout: Layout, dungeon: Dungeon, tiles: TilePlan, advice: str) -> list[Picture]:
    folded, props = layout.options.walls == "folded", sum(len(piece.propped) for piece in tiles.pieces)
    stuck = sum(piece.stuck_down or not folded for piece in tiles.pieces)
    title = layout.title(
        "Lay out the dungeon",
        f"{coverage(layout, dungeon)} {advice} A sign on each piece gives its name, and says **which wall** bears the "
        f"sign. {'Each tongue names the piece that lies on it. ' if folded else ''}"
        "Stand a door wherever the map shows one.",
    )
    key = "Capitals are rooms, small letters are passages, and S is for stairs. Bold dashes join the parts of one room."
    if folded:
        key += " Stick down the pieces with a dark label."
    if props:
        key += " At each ring, tape the two walls together."
    note = paragraph(key, layout.width, layout.small)
    height = layout.height - title.height - note.height - 8
    parts = map_parts(layout, dungeon, height, partial(pieces_map, layout, dungeon, tiles))
    pages = [stack([title, part, note], 4) for part in parts]
    pages[0].chores = {"pieces": len(tiles.pieces) + len(tiles.doors), "joints": stuck + props}
    return pages


def pieces_map(layout: Layout, dungeon: Dungeon, tiles: TilePlan, across: float, down: float) -> Picture:
    plan = level_map(dungeon, layout.theme, across, down, tokens=False, labels=False, hatched=False)
    fit, colours, edges, notches = fit_map(dungeon, across, down), layout.colours, Path(), Path()
    floor = {cell for space in dungeon.levels[0].spaces for cell in space.cells}
    for piece in tiles.pieces:
        if not floor.issuperset(piece.cells):  # its tray takes in some rock
            notches.rect(*fit.point(piece.x, piece.y), piece.width * fit.scale, piece.height * fit.scale)
    plan.draw(notches, stroke=colours.ink, width=0.8, rounded=False)
    for piece in tiles.pieces:
        # Only two of the four sides, so that a seam is not drawn twice with its dashes out of step.
        x, y = fit.point(piece.x, piece.y)
        for side, (u, v) in ((0, (1, 0)), (3, (0, 1))):
            for stretch in piece.sides[side]:
                if stretch.kind != "wall" and stretch.neighbour.startswith(f"{piece.space}."):
                    start = stretch.start if side == 0 else piece.height - stretch.start - stretch.length
                    near, far = start * fit.scale, (start + stretch.length) * fit.scale
                    edges.segment(x + u * near, y + v * near, x + u * far, y + v * far)
    plan.draw(edges, stroke=colours.accent, width=1.5, dash=(3.5, 2), rounded=False)
    rings = Path()
    for piece in tiles.pieces:
        for (x, y), side in piece.propped:
            rings.circle(*fit.point(x + (0, 1, 1, 0)[side], y + (0, 0, 1, 1)[side]), max(3, 0.33 * fit.scale))
    plan.draw(rings, fill=colours.paper, stroke=colours.accent, width=1.4)
    plates, wanted, folded = [], [], layout.options.walls == "folded"
    for piece in tiles.pieces:
        size = min(13 if piece.kind == "chamber" else 10, max(SMALLEST_TEXT, fit.scale * 0.62))
        plates.append(plate := layout.plate(piece.label, size, dark=folded and piece.stuck_down))
        area = shapely.box(piece.x, piece.y, piece.x + piece.width, piece.y + piece.height)
        wanted.append((area, (plate.width / fit.scale, plate.height / fit.scale)))
    for plate, spot in zip(plates, clear_spots(ground_of(dungeon.levels[0]), wanted), strict=True):
        plan.place(plate, *fit.point(*spot))
    return plan


def token_pages(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    # Features have a map of their own, and some are secret.
    dungeon = replace(dungeon, levels=tuple(map(without_features, dungeon.levels)))
    level = dungeon.levels[0]
    lettered = "Its walls show them. " if layout.options.walls == "folded" and not level.placements else ""
    title = layout.title(
        "Place the tokens",
        "Put each on the very square listed: that is what makes the entrances fair. Letters count a room’s squares "
        f"from the west, and numbers from the north. {lettered}An entrance’s token goes on its top step. Everyone may "
        "see this page, since the dice decide what a token hides. Any kind of container may stand in for another.",
    )
    panel = layout.panel(legend(dungeon, layout.theme, layout.width - 12), 6)
    height, width = layout.height - title.height - panel.height - 8, layout.width * _LIST_SHARE
    listed = stack(token_entries(layout, level, width), 3.5)
    narrow = copy(layout)
    narrow.width -= width + 6
    if listed.height <= height and is_legible(dungeon, narrow.width, height):
        [plan] = map_parts(narrow, dungeon, height, partial(_token_map, layout, dungeon))
        pages = [stack([title, beside([plan, listed], 6, centred=True), panel], 4)]
    else:
        parts = map_parts(layout, dungeon, height, partial(_token_map, layout, dungeon))
        pages = [stack([title, part, panel], 4) for part in parts]
        heading = layout.title("The tokens, room by room", "The same places, as grid references.")
        pages += in_columns(layout, heading, token_entries(layout, level, layout.half))
    pages[0].chores = {"tokens": len(tokens_of(level))}
    return pages


def _token_map(layout: Layout, dungeon: Dungeon, width: float, height: float) -> Picture:
    """The list speaks of passages too, so those with a token are lettered."""
    plan, level = level_map(dungeon, layout.theme, width, height, hatched=False), dungeon.levels[0]
    fit, taken = fit_map(dungeon, width, height), {token.cells[0] for token in tokens_of(level)}
    for space in level.spaces:
        if space.kind == "corridor" and (held := taken.intersection(space.cells)):
            cell = min(space.cells, key=lambda cell: abs(math.dist(cell, min(held)) - 2))
            plan.place(layout.plate(space.id, 7.5), *fit.point(cell[0] + 0.5, cell[1] + 0.5))
    return plan
