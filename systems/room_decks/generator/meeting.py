"""Sliding the rivals' wings up to the objective room, each to a wall of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Table
from delvekit.systems.room_decks.floors import Bounds, nearest_side
from delvekit.systems.room_decks.generator.wings import Laid, SectionDoor, Wing, around, moved_box, porch, side_at

_SITES_TRIED = 3  # in each wall


class _Berth(NamedTuple):
    """One way for a wing to meet the room: by this door, once it is moved so far."""

    wing: Wing
    door: SectionDoor
    x: int
    y: int
    claim: frozenset[Cell]  # its floor, and the table behind its other doors
    box: Bounds


def meetings(room: Laid, wings: Sequence[Wing], table: Table) -> Iterator[Wing]:
    """Each way to make one wing of them all. Parties come in by their deepest doors, if they can."""
    berths = [list(_berths(room, wing)) for wing in wings]

    def chosen(so_far: list[_Berth], box: Bounds) -> Iterator[list[_Berth]]:
        if box[2] - box[0] > table.width or box[3] - box[1] > table.height:
            return
        if len(so_far) < len(wings):
            for berth in berths[len(so_far)]:
                wall = side_at(berth.door.site)
                if all(side_at(each.door.site) != wall and each.claim.isdisjoint(berth.claim) for each in so_far):
                    yield from chosen([*so_far, berth], around(box, berth.box))
        elif all(nearest_side(moved_box(b, e.x, e.y), side, box) for e in so_far for side, b in e.wing.stairs.items()):
            yield so_far

    return (_joined(room, each) for each in chosen([], bounds(room.cells)))


def _berths(room: Laid, wing: Wing) -> Iterator[_Berth]:
    for door in sorted(wing.shut, key=lambda door: -door.depth):
        way_in = door.site.facing
        cells = set(wing.floor).union(*(porch(other.site) for other in wing.shut if other is not door))
        sites = sorted((site for site in room.sites if site[2:] == way_in[2:]), key=room.sites.__getitem__)
        for site in sites[:_SITES_TRIED]:
            x, y = site.x - way_in.x, site.y - way_in.y
            claim = frozenset((u + x, v + y) for u, v in cells)
            if claim.isdisjoint(room.cells):
                yield _Berth(wing, door, x, y, claim, bounds(claim))


def _joined(room: Laid, berths: list[_Berth]) -> Wing:
    whole = Wing((room,), dict.fromkeys(room.cells, room.turn), bounds(room.cells), {}, ())
    for wing, door, x, y, _, _ in berths:
        others = tuple(other for other in wing.shut if other is not door)
        near = replace(wing, shut=others, opened=(*wing.opened, door)).moved(x, y)
        whole = Wing(
            whole.sections + near.sections,
            whole.floor | near.floor,
            around(whole.box, near.box),
            whole.stairs | near.stairs,
            whole.shut + near.shut,
            whole.opened + near.opened,
        )
    return whole
