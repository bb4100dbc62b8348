"""The rules for the floor: the start, each card's shape, and the doors, which are checked by dealing it all again."""

from collections import Counter
from collections.abc import Iterator

from networkx.utils import UnionFind

from delvekit.basics.phrases import counted
from delvekit.basics.problems import Problem, fault
from delvekit.layouts.grid import bounds, edge
from delvekit.layouts.model import Cell, Space
from delvekit.layouts.pieces import COMPASS
from delvekit.systems.room_decks.deal import DeckDeal, Section
from delvekit.systems.room_decks.floors import VOID, at_origin, beyond, footprints, on_own_side, start_section
from delvekit.systems.room_decks.rules.dealing import SEATS, doors_due


def start_faults(deal: DeckDeal, *, competitive: bool) -> Iterator[Problem]:
    floor = {cell for space in deal.level.spaces for cell in space.cells}
    for number, ((stairs, passage), side) in enumerate(zip(deal.starts, SEATS[len(deal.starts)], strict=True), 1):
        fixed = start_section(side, competitive=competitive)
        (x, y), (u, v) = min(passage.cells), min(fixed.passage)

        def moved(cell: Cell, across: int = x - u, down: int = y - v) -> Cell:
            return cell[0] + across, cell[1] + down

        wanted = {edge(moved(a), moved(b)) for door in fixed.doors for a, b in door}
        links = (link for link in deal.level.links if not any(cell in stairs.cells for cell in link.edges[0]))
        found = {edge(*pair) for link in links for pair in link.edges if any(cell in passage.cells for cell in pair)}
        floors = [set(map(moved, part)) for part in (fixed.stairs, fixed.passage)]
        alone = [way.to for way in deal.ways[stairs.id]] == [passage.id]
        if floors != [set(stairs.cells), set(passage.cells)] or found != wanted or not alone:
            shape = "a T-junction with a door at each end" if competitive else "a passage with two doors on each side"
            yield fault(
                "entrance",
                f"Start {number} is not the fixed section: stairs from the {COMPASS[side]}, and {shape}.",
                stairs.cells[0],
            )
        elif not on_own_side(stairs.cells, side, floor):
            yield fault(
                "entrance",
                f"The stairs of start {number} are not on the dungeon's {COMPASS[side]} side.",
                stairs.cells[0],
            )


def shape_faults(deal: DeckDeal) -> Iterator[Problem]:
    void = {cell for area in deal.level.terrain if area.kind == VOID and not area.passable for cell in area.cells}
    for section in deal.sections:
        card, space = section.draw.card, section.space
        ways = [way for way in footprints(card) if way.cells == at_origin(space.cells)]
        if not ways or space.kind != ("chamber" if card.is_room else "corridor"):
            yield fault(
                "deal",
                f"{section.title} is not the {card.size[0]}x{card.size[1]} floor of its card, {card.name}.",
                section.space.cells[0],
            )
        elif card.form == "void":
            gulf = at_origin(void.intersection(space.cells), space.cells)
            doorways = [c for link in deal.level.links for pair in link.edges for c in pair if c in space.cells]
            if not any(way.void == gulf and way.far_side.isdisjoint(at_origin(doorways, space.cells)) for way in ways):
                yield fault(
                    "deal",
                    f"{section.title} needs its void from wall to wall, with every door on the near side.",
                    section.space.cells[0],
                )


def wall_faults(deal: DeckDeal) -> Iterator[Problem]:
    for section in deal.sections:
        for side, count in Counter(way.side for way in deal.ways[section.space.id]).items():
            if count > 1:
                yield fault(
                    "deal",
                    f"{section.title} has {count} doors in its {COMPASS[side]} wall, and a wall takes one.",
                    section.space.cells[0],
                )
    rooms = {space.id for space in deal.level.spaces if space.kind == "chamber"}
    for name, ways in deal.ways.items():
        for way in ways:
            if way.kind == "secret" and name < way.to and not {name, way.to} <= rooms:
                yield fault("deal", f"The secret door between {name} and {way.to} does not join two rooms.")


def door_faults(deal: DeckDeal) -> Iterator[Problem]:
    """The first section whose doors are not those that its card gave, when its turn came."""
    laid: dict[str, Space] = {passage.id: passage for _, passage in deal.starts}
    laid |= {stairs.id: stairs for stairs, _ in deal.starts}
    wings = UnionFind(laid)  # the parts that the parties have explored, until they meet
    for stairs, passage in deal.starts:
        wings.union(stairs.id, passage.id)
    shut = [(p.id, way.to) for _, p in deal.starts for way in deal.doors(p) if way.to not in laid]
    for turn, section in enumerate(deal.sections, 1):
        name, card = section.space.id, section.draw.card
        opened = sorted(owner for owner, to in shut if to == name)
        if not opened or opened != sorted(other for other in section.opened_from if other in laid):
            yield fault(
                "deal",
                f'{section.title} must lie behind a door of an earlier section, and name each in a "from:" tag.',
                section.space.cells[0],
            )
            return
        shut = [door for door in shut if door[1] != name]
        wings.union(name, *opened)
        laid[name] = section.space
        own = [way for way in deal.doors(section.space) if way.to not in section.opened_from]
        # Each meeting of two parties' sections uses a door without a card.
        to_come = len(deal.sections) - turn + len(list(wings.to_sets())) - 1
        stuck = to_come > 0 and not any(wings[owner] == wings[name] for owner, _ in shut)
        due = doors_due(card, len(opened), to_come - len(shut), stuck=stuck)
        if len(own) != due:
            why = "the deck is running out" if due < card.doors else f"its card is {card.name}"
            yield fault(
                "deal",
                f"{section.title} must have {counted(due, 'door')} on, since {why}, and it has {len(own)}.",
                section.space.cells[0],
            )
            return
        explored = {cell for other, space in laid.items() if wings[other] == wings[name] for cell in space.cells}
        yield from _priority_faults(deal, section, [way.side for way in own], explored)
        # A door back into an earlier section is counted on the card, and leaves nothing to open.
        shut += [(name, way.to) for way in own if way.to not in laid]
        for way in own:
            if way.to in laid:
                wings.union(name, way.to)


def _priority_faults(deal: DeckDeal, section: Section, sides: list[int], explored: set[Cell]) -> Iterator[Problem]:
    card = section.draw.card
    if not card.is_room or card.form == "void":
        return  # its shape says where the doors go
    left, top, right, bottom = bounds(cell for space in deal.level.spaces for cell in space.cells)
    strips = [beyond(section.box, side) for side in range(4)]
    used = {way.side for way in deal.doors(section.space)}
    free = [
        side
        for side, strip in enumerate(strips)
        if side not in used
        and all(left <= x < right and top <= y < bottom and (x, y) not in explored for x, y in strip)
    ]
    if free and (poor := [side for side in sides if not explored.isdisjoint(strips[side])]):
        yield (
            fault(
                "deal",
                f"{section.title} has a door in its {COMPASS[poor[0]]} wall, towards explored ground, "
                f"while its {COMPASS[free[0]]} side was unexplored.",
                section.space.cells[0],
            )
        )
