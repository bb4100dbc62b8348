"""A whole level, slid across the table."""

from msgspec.structs import replace

from delvekit.layouts.model import Cell, Level


def moved_level(level: Level, across: int, down: int) -> Level:
    def moved(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple((x + across, y + down) for x, y in cells)

    spaces = (
        replace(
            s, cells=moved(s.cells), outline=tuple((round(x + across, 2), round(y + down, 2)) for x, y in s.outline)
        )
        for s in level.spaces
    )
    return replace(
        level,
        spaces=tuple(spaces),
        links=tuple(replace(link, edges=tuple(map(moved, link.edges))) for link in level.links),
        terrain=tuple(replace(area, cells=moved(area.cells)) for area in level.terrain),
        markers=tuple(replace(marker, cells=moved(marker.cells)) for marker in level.markers),
        placements=tuple(replace(piece, x=piece.x + across, y=piece.y + down) for piece in level.placements),
    )
