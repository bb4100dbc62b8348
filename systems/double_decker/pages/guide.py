"""guide.pdf: what to print, how to join the boards, how to play, and how even the starts are."""

from msgspec.structs import replace

from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack
from delvekit.printables.guide.fairness import again_section
from delvekit.printables.guide.layout import GUTTER, Layout
from delvekit.printables.job import Job, Listing, guide_listing
from delvekit.printables.maps import map_heading
from delvekit.printables.paper import MILLIMETRE
from delvekit.printables.theme import blend
from delvekit.systems.double_decker.floor import CELL_SIZE, TILE
from delvekit.systems.double_decker.pages.boards import Edition, board_parts, fixtures
from delvekit.systems.double_decker.pages.faces import plate, tile_face
from delvekit.systems.double_decker.pages.shafts import shafts
from delvekit.systems.double_decker.routes import round_trips
from delvekit.systems.double_decker.rules.board import EXTRA_TURNS, LEVEL_NAMES, LOWER, UPPER, Board
from delvekit.systems.double_decker.rules.cards import reference
from delvekit.systems.double_decker.rules.tiles import kinds, pile, set_aside

KEYS = ("layout", "solo")  # to the dealt dungeon. A game needs one at most
_FILES = {
    "guide": ("Each game", "Paper or screen", "Setting up and playing"),
    "boards": ("Once", "Plain paper", "The upper and lower boards, in parts"),
    "tiles": ("Once", "Thin card", "Room tiles, with Pit Above, Chasm Above and Collapsed"),
    "tokens": ("Once", "Thin card", "The turn track, markers and explorers"),
    "cards": ("Once", "Card or paper", "The rules for two levels, room by room"),
    "layout": ("With a host", "Plain paper", "**Optional.** A dealt dungeon. **Spoilers!**"),
    "solo": ("With no host", "Paper or screen", "**Optional.** The same, to look up as you go"),
    "features": ("Each game", "Thin card", "Dungeon Features: rules, counters and cards"),
}
_ADD_ON_FILES = {
    "boards": ("Once", "Plain paper", "The lower board, in parts"),
    "tiles": ("Once", "Thin card", "Pit Above, Chasm Above and Collapsed"),
    "tokens": ("Once", "Thin card", "Markers, and the extra turns"),
}
_BRICKED_UP = (
    "**A doorway that meets a wall**, or the edge of the board, is bricked up. Nobody passes it, and finding that out "
    "costs no turn. It counts as wall, so a Secret Door can open it, unless it leads off the board."
)


def guide_pages(job: Job, board: Board, edition: Edition, listings: dict[str, Listing]) -> list[Picture]:
    layout = Layout(job.options)

    def closing(page: Layout) -> list[Picture]:
        again = again_section(page, job.commands, reference().credit)
        return [again] if edition.add_on else [*_tiles(page, board), _fairness(page, job, board), again]

    if edition.add_on:
        bodies = layout.squeezed(lambda page: [*_playing(page, board, edition), *closing(page)])
    else:
        bodies = [*layout.squeezed(lambda page: _playing(page, board, edition)), *layout.snug(closing)]
    bodies.insert(0, _cover(layout, job, board, edition, {"guide": guide_listing(bodies, job.options), **listings}))
    return [layout.page(body, job.dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]


def _cover(layout: Layout, job: Job, board: Board, edition: Edition, listings: dict[str, Listing]) -> Picture:
    files = _FILES | _ADD_ON_FILES if edition.add_on else _FILES
    costs = {name: (each.sheets, each.work.minutes) for name, each in listings.items()}
    lines = {
        name: [Marked(f"**{name}.pdf**"), *(str(figure or "–") for figure in cost), *map(Marked, files[name])]
        for name, cost in costs.items()
    }
    needed = [name for name in costs if name not in KEYS]
    totals = (Marked(f"**{sum(column)}**") for column in zip(*(costs[name] for name in needed), strict=True))
    rows = [
        *(lines[name] for name in needed),
        [Marked("**In all**"), *totals, "", "", "Minutes of work, as an estimate"],
        *(lines[name] for name in KEYS if name in lines),
    ]
    printing = layout.section(
        "What to print",
        layout.table(
            ["File", "Sheets", "Minutes", "When", "Print on", "It holds"],
            rows,
            [70, 42, 48, 76, 78, layout.width - 314],
            [1, 2],
        ),
        layout.text(
            f"Print on **{layout.options.paper.name}**, **one-sided**, at **100% (actual size)**. Greyscale is fine. "
            f"A tile is **{edition.side / INCH:.3g} in** ({edition.side / MILLIMETRE:.0f} mm) square. "
            "You need scissors, tape and a bag."
        ),
    )
    needs = (
        "**This is a variant: you need DungeonQuest and its Catacombs expansion.** They supply the basic rules, the "
        "heroes, dice and equipment, the Room, Search, Trap and other cards, the monsters, the dragon, the treasure, "
        "the rings and amulets, and Doomshadow. "
    )
    if edition.add_on:
        needs += (
            f"Your own board is the upper level: this lower one suits a board of **{board.width} × {board.height}** "
            "spaces. Check that, and the size of a tile, before you print. **--board** and **--tile-size** change them."
        )
    else:
        needs += "This kit replaces the board, the room tiles and the turn track."
    joining = layout.text(
        "Each numbered part is one sheet of **boards.pdf**. Trim a sheet along its thin **solid** lines, lay it on its "
        "neighbours’ **dotted** lines so that the spaces run in order, and tape it. The tinted ring is the **belt**: "
        "nothing lies under it. Any other space, such as C4, is straight above the one of its name, C4b."
        + (
            " On your own board, count columns from A at the left, and rows from 1 at the top."
            if edition.add_on
            else ""
        )
    )
    top = [
        map_heading(job.dungeon, layout.theme, layout.width, square=edition.side / (TILE * CELL_SIZE)),
        layout.panel(layout.text(needs, layout.width - 16)),
        printing,
    ]
    room = layout.height - stack([*top, joining], 14).height - 42
    return stack([*top, layout.section("Join the boards", joining, _boards(layout, board, edition, room))], 14)


def _boards(layout: Layout, board: Board, edition: Edition, room: float) -> Picture:
    """Both boards side by side, with the sheets that make them."""
    theme, colours, parts = layout.theme, layout.colours, board_parts(board, layout.options, edition)
    side = min((layout.width - GUTTER) / (2 * board.width - 2), (room - 18) / board.height)
    picture, left = Picture(layout.width, board.height * side + 18), 0.0
    for level in (UPPER, LOWER):
        plan, grid, seams = Picture(), Path(), Path()
        for place in board.places(level):
            square = (place.column * side, place.row * side, side, side)
            tint = theme.art.earth if board.in_belt(place) else theme.art.water if level == LOWER else colours.paper
            plan.draw(Path().rect(*square), fill=blend(colours.paper, tint, 0.5))
            grid.rect(*square)
        plan.draw(grid, stroke=colours.rule, width=0.4)
        plan.place(fixtures(board, level, theme, lettered=False, numbered=side > 23), scale=side / TILE)
        for number, part in enumerate(parts, 1):
            if part.level == level:
                x, y, across, down = (
                    n * side for n in (part.columns[0], part.rows[0], len(part.columns), len(part.rows))
                )
                seams.rect(x, y, across, down)
                plate(plan, x + across / 2, y + down / 2, f" {number} ", min(14, side), theme)
        plan.draw(seams, stroke=colours.ink, width=1.1)
        plan.label(board.width * side / 2, board.height * side + 11, LEVEL_NAMES[level], 10, colours.accent, "title")
        left = left or (layout.width - (2 * board.width - 2) * side - GUTTER) / 2
        picture.place(plan, left + level * ((board.width - 1) * side + GUTTER))
    return picture


def _playing(layout: Layout, board: Board, edition: Edition) -> list[Picture]:
    setup = [
        "Lay the two boards side by side, the same way up. Each player takes a hero and a corner of the upper level.",
        "Put **Pit Above**, **Chasm Above** and **Collapsed** beside the boards. Mix all the other tiles in a bag.",
        "Shuffle the **Passage Down** Room cards into their deck. Leave out whatever else sends you to the Catacombs.",
        "In the Search deck, mark one **Empty** card as a Secret Door, and **Passage Down** as the Secret Staircase.",
        f"Put the sun on turn 1. The game lasts **{board.turns} turns**, the variant’s {EXTRA_TURNS} extra among them.",
    ]
    if edition.add_on:
        setup[1] += " Include Catacombs’ **Stairs Down** and **Narrow Bridge** tiles."
        setup[-1] = f"Lay the {EXTRA_TURNS} **Extra** markers at the end of your turn track, and play on through them."
    else:
        setup[1] = setup[1].removesuffix(".") + ", or, for a hosted or solo game, sort them by number."
    changes = [
        "Play DungeonQuest as usual. Lay each new tile with its **arrow** at the side that you came in by, pointing "
        "away from you.",
        "The **Treasure Chamber** is on both levels. The hoard is below; the balcony yields just one counter a draw.",
        "Stairs, pits, chasms, bridges, trapdoors and collapses join the levels. The **Moving** cards say how you go, "
        "and the **Rooms** cards what happens where you arrive. The **Magic** cards change the items and Doomshadow.",
        "No stairs or bridge can lie in the **belt**, and no bridge on the lower level. Draw again.",
    ]
    ways = [
        (
            "Draw as you go",
            "The variant as written, and a new dungeon each time. You need neither layout.pdf nor solo.pdf.",
        ),
        (
            "Hosted",
            "The host keeps layout.pdf and sorts the tiles by number. As an explorer enters a space, the host lays the "
            "tile that the key names. Only this dealt dungeon is known to be even for all four corners.",
        ),
        (
            "Solo",
            "Sort the tiles by number, and look up each space in solo.pdf as you enter it. That serves a group with no "
            "host too. Or cut no tiles, and play face up on layout.pdf’s maps with a small pawn.",
        ),
    ]
    dealt = (
        "A dealt dungeon has settled every Passage Down, Trapdoor and lower Cave-In, so redraw those cards. The key’s "
        "secret doors and staircases come on top of the Search cards’ own: any search of their tile finds them."
    )
    numbers = (
        f"**The numbers are ours** for the board of {board.width} × {board.height}, the mix of tiles, their exits, and "
        f"the {board.turns - EXTRA_TURNS} ordinary turns. The variant gives only its changes to the base game. If you "
        f"prefer your own game’s track, add {EXTRA_TURNS} turns to that."
    )
    ours = [
        *([] if edition.add_on else [numbers]),
        _BRICKED_UP,
        *(["If the bag runs out, take back the tiles that are furthest from any explorer."] if edition.add_on else []),
        "A fall that names its own damage, such as d6, does not add the d3 for landing in a room.",
        "Lowering yourself from Pit to Pit takes one check. Into a Pit from any other tile, it takes two.",
        "A lower Cave-In card collapses the space above it, even if that is unexplored.",
        "The Amulet and the Ring of Teleportation are two items. Only the Ring obeys you.",
    ]
    rows = [[Marked(f"**{name}**"), text] for name, text in ways]
    three_ways = layout.section(
        "Three ways to play", layout.table([], rows, [90, layout.width - 90]), layout.text(dealt)
    )
    return [
        layout.title(
            "Play", "Reach the dragon’s hoard, and be back in a corner with the most gold when time runs out."
        ),
        layout.section("Setting up", layout.points(setup, numbered=True)),
        layout.section("What changes", layout.points(changes), shafts(layout)),
        *([] if edition.add_on else [three_ways]),
        layout.section("Our numbers and rulings", layout.points(ours)),
    ]


def _tiles(layout: Layout, board: Board) -> list[Picture]:
    every, width, entries = pile(board) + set_aside(board), (layout.width - 16) / 3, []
    for key, kind in kinds().items():
        if some := [tile for tile in every if tile.kind == key]:
            face, numbers = Picture(60, 60), sorted({tile.number or 0 for tile in some})
            face.place(tile_face(some[0], layout.theme, lettered=False), 30, 30, scale=60 / TILE)
            which = f"numbers {numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else f"number {numbers[0]}"
            words = [
                paragraph(kind.name, width - 66, replace(layout.body, font="bold")),
                paragraph(kind.about, width - 66, replace(layout.body, size=9)),
                paragraph(f"{len(some)} tiles, {which}", width - 66, layout.small),
            ]
            entries.append(beside([face, stack(words)], 6, centred=True))
    grid = stack([beside(entries[start : start + 3], 8) for start in range(0, len(entries), 3)], 9)
    return [layout.title("The tiles", "Cut each sheet into strips, and then the strips into squares."), grid]


def _fairness(layout: Layout, job: Job, board: Board) -> Picture:
    readings, fair = job.fairness.readings, job.fairness.fair
    rows = [[r.label, *(f"{n:g}" for n in r.values), Marked(f"**{r.gap:g}**"), f"{r.limit:g}"] for r in readings]
    slowest = max(round_trips(readings))
    lead = (
        f"**Yes.** The slowest start needs {slowest:g} of the {board.turns} turns to reach the hoard and get home."
        if fair
        else f"**Not quite.** {job.fairness.faults[0]}"
    )
    method = (
        "Each figure is the best way for someone who knows the layout, with no secret, fall, pit, chasm, bridge or "
        "Rotating Room. A move counts 1, a corridor 0, a room that hinders you 2, darkness 3, and a door half "
        "a turn more."
    )
    figures = layout.table(["From start", *"1234", "Gap", "Limit"], rows, [layout.width - 270, *[45] * 6], range(1, 7))
    return layout.section(
        "Is the dealt dungeon fair?", layout.text(lead), figures, paragraph(method, layout.width, layout.small)
    )
