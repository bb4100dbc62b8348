"""What the page shows of a dungeon: one level's plan, its legend, and the floor that each entrance reaches first."""

from functools import lru_cache
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace

from delvekit import Dungeon, Printing
from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.grid import bounds
from delvekit.layouts.measures import first_reach
from delvekit.layouts.model import Level
from delvekit.layouts.routes import Routes
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.guide.assembly import pieces_map
from delvekit.printables.guide.box_map import assembly_map, fit_pieces
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps import Fitting, fit_map, legend, level_map, one_level
from delvekit.printables.maps.fitted import extent
from delvekit.printables.maps.views import View, shown
from delvekit.printables.paper import MARGIN, mounted, print_options
from delvekit.printables.poster import plan_poster, poster_overview
from delvekit.printables.quick.floor import boards_of
from delvekit.printables.quick.guide import board_map
from delvekit.printables.tiles import plan_tiles
from delvekit.rule_sets import known_to_players, rule_set

PageView = Literal["host", "player", "assembly"]

_SQUARE = 15.0  # points
_PIXELS_A_POINT = 3.0
_LEGEND = 250.0  # two columns


def plan_record(dungeon: Dungeon, printing: Printing, view: PageView, number: int) -> dict[str, Any]:
    """`number` counts levels from 1."""
    # Only the assembly map depends on the paper and the walls, so the others need not be drawn again for those.
    return _plan_record(dungeon, printing if view == "assembly" else Printing(theme=printing.theme), view, number)


@lru_cache(maxsize=12)
def _plan_record(dungeon: Dungeon, printing: Printing, view: PageView, number: int) -> dict[str, Any]:
    options, alone = (
        print_options(printing),
        one_level(known_to_players(dungeon) if view == "player" else dungeon, number),
    )
    reader: View = "player" if view == "player" else "host"
    width, height = (side * _SQUARE for side in extent(alone, reader)[2:])
    fit: Fitting | None = fit_map(alone, width, height, view=reader)
    if view == "assembly":
        picture, fit = _assembly(dungeon, number - 1, printing, width, height)
    else:
        picture = level_map(alone, options.theme, width, height, view=reader)
    level, key = shown(alone.levels[0], reader), legend(alone, options.theme, _LEGEND, view=reader)
    return {
        "svg": to_svg(picture, dungeon.name).decode(),
        "legend": to_svg(key, "Legend").decode(),
        "width": picture.width,
        "height": picture.height,
        "fitting": fit and {"scale": fit.scale, "x": fit.x, "y": fit.y},
        "ground": options.theme.art.parchment,
        "rooms": [
            {"id": space.id, "name": space.name} for space in level.spaces if space.kind == "chamber" and space.name
        ],
        "entrances": _entrances(level),
    }


def assembly_file(dungeon: Dungeon, format: str, number: int, printing: Printing) -> bytes:
    """The assembly view as `svg`, `png` or `pdf`. A PDF is one sheet of the host's paper."""
    options = print_options(printing)
    width, height = (side * _SQUARE for side in extent(one_level(dungeon, number), "host")[2:])
    plan, _ = _assembly(dungeon, number - 1, printing, width, height)
    if format != "pdf":
        return to_svg(plan, dungeon.name) if format == "svg" else to_png(plan, _PIXELS_A_POINT)
    page = options.for_floors().paper.page(landscape=plan.width > plan.height)
    scale = min((page.width - 4 * MARGIN) / plan.width, (page.height - 4 * MARGIN) / plan.height)
    page.place(plan, (page.width - plan.width * scale) / 2, (page.height - plan.height * scale) / 2, scale=scale)
    return to_pdf(mounted([page], options), dungeon.name)


def _assembly(
    dungeon: Dungeon, index: int, printing: Printing, width: float, height: float
) -> tuple[Picture, Fitting | None]:
    """The map that the guide gives to build from. One with no fitting has a frame of its own, and takes no shading."""
    options = print_options(printing)
    if printing.quick:
        return board_map(Layout(options), dungeon, boards_of(dungeon, options), width, height), None
    if own := rule_set(dungeon.settings.system).assembly(dungeon, index, options):
        return own, None
    alone = one_level(dungeon, index + 1)
    if alone.levels[0].placements:
        return assembly_map(alone, options.theme, width, height), fit_pieces(alone, width, height)
    if options.walls == "poster":
        return poster_overview(plan_poster(alone, options), alone, options, width, height), None
    tiles = plan_tiles(dungeon, options)
    tiles = replace(tiles, pieces=tuple(piece for piece in tiles.pieces if piece.level == index))
    return pieces_map(Layout(options), alone, tiles, width, height), fit_map(alone, width, height)


def _entrances(level: Level) -> list[dict[str, Any]]:
    """A square that two entrances reach together is in the reach of both."""
    if not (entrances := entrances_of(level)):
        return []
    routes = Routes(level)
    walks = routes.walks([entrance.cells for entrance in entrances])
    firsts = (first_reach(walks) > 0) & np.isfinite(walks)
    return [
        {
            "number": entrance.number,
            "bounds": bounds(entrance.cells),
            "reach": [routes.cells[index] for index in np.flatnonzero(first).tolist()],
        }
        for entrance, first in zip(entrances, firsts, strict=True)
    ]
