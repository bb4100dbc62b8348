"""The two maps to work from: where each piece lies, and where each token goes."""

from collections import defaultdict
from functools import partial

import shapely
from msgspec.structs import replace

from delvekit.layouts.feature_tags import without_features
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import paragraph, stack
from delvekit.printables.guide.cutting import workshop_sections
from delvekit.printables.guide.folding import folding_steps
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.windows import map_parts
from delvekit.printables.maps import fit_map, legend, level_map
from delvekit.printables.maps.labels import clear_spots
from delvekit.printables.maps.views import ground_of
from delvekit.printables.paper import SMALLEST_TEXT
from delvekit.printables.poster import PosterPlan, poster_overview
from delvekit.printables.tiles import TilePlan


def coverage(layout: Layout, dungeon: Dungeon) -> str:
    left, top, right, bottom = bounds(cell for space in dungeon.levels[0].spaces for cell in space.cells)
    across, down = ((far - near) * layout.options.square / INCH for near, far in ((left, right), (top, bottom)))
    return f"It covers **{across:.3g} × {down:.3g} in** ({across * 2.54:.0f} × {down * 2.54:.0f} cm)."


def building_pages(
    layout: Layout, dungeon: Dungeon, floor: TilePlan | PosterPlan | None, advice: str = "Start in the middle."
) -> list[Picture]:
    """`advice` says when to lay the tiles."""
    if isinstance(floor, PosterPlan):
        return _poster_pages(layout, dungeon, floor)
    if not floor:
        return []
    workers = layout.snug(lambda page: workshop_sections(page, floor))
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
    return [*steps, stack([title, overview], 4)]


def _assembly_pages(layout: Layout, dungeon: Dungeon, tiles: TilePlan, advice: str) -> list[Picture]:
    title = layout.title(
        "Lay out the dungeon",
        f"{coverage(layout, dungeon)} {advice} Turn every piece so that its **north arrow** points "
        "the same way. Each opening names the piece beyond it. Stand a door wherever the map shows one.",
    )
    note = paragraph(
        "Capitals are rooms, small letters are passages, and S is for stairs. Bold dashes join the parts of one room.",
        layout.width,
        layout.small,
    )
    height = layout.height - title.height - note.height - 8
    parts = map_parts(layout, dungeon, height, partial(pieces_map, layout, dungeon, tiles))
    return [stack([title, part, note], 4) for part in parts]


def pieces_map(layout: Layout, dungeon: Dungeon, tiles: TilePlan, across: float, down: float) -> Picture:
    plan = level_map(dungeon, layout.theme, across, down, tokens=False, labels=False, hatched=False)
    fit, colours, edges = fit_map(dungeon, across, down), layout.colours, Path()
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
    plates, wanted = [], []
    for piece in tiles.pieces:
        size = min(13 if piece.kind == "chamber" else 10, max(SMALLEST_TEXT, fit.scale * 0.62))
        plates.append(plate := layout.plate(piece.label, size))
        area = shapely.box(piece.x, piece.y, piece.x + piece.width, piece.y + piece.height)
        wanted.append((area, (plate.width / fit.scale, plate.height / fit.scale)))
    for plate, spot in zip(plates, clear_spots(ground_of(dungeon.levels[0]), wanted), strict=True):
        plan.place(plate, *fit.point(*spot))
    return plan


def token_pages(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    # Features have a map of their own, and some are secret.
    dungeon = replace(dungeon, levels=tuple(map(without_features, dungeon.levels)))
    title = layout.title(
        "Place the tokens",
        "Put each on the very square shown: that is what makes the entrances fair. Everyone may see this map, since "
        "the dice decide what a token hides. Any kind of container may stand in for another.",
    )
    key = [legend(dungeon, layout.theme, layout.width - 12)]
    level = dungeon.levels[0]
    rooms: dict[str, list[str]] = defaultdict(list)
    for marker in level.markers_of("special"):
        rooms[marker.name or "spot"] += [space.id for space in level.spaces if marker.cells[0] in space.cells]
    if rooms:
        spots = "; ".join(f"{name} in {' and '.join(sorted(ids))}" for name, ids in sorted(rooms.items()))
        key.append(paragraph(f"Special spots: {spots}.", layout.width - 12, layout.small))
    panel = layout.panel(stack(key, 2), 6)
    height = layout.height - title.height - panel.height - 8
    parts = map_parts(layout, dungeon, height, partial(level_map, dungeon, layout.theme, hatched=False))
    return [stack([title, part, panel], 4) for part in parts]
