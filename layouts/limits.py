"""How much a dungeon file may hold. docs/limits.md lists these, beside what real dungeons use."""

from collections.abc import Iterator

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon


def excesses(dungeon: Dungeon) -> Iterator[str]:
    """Found by counting alone, so that a refusal is quick."""
    for things, count, most in _counts(dungeon):
        if count > most:
            yield f"it has {count:,} {things}, and the limit is {most:,}."


def _counts(dungeon: Dungeon) -> Iterator[tuple[str, int, int]]:
    levels = dungeon.levels
    yield "levels", len(levels), 20
    spaces = [space for level in levels for space in level.spaces]
    links = [link for level in levels for link in level.links]
    terrain = [area for level in levels for area in level.terrain]
    markers = [marker for level in levels for marker in level.markers]
    entrances = [marker for marker in markers if marker.kind == "entrance"]
    yield "spaces", len(spaces), 10_000
    yield "squares of floor", sum(len(space.cells) for space in spaces), 60_000
    yield "points of outline", sum(len(space.outline) for space in spaces), 50_000
    yield "edges in links", sum(len(link.edges) for link in links), 20_000
    yield "links between levels", len(dungeon.level_links), 2000
    yield "areas of terrain", len(terrain), 5000
    yield "squares of terrain", sum(len(area.cells) for area in terrain), 60_000
    yield "squares under markers", sum(len(marker.cells) for marker in markers), 20_000
    yield "entrances", len(entrances), 20
    yield "squares under entrances", sum(len(marker.cells) for marker in entrances), 200
    yield "kinds of piece", len(dungeon.pieces), 1000
    yield "doorways in one piece", max((len(piece.doorways) for piece in dungeon.pieces), default=0), 50
    yield "placed pieces", sum(len(level.placements) for level in levels), 10_000
    yield "tags", len(dungeon.tags) + sum(len(part.tags) for parts in (spaces, markers) for part in parts), 20_000
    for level in levels:
        left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
        yield "squares from one side of its floor to the other", max(right - left, bottom - top), 500
