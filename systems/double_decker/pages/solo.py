"""solo.pdf: the dealt layout as numbered entries in a shuffled order, so that a glance gives nothing away."""

from delvekit.generator.randomness import stream
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph, stack, table
from delvekit.printables.guide.layout import Layout
from delvekit.printables.paper import PrintOptions
from delvekit.systems.double_decker.floor import Tiles
from delvekit.systems.double_decker.pages.dealt import column_width, facing_arrow, in_columns, told
from delvekit.systems.double_decker.pages.notes import Notes, keyed_places, notes_of
from delvekit.systems.double_decker.rules.board import LEVEL_NAMES, LOWER, UPPER, Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import Tile

_STEPS = (
    "**Entering a space:** find its number below, and read that entry alone. Lay the tile that it names, with its "
    "arrow as shown, whichever way you came in. North is at the top. Then draw a card as usual, unless the entry "
    "gives a Trapdoor card in its place. Nobody passes a side that is **bricked up**.",
    "**Searching:** first look for the entry’s **S** number on the last page. If it is not there, draw a Search card.",
)
_FEATURES = (
    "**A feature** has a card and a counter in **features.pdf**. That card is its only rule, even if it shares its "
    "name with a tile or a Room card, as Trapdoor, Stairs, Pit and Portcullis do."
)
_ROW = 24.0  # of the index, at most


def solo_pages(dungeon: Dungeon, board: Board, tiles: Tiles, options: PrintOptions) -> list[Picture]:
    layout, notes = Layout(options), notes_of(dungeon, board, tiles)
    places, rng = keyed_places(board, UPPER) + keyed_places(board, LOWER), stream(dungeon.settings.seed, "solo")
    entries, searches = ({at: n for n, at in enumerate(rng.sample(places, len(places)), 1)} for _ in range(2))
    rows = [_entry(layout, number, tiles[place], notes[place], searches[place]) for place, number in entries.items()]
    style, width = TextStyle(8.5, layout.colours.ink), column_width(layout)
    secrets = [
        table(
            [],
            [[Marked(f"**S{number}**"), ". ".join(found)]],
            [30, width - 30],
            style,
            stripe=layout.colours.paper,
            padding=(2, 1.2),
        )
        for place, number in searches.items()
        if (found := notes[place].searching)
    ] or [paragraph("This dungeon has none.", width, style)]
    bodies = [
        _index(layout, board, entries, [*_STEPS, *([_FEATURES] if dungeon.settings.features else [])]),
        *in_columns(layout, layout.title("Entries", "They are shuffled, and none says where it lies."), rows),
        *in_columns(layout, layout.title("Secrets", "What a search finds. Any other S number has no secret."), secrets),
    ]
    return [layout.page(body, dungeon.name, number, len(bodies), "Solo") for number, body in enumerate(bodies, 1)]


def _entry(layout: Layout, number: int, tile: Tile, notes: Notes, search: int) -> Picture:
    width, colours = column_width(layout), layout.colours
    style = TextStyle(8.5, colours.ink)
    lay = beside([paragraph(f"tile {tile.number}", 26, style), facing_arrow(tile.facing, layout.theme)], centred=True)
    cells: list[str | Picture] = [
        Marked(f"**{number}**"),
        lay if tile.number else "",
        stack(told(tile, notes.entering, width - 88, layout.theme)),
        paragraph(f"S{search}", 20, TextStyle(7.5, colours.faint)),
    ]
    stripe = colours.tint if number % 2 else colours.paper
    return table([], [cells], [20, 40, width - 84, 24], style, stripe=stripe, padding=(2, 1.2))


def _index(layout: Layout, board: Board, entries: dict[BoardPlace, int], steps: list[str]) -> Picture:
    head = stack([layout.title("Solo play", "No host, and no map to spoil it."), layout.points(steps)], 6)
    across = layout.width / (board.width + 1)
    down = min(_ROW, (layout.height - head.height - 70) / (2 * board.height))
    grids = []
    for level in (UPPER, LOWER):
        grid, lines, chamber = Picture(layout.width, (len(board.rows(level)) + 1) * down), Path(), board.chamber(level)
        for place in board.places(level):
            x, y = (place.column + 1) * across, (place.row - level + 1) * down
            if place in chamber or place in board.corners:
                grid.draw(Path().rect(x, y, across, down), fill=layout.colours.tint)
            lines.rect(x, y, across, down)
            number = entries[chamber[0] if place in chamber else place]
            grid.label(x + across / 2, y + down / 2, str(number), 9, layout.colours.ink, "regular")
            if place.row == level:
                grid.label(x + across / 2, down / 2, place.label[0], 10, layout.colours.accent)
            if place.column == level:
                grid.label(x - 10, y + down / 2, str(place.row + 1), 10, layout.colours.accent)
        grid.draw(lines, stroke=layout.colours.rule, width=0.6)
        grids.append(layout.section(LEVEL_NAMES[level], grid))
    return stack([head, *grids], 10)
