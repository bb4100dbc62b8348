"""Whether the two levels agree: each tile with the one under it, and each way between them with both."""

from collections.abc import Iterator

from delvekit.basics.problems import Problem
from delvekit.layouts.model import Dungeon
from delvekit.systems.double_decker.floor import Tiles, place_of, tile_fault
from delvekit.systems.double_decker.rules.board import LOWER, UPPER, Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import ABOVE, Tile, kinds
from delvekit.systems.double_decker.tags import is_fixture

STAIRS, SECRET_STAIRS, TRAPDOOR = "stairs", "secret-staircase", "trapdoor"
DROPS = {"pit": "pit", "chasm": "chasm", "bridge": "bridge", "collapsed": "collapse"}  # the way down from each tile
NO_MARKER = ("rotating", "pit")  # stairs may end in these, but never lead out again


def misplaced(board: Board, tiles: Tiles, place: BoardPlace, tile: Tile) -> str:
    """Why a tile may not lie in a place, if it may not. Spaces with no tile yet raise no objection."""
    other, belt = tiles.get(place.other), board.in_belt(place)
    if tile.kind in ("bridge", "collapsed") and (belt or place.level == LOWER):
        return "has no level under it"
    if tile.kind == "stairs":
        return stairs_bar(board, tiles, place, STAIRS)
    if tile.kind in ABOVE and place.level == UPPER and other and other != tile._replace(kind=ABOVE[tile.kind]):
        return f"has no {kinds()[ABOVE[tile.kind]].name} tile under it, facing the same way"
    if tile.kind in ABOVE.values() and (place.level == UPPER or not other or ABOVE.get(other.kind) != tile.kind):
        return "has no such opening above it"
    return ""


def stairs_bar(board: Board, tiles: Tiles, place: BoardPlace, kind: str) -> str:
    """Why stairs may not lead from a place, if they may not."""
    if board.in_belt(place):
        return "is in the belt"
    here, above = (tiles[at].kind if at in tiles else "" for at in (place, place._replace(level=UPPER)))
    if above == "collapsed":
        return "would have fallen with the collapse"
    if above == "treasure":
        return "is in the Treasure Chamber"
    if above == "cave-in" and (kind == STAIRS or place.level == LOWER):
        return "is choked by the Cave-In"
    if kind == STAIRS and here in NO_MARKER:
        return f"leads out of a {kinds()[here].name}"
    return ""


def tile_faults(board: Board, tiles: Tiles) -> Iterator[Problem]:
    fixed = dict.fromkeys(board.corners, "start") | dict.fromkeys(
        board.chamber(UPPER) + board.chamber(LOWER), "treasure"
    )
    for place, tile in tiles.items():
        name = kinds()[tile.kind].name
        if place in fixed and tile.kind != fixed[place]:
            yield tile_fault(place, f"{place.label} must be the {kinds()[fixed[place]].name}, not a {name} tile.")
        elif place not in fixed and tile.number is None:
            yield tile_fault(
                place, f"The {name} tile at {place.label} is out of place, or has exits that no such tile has."
            )
        elif why := misplaced(board, tiles, place, tile):
            yield tile_fault(place, f"The {name} tile at {place.label} {why}.")


def _marked(dungeon: Dungeon, kind: str, hidden: bool, name: str = "") -> set[BoardPlace]:
    return {
        place_of(number, marker.cells[0])
        for number, level in enumerate(dungeon.levels)
        for marker in level.markers
        if marker.kind == kind and marker.hidden == hidden and name in ("", marker.name) and is_fixture(marker)
    }


def link_starts(dungeon: Dungeon, kind: str) -> set[BoardPlace]:
    return {place_of(link.from_level, link.from_cell) for link in dungeon.level_links if link.kind == kind}


def way_faults(dungeon: Dungeon, board: Board, tiles: Tiles) -> Iterator[Problem]:
    """Every link between the levels has its cause on the board, and every cause its link."""
    for link in dungeon.level_links:
        start, end = place_of(link.from_level, link.from_cell), place_of(link.to_level, link.to_cell)
        where = f"The {link.kind} link at {start.label}"
        if link.kind in (STAIRS, SECRET_STAIRS) and (why := stairs_bar(board, tiles, start, link.kind)):
            yield tile_fault(start, f"{where} {why}.")
        elif end != start.other:
            yield tile_fault(start, f"{where} does not lead straight up or down.")
        elif tiles[start].kind == "treasure":
            yield tile_fault(start, f"{where} joins the balcony to the hoard.")
        elif link.kind not in (STAIRS, SECRET_STAIRS, TRAPDOOR, *DROPS.values()):
            yield tile_fault(start, f"{where} is of no kind that Double-decker has.")
        elif link.hidden != (link.kind in (SECRET_STAIRS, TRAPDOOR)):
            yield tile_fault(start, f"{where} must {'not ' if link.hidden else ''}be hidden.")

    def over_floor(places: set[BoardPlace]) -> set[BoardPlace]:
        return {place for place in places if place.level == UPPER and not board.in_belt(place)}

    stairs = _marked(dungeon, "stairs", False)
    causes = {
        STAIRS: stairs | {place for place, tile in tiles.items() if tile.kind == "stairs"},
        SECRET_STAIRS: _marked(dungeon, "stairs", True, SECRET_STAIRS),
        TRAPDOOR: over_floor(_marked(dungeon, "trap", True, TRAPDOOR)),
        **{way: over_floor({place for place in tiles if tiles[place].kind == kind}) for kind, way in DROPS.items()},
    }
    for kind, places in causes.items():
        starts = link_starts(dungeon, kind)
        for place in sorted(places - starts):
            yield tile_fault(place, f"{place.label} lacks its {kind} link to the other level.")
        for place in sorted(starts - places):
            yield tile_fault(place, f"The {kind} link at {place.label} starts from no such tile or marker.")
    starts = link_starts(dungeon, STAIRS)
    ends = {place.other for place in starts} - starts
    for place in sorted(ends ^ _marked(dungeon, "stairs", True, "hidden-stairs")):
        yield tile_fault(
            place,
            f"Hidden stairs must mark the far end of each one-way staircase and nothing else, unlike {place.label}.",
        )
