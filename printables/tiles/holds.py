"""What keeps each wall upright, with as few clips as will do it.

A folded wall springs outwards. It is stopped by a tab at a corner, or by the next piece: the open end of a passage
has a lip, which lies inside the doorway that it enters, between the jambs.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from delvekit.printables.tiles.pieces import Face, Piece, beyond, opposite

_LONG_WALL = 6  # squares; a longer one would lean unless both its ends were held

Wall = tuple[int, int]  # a side, and a stretch of it


def held(pieces: Sequence[Piece], walls: set[Face]) -> list[Piece]:
    """The pieces of one level, with their lips and tabs. Passages get the first pick of a seam."""
    covered: set[Face] = set()
    done = {}
    for piece in sorted(pieces, key=lambda piece: (piece.kind == "chamber", piece.y, piece.x)):
        lips: set[int] = set()
        for side in range(4):
            rim, leads_on = piece.rect.rim(side), piece.sides[side][0].neighbour
            if leads_on and can_have_lip(piece, side, lips) and covered.isdisjoint(rim):
                lips.add(side)
                covered.update(map(opposite, rim))
        done[piece.label] = _tabbed(replace(piece, lips=frozenset(lips)), walls)
    return [done[piece.label] for piece in pieces]


def can_have_lip(piece: Piece, side: int, lips: set[int]) -> bool:
    """A lip lengthens the walls beside it. Beside a gap or another lip, the net would be no plain rectangle."""
    before, after = (side - 1) % 4, (side + 1) % 4
    ends = {before: piece.sides[before][-1], after: piece.sides[after][0]}
    walled = [other for other, end in ends.items() if not piece.is_bare(other) and end.kind in ("wall", "flap")]
    clear = [other for other in ends if piece.is_bare(other) and other not in lips]
    return piece.is_bare(side) and bool(walled) and len(walled) + len(clear) == 2


def _tabbed(piece: Piece, walls: set[Face]) -> Piece:
    sides = piece.sides
    lengths = {(side, n): each.length for side in range(4) for n, each in enumerate(sides[side]) if each.kind == "wall"}
    ends = {side: ((side, len(sides[side]) - 1), ((side + 1) % 4, 0)) for side in range(4)}
    corners = [side for side, pair in ends.items() if all(wall in lengths for wall in pair)]
    nested = Counter(_nested_walls(piece, walls))

    def holds(tabs: Sequence[int]) -> Counter[Wall]:
        return nested + Counter(wall for side in tabs for wall in ends[side])

    most = holds(corners)
    wanted = Counter({wall: min(most[wall], 2 if length > _LONG_WALL else 1) for wall, length in lengths.items()})
    choices = (tabs for count in range(len(corners) + 1) for tabs in combinations(corners, count))
    tabs = next(tabs for tabs in choices if holds(tabs) >= wanted)
    propped = (piece.rect.rim(side)[sides[side][n].start] for side, n in lengths if not most[side, n])
    return replace(piece, tabless=frozenset(corners) - frozenset(tabs), propped=tuple(propped))


def _nested_walls(piece: Piece, walls: set[Face]) -> list[Wall]:
    """Those that run on along a lip, and there have a jamb or another wall outside them."""
    found = []
    for lip in sorted(piece.lips):
        rim = piece.rect.rim(lip)
        for face, side, place in ((rim[0], (lip - 1) % 4, -1), (rim[-1], (lip + 1) % 4, 0)):
            inside = beyond(face), side
            jamb = beyond(inside), (lip + 2) % 4
            if piece.sides[side][place].kind == "wall" and (inside in walls or jamb in walls):
                found.append((side, place % len(piece.sides[side])))
    return found
