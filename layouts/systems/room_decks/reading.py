"""A dungeon's deal, read back from its tags. docs/room-decks.md lists them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.grid import bounds, side_of
from delvekit.layouts.model import Dungeon, Level, LinkKind, Marker, Settings, Space
from delvekit.rules.errors import DelvekitError
from delvekit.rules.room_decks.cards import Card, Monster, Objective, decks
from delvekit.rules.room_decks.dealing import USUAL_HEROES, Draw, draws_of
from delvekit.rules.tags import tagged

OBJECTIVE, PLAYED, UNPLAYED = "objective", "played", "unplayed"  # the keys of the dungeon's tags
CARD, FROM, START = "card", "from", "start"  # of spaces; markers have a card too


def parties_of(settings: Settings) -> int:
    return settings.players if settings.competitive else 1


def heroes_of(settings: Settings) -> int:
    """The heroes in one party."""
    return USUAL_HEROES if settings.competitive else settings.players


def monster_of(marker: Marker) -> Monster | None:
    return next((decks().monsters[code] for code in tagged(marker.tags, CARD) if code in decks().monsters), None)


def card_of(marker: Marker) -> Card | None:
    return next((decks().cards[code] for code in tagged(marker.tags, CARD) if code in decks().cards), None)


@dataclass(frozen=True)
class Way:
    """A link, as seen from one of its two spaces."""

    kind: LinkKind
    side: int
    to: str


@dataclass(frozen=True)
class Section:
    space: Space
    draw: Draw
    ambience: tuple[Card, ...]
    markers: tuple[Marker, ...]

    @property
    def title(self) -> str:
        return f"{'Room' if self.draw.card.is_room else 'Passage'} {self.space.id}"

    @property
    def box(self) -> tuple[int, int, int, int]:
        return bounds(self.space.cells)

    @property
    def ways_in(self) -> list[str]:
        """The spaces whose doors opened on to it. A later one may lead back to it."""
        return tagged(self.space.tags, FROM)

    @property
    def monsters(self) -> list[Monster]:
        return [monster for marker in self.markers if marker.kind == "encounter" and (monster := monster_of(marker))]


@dataclass(frozen=True)
class Deal:
    level: Level
    objective: Objective
    played: tuple[Card, ...]
    unplayed: tuple[Card, ...]
    sections: tuple[Section, ...]  # in the order dealt
    starts: tuple[tuple[Space, Space], ...]  # each party's stairs and passage

    @cached_property
    def ways(self) -> dict[str, list[Way]]:
        """By the id of each space, clockwise from north. The level's links must be in order."""
        space_at = {cell: space.id for space in self.level.spaces for cell in space.cells}
        ways: dict[str, list[Way]] = {space.id: [] for space in self.level.spaces}
        for link in self.level.links:
            for near, far in (link.edges[0], link.edges[0][::-1]):
                ways[space_at[near]].append(Way(link.kind, side_of(near, far), space_at[far]))
        return {name: sorted(found, key=lambda way: way.side) for name, found in ways.items()}

    def doors(self, space: Space) -> list[Way]:
        return [way for way in self.ways[space.id] if way.kind != "secret"]


def read_deal(dungeon: Dungeon) -> Deal:
    """Raises DelvekitError if the tags do not tell one story."""
    level, named = dungeon.levels[0], tagged(dungeon.tags, OBJECTIVE)
    if len(named) != 1 or named[0] not in decks().objectives:
        raise DelvekitError(f'The dungeon needs one objective card, in a tag such as "{OBJECTIVE}:O1".')
    played, unplayed = _cards(dungeon.tags, PLAYED), _cards(dungeon.tags, UNPLAYED)
    for card, count in Counter((*played, *unplayed)).items():
        if count > 1:
            raise DelvekitError(f"The deck has the card {card.code}, {card.name}, {count} times.")
    held = [(space, _cards(space.tags, CARD)) for space in level.spaces]
    sections = []
    for draw in draws_of(played):
        found = [(space, cards) for space, cards in held if draw.card in cards]
        if len(found) != 1:
            raise DelvekitError(f"The card {draw.card.code} was played once, and {len(found)} spaces have it.")
        space, cards = found[0]
        if Counter(card for card in cards if card.kind != "ambience") != Counter(draw.cards):
            due = ", ".join(card.code for card in draw.cards)
            raise DelvekitError(f"By the order of the deck, space {space.id} must have the cards {due} and no others.")
        markers = tuple(marker for marker in level.markers if marker.cells[0] in space.cells)
        sections.append(Section(space, draw, tuple(card for card in cards if card.kind == "ambience"), markers))
    starts = tuple(_start(level, entrance) for entrance in entrances_of(level))
    known = [*(section.space.id for section in sections), *(space.id for start in starts for space in start)]
    if stray := [space.id for space in level.spaces if known.count(space.id) != 1]:
        raise DelvekitError(f"Space {stray[0]} must be either part of a start or dealt from a card.")
    return Deal(level, decks().objectives[named[0]], played, unplayed, tuple(sections), starts)


def _cards(tags: Iterable[str], key: str) -> tuple[Card, ...]:
    codes = tagged(tags, key)
    if unknown := [code for code in codes if code not in decks().cards]:
        raise DelvekitError(f"The tag {key}:{unknown[0]} names no card.")
    return tuple(decks().cards[code] for code in codes)


def _start(level: Level, entrance: Marker) -> tuple[Space, Space]:
    stairs = [space for space in level.spaces if entrance.cells[0] in space.cells and space.kind == "entry"]
    passages = [space for space in level.spaces if f"{START}:{entrance.number}" in space.tags]
    if len(stairs) != 1 or len(passages) != 1:
        raise DelvekitError(
            f'Start {entrance.number} needs stairs, and one passage tagged "{START}:{entrance.number}".'
        )
    return stairs[0], passages[0]
