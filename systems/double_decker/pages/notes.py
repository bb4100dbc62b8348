"""What the keys say of each space, besides its tile."""

from collections import defaultdict
from dataclasses import dataclass, field

from delvekit.layouts.feature_tags import is_feature, is_further_counter
from delvekit.layouts.grid import SIDES
from delvekit.layouts.model import Dungeon, Marker
from delvekit.printables.maps.signs import sign_name, signed
from delvekit.systems.double_decker.checks.vertical import SECRET_STAIRS
from delvekit.systems.double_decker.floor import Tiles, blind_sides, place_of
from delvekit.systems.double_decker.rules.board import Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import FACINGS
from delvekit.systems.double_decker.tags import is_fixture, is_untriggered

_LONGEST = 60  # letters, of a note that a host wrote into the file


@dataclass
class Notes:
    entering: list[str] = field(default_factory=list)
    searching: list[str] = field(default_factory=list)
    for_host: list[str] = field(default_factory=list)  # what no explorer can find


def keyed_places(board: Board, level: int) -> list[BoardPlace]:
    """In the order of their names. The Treasure Chamber goes by its first space."""
    return [place for place in sorted(board.places(level)) if place not in board.chamber(level)[1:]]


def home_of(board: Board, level: int, marker: Marker) -> BoardPlace:
    place, chamber = place_of(level, marker.cells[0]), board.chamber(level)
    return chamber[0] if place in chamber else place


def notes_of(dungeon: Dungeon, board: Board, tiles: Tiles) -> dict[BoardPlace, Notes]:
    notes: dict[BoardPlace, Notes] = defaultdict(Notes)
    for number, level in enumerate(dungeon.levels):
        signs = signed(level)
        for marker in (marker for marker in level.markers if not is_further_counter(marker)):
            here = notes[home_of(board, number, marker)]
            words = (sign_name(marker) if not is_fixture(marker) and marker in signs else marker.note)[:_LONGEST]
            if is_feature(marker):
                here.entering.append(f"Feature: {words}{' (hidden)' if marker.hidden else ''}")
            elif marker.kind == "stairs" and marker.hidden:
                (here.searching if marker.name == SECRET_STAIRS else here.for_host).append(words)
            elif words:
                here.entering.append(words)
        for link in (link for link in level.links if link.kind == "secret"):
            for (x, y), (u, v) in (link.edges[0], link.edges[0][::-1]):
                place, chamber = place_of(number, (x, y)), board.chamber(number)
                way = FACINGS[SIDES.index((u - x, v - y))]
                notes[chamber[0] if place in chamber else place].searching.append(f"Secret door {way}")
        for space in filter(is_untriggered, level.spaces):
            notes[place_of(number, space.cells[0])].entering.append("Untriggered")
        for place in board.places(number):
            ways = [FACINGS[side] for side in blind_sides(tiles, place) if place.beside(side) in board]
            if ways and place not in board.chamber(number):
                notes[place].entering.append(f"Bricked up: {', '.join(ways)}")
    return notes
