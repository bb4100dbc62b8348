"""The set for dealing by hand: a flat piece for each card, doors, every deck, every standee, and a handbook."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from delvekit.generator.plan import Plan, Room
from delvekit.layouts.model import Dungeon, Level, Link, Marker, Settings, SpaceKind, Table, Terrain
from delvekit.layouts.pieces import DOORWAY
from delvekit.printables import tiles
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.printables.game_master.pieces import found_tokens
from delvekit.printables.guide.fairness import ICONS
from delvekit.printables.guide.layout import Layout
from delvekit.printables.icons import icon
from delvekit.printables.job import Documents, Prints
from delvekit.printables.paper import PrintOptions, mounted
from delvekit.printables.playing_cards import card_sheets
from delvekit.printables.tiles.nets import Net, piece_net
from delvekit.printables.tiles.pieces import DoorPiece, Piece
from delvekit.printables.tiles.plan import TilePlan, door_strips, packed_sheets
from delvekit.printables.tokens import piece_pages
from delvekit.printables.tokens.counters import counter
from delvekit.printables.work import work_on
from delvekit.settings.own_cards import OwnCard
from delvekit.settings.printing import Printing
from delvekit.systems.room_decks.floors import VOID, at_origin, start_section
from delvekit.systems.room_decks.generator.scenery import with_scenery
from delvekit.systems.room_decks.generator.wings import forms
from delvekit.systems.room_decks.pages.cards import ambience_deck, require_printable, whole_decks
from delvekit.systems.room_decks.pages.guide import CARD_STOCK, WHOLE_DECKS, dealing_sections
from delvekit.systems.room_decks.pages.party import party_pages
from delvekit.systems.room_decks.pages.pieces import hero_groups, monster_groups
from delvekit.systems.room_decks.rules.cards import Decks, decks
from delvekit.systems.room_decks.rules.dealing import SEATS, USUAL_HEROES

_TITLE = "Room Decks"
_PITCH = 12  # squares from one section to the next, where they are drawn
_DOORS = 28  # the largest deck has 23 sections, and the objective room may join four parties
_CHESTS, _TRAPS, _SECRET_DOORS = 6, 6, 2


def reusable_prints(own: tuple[OwnCard, ...], printing: Printing, options: PrintOptions) -> Prints:
    """`options` are for flat floors: a door may stand anywhere on a wall, so no wall can fold up."""
    require_printable(printing.backs, options)
    cards, theme = decks(own), options.theme
    plan = _tile_plan(cards, options)
    documents = {
        "tiles": tiles.tile_pages(plan, options),
        "decks": card_sheets(whole_decks(cards, theme), options, _TITLE, printing.backs),
        "tokens": _token_pages(cards, options),
        "characters": [
            *party_pages(_TITLE, 1, len(cards.heroes), options),
            *party_pages(f"{_TITLE}: rivals", max(SEATS), USUAL_HEROES, options),
        ],
        "ambience": card_sheets(ambience_deck(cards, theme), options, _TITLE, printing.backs),
    }
    cuts = tiles.cut_files(plan, options) if printing.cut_files else {}
    return Prints(
        {"handbook": _handbook(documents, printing, options), **documents},
        {f"cut-files/{name}": content for name, content in cuts.items()},
        [text for card in own for text in (card.name, card.line, card.rule)],
        two_sided=WHOLE_DECKS if printing.backs == "duplex" else (),
    )


def _sections(cards: Decks) -> Level:
    """Every section and every start, apart from one another. Each is named by its card's code."""
    sections = {card.code: card for card in cards.cards.values() if card.is_section}
    alone, rival = (start_section(2, competitive=competitive) for competitive in (False, True))
    starts = {"Start": alone.passage} | {f"J{n}": rival.passage for n in range(1, max(SEATS) + 1)}
    starts |= {f"S{n}": alone.stairs for n in range(1, max(SEATS) + 1)}
    names = [*sections, *starts]
    plan, voids = Plan(_PITCH * len(names), _PITCH, 1), []
    for x, name in zip(range(0, _PITCH * len(names), _PITCH), names, strict=True):
        form = forms(sections[name])[0] if name in sections else None
        if form and sections[name].is_room:
            plan.add_chamber(form.shape, {}, x, 0)
            voids += [(x + u, v) for u, v in sorted(form.footprint.void)]
        else:
            cells = form.footprint.cells if form else at_origin(starts[name])
            kind: SpaceKind = "entry" if starts.get(name) == alone.stairs else "corridor"
            plan.dig(Room(kind, set()), [(x + u, v) for u, v in sorted(cells)])
    level = plan.level()
    named = ((names[space.cells[0][0] // _PITCH], space) for space in level.spaces)
    spaces = tuple(
        replace(space, id=name, name=name, purpose=sections[name].purpose if name in sections else "")
        for name, space in named
    )
    bare = replace(level, spaces=spaces, terrain=(*level.terrain, Terrain(VOID, False, False, tuple(voids))))
    return with_scenery(bare, sections, Random(0))


def _tile_plan(cards: Decks, options: PrintOptions) -> TilePlan:
    plan = tiles.plan_tiles(Dungeon(_TITLE, Settings(system="room-decks"), Table(1, 1), (_sections(cards),)), options)
    door = DoorPiece("door", DOORWAY)
    nets: list[tuple[Piece | DoorPiece, Net]] = [
        *((piece, piece_net(piece, False)) for piece in plan.pieces),
        *door_strips(Counter({door: _DOORS}), options),
    ]
    return replace(plan, doors=(door,) * _DOORS, sheets=packed_sheets(nets, options))


def _token_pages(cards: Decks, options: PrintOptions) -> list[Picture]:
    theme, here = options.theme, ((0, 0),)
    markers = (
        Marker("objective", here),
        *(Marker("special", here, name=card.token) for card in cards.of("furniture")),
        *[Marker("chest", here, name="chest")] * _CHESTS,
        *[Marker("trap", here)] * _TRAPS,
    )
    level = Level((), (Link("secret", (((0, 0), (0, 1)),)),) * _SECRET_DOORS, markers=markers)
    swarms = [counter(icon(c.icon, theme.tokens["encounter"]), c.name, theme) for c in cards.of("room") if c.swarm]
    heroes, how = hero_groups(max(SEATS), len(cards.heroes), theme)
    monsters = monster_groups(cards.objectives.values(), [], theme)
    return piece_pages([heroes, how, *monsters, *found_tokens(level, theme, "objective", swarms)], _TITLE, options)


def _handbook(documents: Documents, printing: Printing, options: PrintOptions) -> list[Picture]:
    layout, words, stock = Layout(options), decks().procedures, CARD_STOCK[printing.backs]
    files = {
        "tiles": ("Thin card", "A floor for each card, the starts, and doors"),
        "decks": (stock, "Every deck but one"),
        "tokens": ("Thin card", "Heroes, all monsters, and tokens"),
        "characters": ("Plain paper", "Page 1 for one party, the rest for rivals"),
        "ambience": (stock, "**Optional.** The ambience deck"),
    }
    rows = []
    for name, pages in documents.items():
        sheets = len(mounted(pages, options)) // (2 if printing.backs == "duplex" and name in WHOLE_DECKS else 1)
        rows.append(
            [Marked(f"**{name}.pdf**"), str(sheets), str(work_on(pages).minutes or "–"), *map(Marked, files[name])]
        )
    pieces = [
        "Cut round each floor, and leave its dark wall on. Fold a row of **doors** or standees back along its middle, "
        "and glue it but for the feet. Cut it apart, and fold the feet out.",
        "Each piece bears the **code** at the foot of its card. Tape the parts of one, such as P6.1 and P6.2, together "
        "for good. **Start** is one party’s first passage, **J1** to **J4** are rivals’, and **S1** to **S4** "
        "are stairs.",
        "Lay a piece any way round, against the door that was opened. A door stands across any two squares of wall, "
        "and at the ends of a passage first. Ignore the compass points on the pieces.",
        f"{words.scenery} If it is in the way of a door, ignore it.",
        "**characters.pdf** says how heroes move and fight. To win, do what the objective card says, and leave by the "
        "stairs alive.",
    ]

    def opening(page: Layout) -> list[Picture]:
        head, widths = ["File", "Sheets", "Minutes", "Print on", "It holds"], [76, 42, 48, 132, page.width - 298]
        lead = "Print this set once, at **100% (actual size)**, and deal a new dungeon every night. You also need d12s."
        return [
            page.title(_TITLE, f"{lead} The minutes of work are estimates."),
            page.table(head, rows, widths, [1, 2]),
            page.section("The pieces: Delvekit’s own rules", page.points(pieces)),
            page.section("Rival parties", page.points(words.rivals)),
            page.section("Delvekit’s own rules for rivals", page.points(words.our_rivals)),
            page.text(f"{words.credit}. {ICONS}"),
        ]

    bodies = [
        *layout.squeezed(opening),
        *layout.squeezed(
            lambda page: dealing_sections(page, "One player is the game master (GM), and draws the cards.")
        ),
    ]
    return [layout.page(body, _TITLE, number, len(bodies), "Handbook") for number, body in enumerate(bodies, 1)]
