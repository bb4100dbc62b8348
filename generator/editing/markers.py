"""What stands on the floor or is painted on it: tokens, furniture and ground."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from delvekit.basics.spelling import spelt_as
from delvekit.generator.editing import operations
from delvekit.generator.editing.draft import Draft, cannot
from delvekit.generator.editing.stairs import add_entrance, remove_entrance
from delvekit.generator.names import token_names
from delvekit.generator.purposes import places
from delvekit.layouts.features import feature_faults, rock_cells
from delvekit.layouts.geometry import clear_of_wall
from delvekit.layouts.grid import SIDES, block
from delvekit.layouts.locks import called
from delvekit.layouts.model import TOKEN_KINDS, Marker
from delvekit.layouts.pieces import COMPASS
from delvekit.layouts.terrain import terrain_of
from delvekit.rules.urts import MOST_PORTALS

MOST_CANDIDATES = 6  # one die picks among them


def is_litter(marker: Marker) -> bool:
    """It gives way to anything that is put on its square."""
    return marker.kind == "dressing" and not marker.blocks


def objection(draft: Draft, marker: Marker, others: Collection[Marker]) -> str:
    """Why a marker cannot stand where it does, if it cannot."""
    space, cells = draft.space_at(marker.cells[0]), set(marker.cells)
    if not space or not cells.issubset(space.cells):
        return "it must stand on the floor of one room or passage"
    if any(not area.passable and not cells.isdisjoint(area.cells) for area in draft.terrain):
        return "nothing can stand on that ground"
    if taken := [other for other in others if not cells.isdisjoint(other.cells)]:
        return f"{called(taken[0])} is there"
    doors = (link for link in draft.links if link.kind != "open" or (marker.blocks and marker.kind == "dressing"))
    if marker.kind in (*TOKEN_KINDS, "dressing") and any(
        not cells.isdisjoint(each) for link in doors for each in link.edges
    ):
        return "that is a doorway"
    if marker.kind in TOKEN_KINDS and not clear_of_wall(space, marker.cells).all():
        return "it would touch the wall"
    return (
        "the parties start on those stairs"
        if space.kind == "entry" and marker.kind in ("dressing", *TOKEN_KINDS[1:])
        else ""
    )


def _place(draft: Draft, *choices: Marker, instead_of: Marker | None = None) -> None:
    """The first of the choices that can stand."""
    others = [other for other in draft.markers if other is not instead_of and not is_litter(other)]
    if not (marker := next((each for each in choices if not objection(draft, each, others)), None)):
        raise cannot(
            f"{called(choices[0])} cannot go there: {objection(draft, choices[0], others)}.", choices[0].cells[0]
        )
    kept = (other for other in draft.markers if other is instead_of or set(other.cells).isdisjoint(marker.cells))
    draft.markers = [marker if other is instead_of else other for other in kept] + ([] if instead_of else [marker])


def add_token(draft: Draft, operation: operations.AddToken) -> None:
    kind, most = operation.kind, {"portal": MOST_PORTALS, "objective": MOST_CANDIDATES}.get(operation.kind)
    if most and sum(marker.kind == kind for marker in draft.markers) >= most:
        raise cannot(f"One die picks among them, so there can be only {most}.", operation.at)
    _place(draft, Marker(kind, (operation.at,), name=token_names(kind, 1, Random(str(operation.at)))[0]))


def add_furniture(draft: Draft, operation: operations.AddFurniture) -> None:
    props, (x, y) = places().props, operation.at
    if not (name := spelt_as(operation.name, list(props))):
        raise cannot(f"There is no furniture called {operation.name[:30]!r}. Choose from {', '.join(props)}.")
    choices = []
    for (u, v), facing in zip(SIDES, COMPASS, strict=True):
        across, down = props[name].size if v else props[name].size[::-1]
        for left, top in reversed(block(x - across + 1, y - down + 1, across, down)):
            cells = block(left, top, across, down)
            off_the_wall = sum(
                draft.id_at.get(back) == draft.id_at.get((x, y))
                for i, j in cells
                if (back := (i - u, j - v)) not in cells
            )
            choices.append((off_the_wall, Marker("dressing", tuple(cells), None, name, facing, props[name].blocks)))
    if space := draft.space_at(operation.at):  # nothing may poke through a curved wall
        choices = [choice for choice in choices if clear_of_wall(space, choice[1].cells).all()]
    if not choices:
        raise cannot(f"The {name} would touch the wall there.", operation.at)
    _place(draft, *(marker for _, marker in sorted(choices, key=lambda choice: choice[0])))


def move_marker(draft: Draft, operation: operations.MoveMarker) -> None:
    marker, (x, y), (u, v) = draft.marker_at(operation.at), operation.at, operation.to
    if marker.kind == "entrance":
        remove_entrance(draft, marker)
        add_entrance(draft, operation.to, marker)
        return
    moved = replace(marker, cells=tuple((i + u - x, j + v - y) for i, j in marker.cells))
    _place(draft, moved, instead_of=marker)
    if marker.kind == "feature" and any(feature_faults(replace(draft.dungeon, levels=(draft.level(),)))):
        raise cannot(f"{called(marker)} cannot go there, by the rules for Dungeon Features.", operation.to)


def remove_marker(draft: Draft, operation: operations.RemoveMarker) -> None:
    if (marker := draft.marker_at(operation.at)).kind == "entrance":
        remove_entrance(draft, marker)
    else:
        draft.markers.remove(marker)


def paint(draft: Draft, operation: operations.Paint) -> None:
    rock, squares = rock_cells(draft.level()), draft.rectangle(operation.corner, operation.opposite)
    cells = [cell for cell in squares if (space := draft.space_at(cell)) and space.kind != "entry" and cell not in rock]
    if not cells:
        raise cannot("Only the floor of rooms and passages can be painted.", operation.corner)
    draft.clear_ground(cells)
    # One area of each kind, so that strokes which touch are drawn as one pool.
    alike = [area for area in draft.terrain if area.kind == operation.ground]
    whole = dict.fromkeys([*cells, *(cell for area in alike for cell in area.cells)], operation.ground)
    draft.terrain = [*(area for area in draft.terrain if area not in alike), *terrain_of(whole)]
