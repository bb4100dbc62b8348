"""The loose pieces: tiles, markers, explorers and the turn track."""

import math

from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import draw_line, sheet_page, usable_box
from delvekit.printables.theme import Theme, blend
from delvekit.printables.tokens import piece_pages
from delvekit.printables.tokens.counters import MARKER
from delvekit.printables.tokens.layout import SMALL, Group
from delvekit.printables.tokens.standees import FOLD_FIRST, HERO, Look, standee
from delvekit.systems.double_decker.floor import TILE
from delvekit.systems.double_decker.pages.boards import Edition, sheet_grid
from delvekit.systems.double_decker.pages.faces import tile_face
from delvekit.systems.double_decker.rules.board import EXTRA_TURNS, Board
from delvekit.systems.double_decker.rules.tiles import pile, set_aside, sets_for

_TRACK_COLUMNS = 10
_FIGURES = ("fighter", "thief", "archer", "mage")


def tile_pages(board: Board, options: PrintOptions, edition: Edition) -> list[Picture]:
    """The pile, and last of all the tiles that are kept beside the board."""
    (across, down), side = sheet_grid(options, edition.side), edition.side
    tiles = set_aside(board) if edition.add_on else pile(board) + set_aside(board)
    sheets, pages = [tiles[start : start + across * down] for start in range(0, len(tiles), across * down)], []
    for number, sheet in enumerate(sheets, 1):
        content, cuts = Picture(), Path()
        for index, tile in enumerate(sheet):
            x, y = index % across * side, index // across * side
            content.place(tile_face(tile, options.theme), x + side / 2, y + side / 2, scale=side / TILE)
            cuts.rect(x, y, side, side)
        content.draw(cuts, stroke=options.theme.page.paper, width=2.6)  # sets the cuts off from the hatching
        draw_line(content, cuts, "cut", options.theme)
        title = "Double-decker: tiles"
        pages.append(sheet_page(content, options, title, number, len(sheets), lines=("cut",), note="Best on card"))
    return pages


def marker_face(thing: str, name: str, colour: str, theme: Theme) -> Picture:
    marker = Picture(MARKER, MARKER)
    marker.draw(Path().rect(2.5, 2.5, MARKER - 5, MARKER - 5, 4), fill=blend(theme.page.paper, colour, 0.14))
    marker.place(icon(thing, colour), MARKER / 2, 18.5 if name else MARKER / 2, scale=23)
    marker.label(MARKER / 2, MARKER - 8.5, name, SMALL, theme.page.ink)
    return marker


def _turn_track(board: Board, width: float, theme: Theme) -> Picture:
    """The sun sinks turn by turn. The variant's extra turns are the dusk at the end."""
    page, side = theme.page, width / _TRACK_COLUMNS
    track = Picture(width, math.ceil(board.turns / _TRACK_COLUMNS) * side)
    usual = board.turns - EXTRA_TURNS
    for turn in range(1, board.turns + 1):
        x, y = (turn - 1) % _TRACK_COLUMNS * side, (turn - 1) // _TRACK_COLUMNS * side
        day = blend(page.paper, blend(theme.art.flame, theme.art.lava, turn / usual), 0.1 + 0.45 * turn / usual)
        fill, ink = (day, page.ink) if turn <= usual else (page.accent, page.paper)
        track.draw(Path().rect(x + 2, y + 2, side - 4, side - 4, 5), fill=fill, stroke=page.ink, width=0.6)
        track.label(x + side / 2, y + side * 0.42, str(turn), side * 0.4, ink)
        note = (
            "last turn"
            if turn == board.turns
            else f"extra {turn - usual}"
            if turn > usual
            else ("dawn" if turn == 1 else "")
        )
        track.label(x + side / 2, y + side * 0.77, note, 7.5, ink)
    return track


def token_pages(board: Board, options: PrintOptions, edition: Edition) -> list[Picture]:
    theme, sets = options.theme, sets_for(board)
    width = min(usable_box(options.paper).width * INCH / options.square, 7.5 * INCH)
    stairs = marker_face("stairs", "Stairs", theme.tokens["entrance"], theme)
    rotation = marker_face("rotating-room", "Untriggered", theme.tokens["special"], theme)
    trapdoor = marker_face("trapdoor", "Trapdoor", theme.tokens["objective"], theme)
    shadow = marker_face("rpg:hood", "Doomshadow", theme.tokens["portal"], theme)
    sun = marker_face("mdi:weather-sunny", "Turn", theme.page.accent, theme)
    explorers = [
        standee(HERO, Look(f"Explorer {number}", figure, party.colour, party.symbol, party.name), theme)
        for number, (figure, party) in enumerate(zip(_FIGURES, theme.parties, strict=False), 1)
    ]
    extra = f"{board.turns - EXTRA_TURNS} turns, and Double-decker’s {EXTRA_TURNS} extra. Cut it out whole."
    dusk = [marker_face("mdi:weather-sunset", f"Extra {n + 1}", theme.page.accent, theme) for n in range(EXTRA_TURNS)]
    groups = [
        Group("Extra turns", "Lay them at the end of your own turn track.", dusk)
        if edition.add_on
        else Group("Turn track", extra, [_turn_track(board, width, theme)]),
        Group("Stairs markers", "For a tile with stairs that can be seen.", [stairs] * 12 * sets, stairs),
        Group("Rotation markers", "For a Rotating Room that has yet to turn.", [rotation] * 3 * sets, rotation),
        Group("Reminders", "", [sun, sun, *[trapdoor] * 6, *[shadow] * 4], trapdoor),
        *([] if edition.add_on else [Group("Explorers", FOLD_FIRST, explorers)]),
    ]
    return piece_pages(groups, "Double-decker: markers", options)
