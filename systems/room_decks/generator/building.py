"""From laid sections to a level: its spaces with their cards, its doors and secret doors, and the void."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from delvekit.generator.plan import Plan, Room, Site, wall_sites
from delvekit.layouts.model import Cell, Level, Marker, Space, Terrain
from delvekit.systems.room_decks.deal import section_tags, start_tag
from delvekit.systems.room_decks.floors import VOID
from delvekit.systems.room_decks.generator.wings import Laid, Wing, side_at
from delvekit.systems.room_decks.rules.cards import DeckCard
from delvekit.systems.room_decks.rules.dealing import Draw

MOST_SECRET_DOORS = 2


def build(wing: Wing, draws: Sequence[Draw], ambience: Sequence[DeckCard], rng: Random) -> Level:
    """`ambience` has a card for each room, in the order dealt."""
    plan = Plan(*wing.box[2:], 1)
    # The first party's stairs are dug first, since entries are numbered so.
    sections = sorted(wing.sections, key=lambda laid: (laid.turn >= 0, abs(laid.turn)))
    flights = [laid for laid in sections if laid.is_stairs]
    for laid in sections:
        if laid.turn >= 0 and draws[laid.turn].card.is_room:
            plan.add_chamber(laid.form.shape, {}, laid.x, laid.y)
        else:
            plan.dig(Room("entry" if laid.is_stairs else "corridor", set()), laid.cells)
    for stairs in flights:
        sites = wall_sites(set(stairs.cells), set(stairs.cells))
        plan.open_doorway(next(site for site in sites if wing.floor.get(site.facing[:2]) == stairs.turn + 1))
    for door in wing.opened:
        plan.open_doorway(door.site, "door")
    for site in _secret_doors(wing, draws, rng):
        plan.open_doorway(site, "secret")

    level = plan.level()
    spaces = {wing.floor[space.cells[0]]: space for space in level.spaces}
    moods = dict(zip((turn for turn, draw in enumerate(draws) if draw.card.is_room), ambience, strict=True))

    def described(turn: int, space: Space) -> Space:
        if turn < 0:
            return space if space.kind == "entry" else replace(space, tags=(start_tag((1 - turn) // 2),))
        card, cards = draws[turn].card, [*draws[turn].cards, *([moods[turn]] if turn in moods else [])]
        owners = [door.owner for door in wing.opened if wing.floor[door.site.facing[:2]] == turn]
        tags = section_tags(cards, (spaces[owner] for owner in owners))
        return replace(space, name=card.name, purpose=card.purpose, note=card.line, tags=tags)

    voids = (laid.at(sorted(laid.form.footprint.void)) for laid in sections)
    return replace(
        level,
        spaces=tuple(described(turn, space) for turn, space in spaces.items()),
        terrain=(*level.terrain, *(Terrain(VOID, False, False, tuple(cells)) for cells in voids if cells)),
        markers=tuple(Marker("entrance", _top_steps(stairs, wing), -stairs.turn // 2) for stairs in flights),
    )


def _top_steps(stairs: Laid, wing: Wing) -> tuple[Cell, ...]:
    passage = [cell for cell, turn in wing.floor.items() if turn == stairs.turn + 1]
    far = sorted(stairs.cells, key=lambda c: -min(abs(c[0] - x) + abs(c[1] - y) for x, y in passage))
    return tuple(sorted(far[:2]))


def _secret_doors(wing: Wing, draws: Sequence[Draw], rng: Random) -> list[Site]:
    """Sites for secret doors, in doorless walls that two plain rooms share. None may skip to the goal."""
    rooms = [
        laid
        for laid in wing.sections
        if laid.turn >= 0 and (draws[laid.turn].card.kind, draws[laid.turn].card.form) == ("room", "plain")
    ]
    used = {(laid.turn, side) for laid in rooms for side in wing.walls_with_doors(laid.turn)}
    shared = [
        (site, a, b) for a in rooms for b in rooms if a.turn < b.turn for site in a.sites if site.facing in b.sites
    ]
    found = []
    for site, a, b in rng.sample(shared, len(shared)):
        if used.isdisjoint(walls := {(a.turn, side_at(site)), (b.turn, side_at(site.facing))}):
            used |= walls
            found.append(site)
    return found[:MOST_SECRET_DOORS]
