"""Doors: hung, moved and taken out at the place nearest to where the host points."""

import math
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from delvekit.generator.editing.draft import Draft, cannot
from delvekit.generator.editing.operations import MoveDoor, RemoveDoor, SetDoor
from delvekit.generator.editing.passages import End, cut, join
from delvekit.generator.editing.stairs import add_entrance, remove_entrance
from delvekit.generator.plan import Site
from delvekit.layouts.grid import block, flood
from delvekit.layouts.model import Cell, Edge, Link, LinkKind, Point

REACH = 0.8  # squares, from the middle of a doorway's nearest edge
WALL_REACH = 1.6


def set_door(draft: Draft, operation: SetDoor) -> None:
    if link := _link_near(draft, operation.at):
        draft.links[draft.links.index(link)] = replace(link, kind=operation.kind)
    elif not _new_doorway(draft, operation.at, operation.kind):
        words = "A door needs a doorway, a wall that two rooms share, or a passage to stand across."
        raise cannot(words, _cell(operation.at))


def remove_door(draft: Draft, operation: RemoveDoor) -> None:
    link = _required_link(draft, operation.at)
    draft.links.remove(link)
    if link.kind != "open":
        draft.links.append(replace(link, kind="open"))


def move_door(draft: Draft, operation: MoveDoor) -> None:
    link, to = _required_link(draft, operation.at), operation.to
    sides = draft.sides(link)
    if (other := _link_near(draft, to)) and other != link:
        draft.links[draft.links.index(link)] = replace(link, kind=other.kind)
        draft.links[draft.links.index(other)] = replace(other, kind=link.kind)
        return
    # By whole squares, as the host dragged it, so that it can slide along its wall by one.
    to = (to[0] + _middle(link.edges)[0] - operation.at[0], to[1] + _middle(link.edges)[1] - operation.at[1])
    without = draft.trial()
    without.links.remove(link)
    if _new_doorway(without, to, link.kind):
        if set(without.sides(without.links[-1])) != set(sides):  # the old way is still needed
            without.links.append(replace(link, kind="open"))
        draft.load(without.level())
        return
    for room in (draft.spaces[side] for side in sides if draft.spaces[side].kind == "chamber"):
        trial = draft.trial()
        end = cut(trial, link, room.id)
        for site in _nearest(trial.free_sites(room), to)[:1] if end else ():
            assert end
            if (far := trial.spaces[end.space]).kind == "entry":
                entrance = trial.marker_at(far.cells[0])
                remove_entrance(trial, entrance)
                add_entrance(trial, site.row(2)[0], entrance)
            elif not join(trial, End(room.id, site, link.kind), end, only_at_site=True):
                continue
            draft.load(trial.level())
            return
    raise cannot("The door cannot go there. Try another doorway, or a wall of its room with rock behind.", _cell(to))


def _cell(at: Point) -> Cell:
    return math.floor(at[0]), math.floor(at[1])


def _middle(edges: Iterable[Edge]) -> Point:
    xs, ys = zip(*(cell for between in edges for cell in between), strict=True)
    return sum(xs) / len(xs) + 0.5, sum(ys) / len(ys) + 0.5


def _link_near(draft: Draft, at: Point) -> Link | None:
    gaps = [(min(math.dist(_middle([each]), at) for each in link.edges), n) for n, link in enumerate(draft.links)]
    return draft.links[min(gaps)[1]] if gaps and min(gaps)[0] <= REACH else None


def _required_link(draft: Draft, at: Point) -> Link:
    if not (link := _link_near(draft, at)):
        raise cannot("There is no door there.", _cell(at))
    return link


def _nearest(sites: Iterable[Site], at: Point) -> list[Site]:
    gaps = sorted((math.dist(_middle(site.edges), at), site) for site in sites)
    return [site for gap, site in gaps if gap <= WALL_REACH]


def _new_doorway(draft: Draft, at: Point, kind: LinkKind) -> bool:
    x, y = _cell(at)
    near = dict.fromkeys(draft.id_at[cell] for cell in block(x - 2, y - 2, 5, 5) if cell in draft.id_at)
    sites = {
        site for name in near if draft.spaces[name].kind != "entry" for site in draft.free_sites(draft.spaces[name])
    }
    across = dict(_cross_sections(draft, (x, y)))
    for site in _nearest({site for site in sites if site.facing in sites} | across.keys(), at)[:1]:
        if beyond := across.get(site):
            passage = draft.spaces[draft.id_at[site.row(0)[0]]]
            draft.put(replace(passage, cells=tuple(cell for cell in passage.cells if cell not in beyond)))
            draft.put(replace(draft.dig("corridor", beyond), purpose=passage.purpose))
        draft.open_doorway(site, kind)
        return True
    return False


def _cross_sections(draft: Draft, at: Cell) -> Iterator[tuple[Site, set[Cell]]]:
    """Where a passage could be parted in two near a square, with the part that lies beyond."""
    passage = draft.space_at(at)
    if not passage or passage.kind != "corridor" or passage.outline:
        return
    cells = set(passage.cells)
    for site in (Site(*cell, *way) for cell in block(at[0] - 1, at[1] - 1, 2, 2) for way in ((1, 0), (0, 1))):
        if cells.intersection(site.row(0, 1) + site.row(1, 1)) == {*site.row(0), *site.row(1)}:
            beyond = flood(site.row(1), cells.difference(site.row(0)))
            parts_a_doorway = any(
                len({between[side] in beyond for between in link.edges}) > 1 for link in draft.links for side in (0, 1)
            )
            if beyond.isdisjoint(site.row(-1)) and not parts_a_doorway:
                yield site, beyond
