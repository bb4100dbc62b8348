"""A dungeon's deal, and how its tags record it. docs/room-decks.md lists them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.grid import bounds, side_of
from delvekit.layouts.model import Dungeon, Level, LinkKind, Marker, Settings, Space
from delvekit.layouts.tags import tagged
from delvekit.systems.room_decks.rules.cards import DeckCard, DeckMonster, Decks, Objective, decks
from delvekit.systems.room_decks.rules.dealing import USUAL_HEROES, Draw, draws_of

_OBJECTIVE, _PLAYED, _UNPLAYED = "objective", "played", "unplayed"  # the keys of the dungeon's tags
_CARD, _FROM, _START = "card", "from", "start"  # of spaces; markers have a card too


def deck_tags(objective: Objective, deck: Sequence[DeckCard], played: Sequence[DeckCard]) -> tuple[str, ...]:
    return (
        f"{_OBJECTIVE}:{objective.code}",
        *(f"{_PLAYED}:{card.code}" for card in played),
        *(f"{_UNPLAYED}:{card.code}" for card in deck if card not in played),
    )


def card_tags(*cards: DeckCard | DeckMonster) -> tuple[str, ...]:
    return tuple(f"{_CARD}:{card.code}" for card in cards)


def section_tags(cards: Iterable[DeckCard], opened_from: Iterable[Space]) -> tuple[str, ...]:
    return *card_tags(*cards), *(f"{_FROM}:{space.id}" for space in opened_from)


def start_tag(number: int | None) -> str:
    return f"{_START}:{number}"


def parties_of(settings: Settings) -> int:
    return settings.players if settings.competitive else 1


def heroes_of(settings: Settings) -> int:
    """The heroes in one party."""
    return USUAL_HEROES if settings.competitive else settings.players


def monster_of(marker: Marker) -> DeckMonster | None:
    return next((decks().monsters[code] for code in tagged(marker.tags, _CARD) if code in decks().monsters), None)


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
    ambience: tuple[DeckCard, ...]
    markers: tuple[Marker, ...]

    @property
    def title(self) -> str:
        return f"{'Room' if self.draw.card.is_room else 'Passage'} {self.space.id}"

    @property
    def box(self) -> tuple[int, int, int, int]:
        return bounds(self.space.cells)

    @property
    def opened_from(self) -> list[str]:
        """The spaces whose doors opened on to it. A later one may lead back to it."""
        return tagged(self.space.tags, _FROM)

    @property
    def monsters(self) -> list[DeckMonster]:
        return [monster for marker in self.markers if marker.kind == "encounter" and (monster := monster_of(marker))]


@dataclass(frozen=True)
class DeckDeal:
    level: Level
    objective: Objective
    played: tuple[DeckCard, ...]
    unplayed: tuple[DeckCard, ...]
    sections: tuple[Section, ...]  # in the order dealt
    starts: tuple[tuple[Space, Space], ...]  # each party's stairs and passage
    decks: Decks  # with the host's own cards

    def card_of(self, marker: Marker) -> DeckCard | None:
        return next(filter(None, map(self.decks.cards.get, tagged(marker.tags, _CARD))), None)

    @property
    def goal(self) -> Section:
        return next(section for section in self.sections if section.draw.card.kind == "objective room")

    @cached_property
    def ways_to_goal(self) -> dict[str, list[str]]:
        """By the id of each space, the spaces from there to the objective room, by the fewest doors."""
        graph = nx.Graph([(space.id, way.to) for space in self.level.spaces for way in self.doors(space)])
        return {name: path[::-1] for name, path in nx.single_source_shortest_path(graph, self.goal.space.id).items()}

    @property
    def routes(self) -> list[list[Draw]]:
        """What each party goes through before the objective room."""
        draws = {section.space.id: section.draw for section in self.sections}
        ways = (self.ways_to_goal.get(passage.id, [])[:-1] for _, passage in self.starts)
        return [[draws[name] for name in way if name in draws] for way in ways]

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


def read_deal(dungeon: Dungeon) -> DeckDeal:
    """Raises DelvekitError if the tags do not tell one story."""
    level, named = dungeon.levels[0], tagged(dungeon.tags, _OBJECTIVE)
    if len(named) != 1 or named[0] not in decks().objectives:
        raise DelvekitError(f'The dungeon needs one objective card, in a tag such as "{_OBJECTIVE}:O1".')
    known_cards = decks(dungeon.settings.own_cards)
    played, unplayed = (_cards(known_cards, dungeon.tags, key) for key in (_PLAYED, _UNPLAYED))
    for card, count in Counter((*played, *unplayed)).items():
        if count > 1:
            raise DelvekitError(f"The deck has the card {card.code}, {card.name}, {count} times.")
    held = [(space, _cards(known_cards, space.tags, _CARD)) for space in level.spaces]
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
    return DeckDeal(level, decks().objectives[named[0]], played, unplayed, tuple(sections), starts, known_cards)


def only(level: Level, spaces: Sequence[Space]) -> Level:
    """These spaces, with what is in them and the ways between them."""
    floor = {cell for space in spaces for cell in space.cells}
    return Level(
        tuple(spaces),
        tuple(link for link in level.links if floor.issuperset(link.edges[0])),
        tuple(
            replace(area, cells=cells)
            for area in level.terrain
            if (cells := tuple(c for c in area.cells if c in floor))
        ),
        tuple(marker for marker in level.markers if marker.cells[0] in floor),
    )


def starts_only(dungeon: Dungeon) -> Dungeon:
    """What lies on the table before any door is opened. It is for drawing, and is not sound."""
    deal = read_deal(dungeon)
    return replace(dungeon, levels=(only(deal.level, [space for start in deal.starts for space in start]),))


def _cards(known: Decks, tags: Iterable[str], key: str) -> tuple[DeckCard, ...]:
    codes = tagged(tags, key)
    if unknown := [code for code in codes if code not in known.cards]:
        raise DelvekitError(f"The tag {key}:{unknown[0]} names no card.")
    return tuple(known.cards[code] for code in codes)


def _start(level: Level, entrance: Marker) -> tuple[Space, Space]:
    stairs = [space for space in level.spaces if entrance.cells[0] in space.cells and space.kind == "entry"]
    passages = [space for space in level.spaces if start_tag(entrance.number) in space.tags]
    if len(stairs) != 1 or len(passages) != 1:
        raise DelvekitError(
            f'Start {entrance.number} needs stairs, and one passage tagged "{start_tag(entrance.number)}".'
        )
    return stairs[0], passages[0]
