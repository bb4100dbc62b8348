"""Flat square counters: the tokens that the map shows, and the markers that play calls for."""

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
_HINDRANCES = 2
_LAST_TURN = 5
_SKULL = Marker("encounter", ((0, 0),))


def counter(face: Picture, name: str, theme: Theme) -> Picture:
    piece = Picture(TOKEN, TOKEN)
    piece.place(face, TOKEN / 2, 29, scale=47)
    while text_width(name, "bold", 7) > TOKEN - 6:
        name = name[:-2] + "…"
    piece.label(TOKEN / 2, 59, name, 7, theme.page.ink)
    return piece


def _hindrance(party: PartyStyle, theme: Theme) -> Picture:
    """It counts as an encounter once placed, so it keeps the skull."""
    face = Picture()
    face.draw(Path().circle(0, 0, 0.47), fill=party.colour)
    face.place(icon("encounter", theme.page.paper), scale=0.6)
    face.draw(Path().circle(0.39, 0.3, 0.2), fill=theme.page.paper, stroke=party.colour, width=0.03)
    face.place(icon(party.symbol, party.colour), 0.39, 0.3, scale=0.25)
    return counter(face, "Hindrance", theme)


def _flag(theme: Theme) -> Picture:
    face, colour = Picture(), theme.tokens["objective"]
    rays = (polar(0.4 if step % 2 else 0.5, step * 11.25) for step in range(32))
    face.draw(Path().polygon(rays), fill=theme.tokens["chest"], stroke=colour, width=0.025)
    face.place(icon("flag", colour), 0.02, scale=0.52)
    return counter(face, "The flag", theme)


def map_tokens(dungeon: Dungeon, rulebook: Rulebook, theme: Theme) -> Group:
    players = dungeon.settings.players
    scenario = rulebook.scenarios.get(dungeon.settings.scenario)
    quest = scenario.candidates if scenario else None
    names = {"objective": "Lair?" if quest == "lair" else "Flag?", "special": "Special spot"}

    def token(marker: Marker) -> Picture:
        face = token_face(marker, theme, lair=quest == "lair")
        return counter(face, (marker.name or names.get(marker.kind, marker.kind)).capitalize(), theme)

    tokens: dict[MarkerKind, list[Picture]] = {}
    for kind in TOKEN_KINDS:
        markers = [marker for level in dungeon.levels for marker in level.markers_of(kind)]
        tokens[kind] = [token(marker) for marker in sorted(markers, key=lambda m: (m.number or 0, m.name))]
    places = [*tokens["entrance"], *tokens["portal"], *tokens["special"], *tokens["objective"]]
    # A red number card at a special spot adds an encounter.
    spares = players + len(tokens["special"]) // 2
    spare = counter(token_face(_SKULL, theme), "Spare", theme)
    hindrances = [_hindrance(party, theme) for party in theme.parties[:players] for _ in range(_HINDRANCES)]
    pieces = [
        *places,
        *([_flag(theme)] if quest == "flag" else []),
        *tokens["chest"],
        *tokens["encounter"],
        *hindrances,
    ]
    hint = (
        "Set them out as the token map shows. Players take the hindrances with their symbol. Keep the spares at hand."
    )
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


def _countdown(turn: int, theme: Theme) -> Picture:
    marker, colours = Picture(MARKER, MARKER), theme.page
    marker.label(MARKER / 2, 7, "Mostly dead", SMALL, colours.ink)
    marker.place(icon("mostly-dead", colours.ink), 15, MARKER / 2, scale=18)
    marker.label(29.5, MARKER / 2, str(turn), 22, colours.accent)
    marker.label(MARKER / 2, MARKER - 7, f"fails {turn} in 6", SMALL, colours.ink, "regular")
    return marker


def wound_marker(theme: Theme) -> Picture:
    return _marker("wound", theme.tokens["objective"], "Wound", "", theme)


def play_markers(players: int, theme: Theme) -> Group:
    magic, iron = theme.tokens["portal"], theme.art.iron
    wound = wound_marker(theme)
    each = (
        _marker("shield", magic, "Shield", "new: +1 dv", theme),
        _marker("shield", magic, "Shield", "held: +2 dv", theme),
        _marker("quickening", magic, "Quickening", "×2, +1 dv", theme),
        _marker("loot", iron, "Dropped loot", "", theme),
        _marker("goodie", iron, "Lost goodie", "", theme),
    )
    countdowns = [_countdown(turn, theme) for _ in range(players) for turn in range(1, _LAST_TURN + 1)]
    pieces = countdowns + [marker for marker in each for _ in range(players)] + [wound] * (4 * players)
    hint = f"Start at 1 on the turn after a hero falls, and count up. After {_LAST_TURN}, nobody can revive them."
    return Group("Markers", hint, pieces, wound, about=countdowns)
