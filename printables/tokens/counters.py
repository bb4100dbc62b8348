"""Flat square counters: the tokens that the map shows, and the markers that play calls for."""

from collections import Counter
from functools import cache

from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Marker, MarkerKind
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.icons import icon
from delvekit.printables.theme import PartyStyle, Theme
from delvekit.printables.tokens.faces import polar, token_face
from delvekit.printables.tokens.layout import SMALL, Group
from delvekit.rules.rulebook import Rulebook

# A token lies inside a square; eight of them, or twelve markers, fill a row on both papers.
TOKEN = INCH * 15 / 16
MARKER = INCH * 5 / 8
_SMALL_TOKEN = INCH * 3 / 4
_HINDRANCES = 2
_LAST_TURN = 5
_SKULL = Marker("encounter", ((0, 0),))


def counter(face: Picture, name: str, theme: Theme, side: float = TOKEN) -> Picture:
    piece = Picture(side, side)
    piece.place(face, side / 2, side / 2 - 4.75, scale=side - 20.5)
    while text_width(name, "bold", 7) > side - 6:
        name = name[:-2] + "…"
    piece.label(side / 2, side - 8.5, name, 7, theme.page.ink)
    return piece


def _hindrance_face(party: PartyStyle, theme: Theme) -> Picture:
    """It counts as an encounter once placed, so it keeps the skull."""
    face = Picture()
    face.draw(Path().circle(0, 0, 0.47), fill=party.colour)
    face.place(icon("encounter", theme.page.paper), scale=0.6)
    face.draw(Path().circle(0.39, 0.3, 0.2), fill=theme.page.paper, stroke=party.colour, width=0.03)
    face.place(icon(party.symbol, party.colour), 0.39, 0.3, scale=0.25)
    return face


def _flag_face(theme: Theme) -> Picture:
    face, colour = Picture(), theme.tokens["objective"]
    rays = (polar(0.4 if step % 2 else 0.5, step * 11.25) for step in range(32))
    face.draw(Path().polygon(rays), fill=theme.tokens["chest"], stroke=colour, width=0.025)
    face.place(icon("flag", colour), 0.02, scale=0.52)
    return face


def quest_of(dungeon: Dungeon, rulebook: Rulebook) -> str | None:
    scenario = rulebook.scenarios.get(dungeon.settings.scenario)
    return scenario.candidates if scenario else None


def _lacking(dungeon: Dungeon, earlier: Dungeon | None, kind: MarkerKind, rulebook: Rulebook) -> list[Marker]:
    """Any container or special spot may stand in for another, but a prize, a number and a flag may not."""

    def face(marker: Marker, among: Dungeon) -> object:
        return marker.number, marker.name == "prize", kind == "objective" and quest_of(among, rulebook)

    owned = (
        Counter(face(m, earlier) for level in earlier.levels for m in level.markers_of(kind)) if earlier else Counter()
    )
    lacking = []
    for marker in (marker for level in dungeon.levels for marker in level.markers_of(kind)):
        owned[face(marker, dungeon)] -= 1
        if owned[face(marker, dungeon)] < 0:
            lacking.append(marker)
    return sorted(lacking, key=lambda marker: (marker.number or 0, marker.name))


def _who_hinders(players: int) -> str:
    return "The hindrances are yours to use." if players == 1 else "Players take the hindrances with their symbol."


def map_tokens(dungeon: Dungeon, rulebook: Rulebook, theme: Theme, earlier: Dungeon | None = None) -> Group:
    """Without those that the kit of an `earlier` dungeon has."""
    players, quest = dungeon.settings.players, quest_of(dungeon, rulebook)
    equipped = earlier.settings.players if earlier else 0
    names = {"objective": "Lair?" if quest == "lair" else "Flag?", "special": "Special spot"}

    def token(marker: Marker) -> Picture:
        face = token_face(marker, theme, lair=quest == "lair")
        return counter(face, (marker.name or names.get(marker.kind, marker.kind)).capitalize(), theme)

    tokens = {kind: list(map(token, _lacking(dungeon, earlier, kind, rulebook))) for kind in TOKEN_KINDS}
    places = [*tokens["entrance"], *tokens["portal"], *tokens["special"], *tokens["objective"]]
    # A red number card at a special spot adds an encounter.
    spares = 0 if earlier else players + len(tokens["special"]) // 2
    spare = counter(token_face(_SKULL, theme), "Spare", theme)
    hindrances = [
        counter(_hindrance_face(party, theme), "Hindrance", theme)
        for party in theme.parties[equipped:players]
        for _ in range(_HINDRANCES)
    ]
    pieces = [
        *places,
        *(
            [counter(_flag_face(theme), "The flag", theme)]
            if quest == "flag" and not (earlier and quest_of(earlier, rulebook) == quest)
            else []
        ),
        *tokens["chest"],
        *tokens["encounter"],
        *hindrances,
    ]
    hint = f"Set them out as the token map shows. {_who_hinders(players)} Keep the spares at hand."
    return Group("Tokens", hint, pieces + [spare] * spares, spare)


@cache
def _marker(thing: str, colour: str, name: str, effect: str, theme: Theme) -> Picture:
    marker = Picture(MARKER, MARKER)
    if effect:
        marker.label(MARKER / 2, 7, name, SMALL, theme.page.ink)
        marker.place(icon(thing, colour), MARKER / 2, MARKER / 2, scale=20)
        marker.label(MARKER / 2, MARKER - 7, effect, SMALL, theme.page.ink, "regular")
    else:
        marker.place(icon(thing, colour), MARKER / 2, 18.5, scale=24)
        marker.label(MARKER / 2, MARKER - 7.5, name, SMALL, theme.page.ink)
    return marker


def _countdown(theme: Theme) -> Picture:
    marker, colours = Picture(MARKER, MARKER), theme.page
    marker.label(MARKER / 2, 7, "Mostly dead", SMALL, colours.ink)
    marker.place(icon("mostly-dead", colours.ink), MARKER / 2, 20.5, scale=16)
    for turn in range(_LAST_TURN):
        marker.draw(Path().rect(2.5 + 8 * turn, 32, 8, 10), stroke=colours.faint, width=0.5)
        marker.label(6.5 + 8 * turn, 37, str(turn + 1), SMALL, colours.faint, "regular")
    return marker


def wound_marker(theme: Theme) -> Picture:
    return _marker("wound", theme.tokens["objective"], "Wound", "", theme)


def play_markers(players: int, spots: int, theme: Theme) -> Group:
    """`spots` counts the special spots."""
    magic, iron = theme.tokens["portal"], theme.art.iron
    countdowns = [_countdown(theme)] * (players + 1)
    each = (
        _marker("mdi:lock", iron, "Disarmed", "still locked", theme),
        _marker("shield", magic, "Shield", "+1, then +2", theme),
        _marker("quickening", magic, "Quickening", "×2, +1 dv", theme),
        _marker("loot", iron, "Dropped loot", "", theme),
        _marker("goodie", iron, "Lost goodie", "", theme),
    )
    used = [_marker(party.symbol, party.colour, "Spot used", "", theme) for party in theme.parties[:players]]
    pieces = countdowns + [marker for marker in each for _ in range(players // 2 + 1)] + used * spots
    hint = f"Tick a box on each turn after a hero falls: past {_LAST_TURN}, none can revive them."
    return Group("Markers", hint, pieces, wound_marker(theme), about=countdowns)


def loose_tokens(players: int, *, flag: bool, theme: Theme) -> Group:
    """Those that have no place on the map: hindrances, spare encounters and the flag."""
    faces = [(_flag_face(theme), "The flag")] if flag else []
    faces += [(_hindrance_face(party, theme), "Hindrance") for party in theme.parties[:players]] * _HINDRANCES
    spare = counter(token_face(_SKULL, theme), "Spare", theme, _SMALL_TOKEN)
    pieces = [*(counter(face, name, theme, _SMALL_TOKEN) for face, name in faces), spare]
    return Group("Tokens", _who_hinders(players), pieces, spare)
