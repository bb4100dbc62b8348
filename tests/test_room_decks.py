"""Room Decks: the rules of the deck and the doors, judged from the saved file, and the kit read back."""

import re
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import networkx as nx
import pypdfium2
import pytest
from card_reading import crowding, squeezed
from click.testing import CliRunner
from saved import faults_of, kit_of, made, pages_of, record_of, room_graph, space_at, tags, text_of

import delvekit
from delvekit import DelvekitError, Settings, Table
from delvekit.cli import main
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import PrintOptions
from delvekit.systems.room_decks.pages.pieces import monster_groups
from delvekit.systems.room_decks.rules.cards import decks
from delvekit.systems.room_decks.rules.dealing import compose, deck_counts, play
from delvekit.web.server import create_app
from delvekit.web.workers import Workers

CARDS = decks().cards
ALONE = [{"seed": seed, "deck_mode": mode, "players": 1 + seed % 6} for mode in "12" for seed in range(9)]
RIVALS = [{"seed": seed, "players": n, "competitive": True} for n, seed in ((2, 1), (2, 2), (3, 1), (3, 2), (4, 3))]
OWN = {"seed": 1, "deck_mode": "2", "card_file": str(Path(__file__).parents[1] / "docs/examples/cards.toml")}


def dealt(**settings):
    return made("room-decks", **settings)


def every(settings):
    return pytest.mark.parametrize("settings", settings, ids=lambda each: "-".join(map(str, each.values())))


def doors_of(level, space):
    """Each link of a space: its kind, the step through it, and the space beyond."""
    at = space_at(level)
    ends = ((link["kind"], *pair) for link in level["links"] for pair in (link["edges"][0], link["edges"][0][::-1]))
    return [(kind, (b[0] - a[0], b[1] - a[1]), at[tuple(b)]) for kind, a, b in ends if at[tuple(a)] is space]


def section_card(space):
    return next((CARDS[code] for code in tags(space, "card") if code[0] in "GRP"), None)


def test_the_deck_is_counted_as_in_the_examples_of_the_text():
    assert [deck_counts(size, "2") for size in (12, 15, 10)] == [(8, 4), (10, 5), (6, 3)]
    assert [deck_counts(size, "1") for size in (12, 15)] == [(12, 6), (15, 7)]


@every(ALONE + RIVALS)
def test_the_deck_is_composed_and_played_by_the_rules(settings):
    record = record_of(dealt(**settings))
    size, played = decks().objectives[tags(record, "objective")[0]].size, tags(record, "played")
    deck = played + tags(record, "unplayed")
    piles = Counter(code[0] for code in deck)
    due = (2 * size // 3, size // 3) if settings.get("deck_mode") == "2" else (size, size // 2)
    assert (piles["G"], piles["R"] + piles["F"] + piles["C"], piles["P"]) == (1, *due)
    assert len(set(deck)) == len(deck)
    assert [code[0] for code in played].index("G") >= len(deck) / 2
    holders = {code: space["id"] for space in record["levels"][0]["spaces"] for code in tags(space, "card")}
    for turn, code in enumerate(played):
        if code[0] in "FC":
            assert holders[code] == holders[next(later for later in played[turn:] if later[0] in "GR")]
    assert max(Counter((code[0], space) for code, space in holders.items()).values()) == 1


@every(ALONE + RIVALS)
def test_doors_follow_the_cards_and_every_section_is_reached(settings):
    record = record_of(dealt(**settings))
    level, order = record["levels"][0], [code for code in tags(record, "played") if code[0] in "GRP"]
    assert nx.is_connected(room_graph(level, secrets=False))
    for space in level["spaces"]:
        doors = doors_of(level, space)
        if card := section_card(space):
            assert len({step for _, step, _ in doors}) == len(doors), "a wall has two doors"
            own = [beyond for kind, _, beyond in doors if kind == "door" and beyond["id"] not in tags(space, "from")]
            assert len(own) <= (0 if card.code == order[-1] else max(card.doors, 1))
        for kind, _, beyond in doors:
            assert kind != "secret" or space["kind"] == beyond["kind"] == "chamber"


def test_rooms_have_their_cards_doors_while_the_deck_is_young():
    for settings in ALONE[:9]:
        record = record_of(dealt(**settings))
        level, order = record["levels"][0], [code for code in tags(record, "played") if code[0] in "GRP"]
        for space in level["spaces"]:
            if (card := section_card(space)) and card.code in order[:2] and len(order) >= 12:
                doors = [beyond for kind, _, beyond in doors_of(level, space) if kind == "door"]
                assert len(doors) - len(tags(space, "from")) == card.doors


@every(ALONE[::4] + RIVALS)
def test_each_party_has_the_fixed_start_on_a_side_of_its_own(settings):
    record = record_of(dealt(**settings))
    level, (width, height), rivals = record["levels"][0], record["table"].values(), "competitive" in settings
    passages = [space for space in level["spaces"] if tags(space, "start")]
    assert len(passages) == (settings["players"] if rivals else 1)
    for passage in passages:
        steps = Counter(step for kind, step, _ in doors_of(level, passage) if kind == "door")
        assert list(steps.values()) == ([1, 1] if rivals else [2, 2])
        assert len(passage["cells"]) == 18
    for number, marker in enumerate(m for m in level["markers"] if m["kind"] == "entrance"):
        xs, ys = zip(*marker["cells"], strict=True)
        south, north, west, east = gaps = height - 1 - max(ys), min(ys), min(xs), width - 1 - max(xs)
        assert ((south, north) if len(passages) < 3 else (south, west, north, east))[number] == min(gaps)


def test_the_objective_room_is_no_likelier_in_one_place_of_the_second_half_than_another():
    rng, objective = Random(1), decks().objectives["O2"]
    orders = (play(compose(objective, "1", rng), rng) for _ in range(600))
    places = Counter([card.kind for card in order].index("objective room") for order in orders)
    assert min(places) == 10
    assert all(45 < places[place] < 105 for place in range(10, 16))


def edited(change):
    record = record_of(dealt(seed=1, deck_mode="1", players=2))
    change(record, record["levels"][0])
    return faults_of(record)


def goal_first(record, _):
    """With the cards that waited for it, so that every room keeps its own."""
    order = tags(record, "played")
    end = 1 + [CARDS[code].kind for code in order].index("objective room")
    start = max(turn for turn in range(1, end) if CARDS[order[turn - 1]].is_room)
    moved = {f"played:{code}" for code in order[start:end]}
    record["tags"].sort(key=lambda tag: tag not in moved)


def door_bricked_up(_, level):
    level["links"].remove(next(link for link in level["links"] if link["kind"] == "door"))


def monster_removed(_, level):
    level["markers"].remove(next(marker for marker in level["markers"] if marker.get("number") == 2))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (goal_first, "objective room is card .* in the first half"),
        (door_bricked_up, "cannot be reached|fixed section|door"),
        (monster_removed, "hit dice"),
        (lambda record, _: record["settings"].update(deck_mode="2"), "In Mode 2"),
        (lambda record, _: record["settings"].update(competitive=True), "one start for each party"),
    ],
)
def test_check_finds_a_broken_rule(change, words):
    assert not edited(lambda *_: None)
    assert re.search(words, edited(change))


def test_check_wants_doors_on_unexplored_sides_first():
    from delvekit.systems.room_decks.checks.doors import _priority_faults
    from delvekit.systems.room_decks.deal import read_deal
    from delvekit.systems.room_decks.floors import beyond

    faults = []
    for deal in (read_deal(dealt(**settings)) for settings in ALONE[:6]):
        for section in deal.sections:
            side = deal.doors(section.space)[0].side
            faults += _priority_faults(deal, section, [side], set(beyond(section.box, side)))
    assert any("towards explored ground" in fault.words[0] for fault in faults)


@pytest.mark.parametrize(
    ("settings", "table", "words"),
    [
        ({"competitive": True, "players": 5}, None, "players=4"),
        ({"objective": "stolen bel"}, None, "objective='The Stolen Bell'"),
        ({"competitive": True, "deck_mode": "2", "objective": "O1"}, None, "deck_mode='1'"),
        ({"deck_order": "R1,Gardroom"}, None, "Did you mean Guardroom"),
        ({"deck_order": "R1,G1"}, None, "first half"),
        ({"deck_order": "F1,P1,F2"}, None, "2 furniture cards"),
        ({"deck_order": "P1,P2,P3,P4", "objective": "O1"}, None, "4 passages, .* has 3"),
        ({"deck_order": "R1", "competitive": True}, None, "rivals have none"),
        ({}, Table(12, 12), r"works: table=Table"),
    ],
)
def test_a_refusal_says_what_would_work(settings, table, words):
    with pytest.raises(DelvekitError, match=words):
        delvekit.generate(Settings(system="room-decks", seed=1, **settings), table)


def test_rivals_have_a_card_for_every_section_and_no_secret_elsewhere():
    dungeon = dealt(**RIVALS[2])
    kit, level = kit_of(dungeon), dungeon.levels[0]
    guide, sections = text_of(kit["guide"]), text_of(kit["sections"])
    public = guide + "".join(text_of(kit[name]) for name in ("tiles", "characters", "cards"))
    for code in (tag.removeprefix("card:") for item in (*level.spaces, *level.markers) for tag in item.tags):
        if code in CARDS and CARDS[code].rule:
            assert squeezed(CARDS[code].rule) in sections
            assert squeezed(CARDS[code].rule) not in public
            assert f"({code}" not in guide
    for space in level.spaces:
        if space.kind != "entry":
            assert sections.count(f"{'Room' if space.kind == 'chamber' else 'Passage'}{space.id}") >= 1
    assert "host’smap" not in guide and "Layoutthedungeon" not in guide
    assert "Laynothingyet" in guide and "map.png" not in guide
    assert "1:RedFlame2:BlueMoon" in guide
    assert "3:GreenClover1:RedFlame" in guide
    assert all(squeezed(card.rule) in text_of(kit["cards"]) for card in decks().of("dungeon"))
    assert text_of(kit["characters"]).count("surprisebonusis+2") == 3
    profiles = re.findall(r"WSSTTHSPCOINWDD(\d+)", squeezed(pages_of(kit["characters"])[0]))
    assert len(set(profiles)) == 4
    for name in ("guide", "cards"):
        assert not any(map(crowding, pypdfium2.PdfDocument(kit[name])))
    for marker in level.markers_of("encounter"):
        assert squeezed(marker.name).lower() in text_of(kit["tokens"]).lower()


def test_the_maps_that_rivals_get_show_only_their_starts(tmp_path):
    dungeon = dealt(**RIVALS[0])
    delvekit.write_kit(dungeon, tmp_path, delvekit.Printing(walls="flat", theme="ink-saver"))
    asked = "/api/preview?system=room-decks&competitive=1&players=2&seed=1"
    with closing(Workers()) as workers:
        client = create_app(workers).test_client()
        plans = [client.get(asked + view).json["plan"] for view in ("", "&view=host")]
    names = {space.name for space in dungeon.levels[0].spaces if space.kind == "chamber"}
    assert [{room["name"] for room in plan["rooms"]} for plan in plans] == [set(), names]
    starts = delvekit.draw_map(dungeon, view="player").decode(), (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert all(name in delvekit.draw_map(dungeon).decode() for name in names)
    assert not [name for name in names for picture in starts if name in picture]


def test_a_boss_has_a_box_for_each_wound():
    def boxes(shape):
        """Each is a rounded square, and a row of them is one path, 8 points high."""
        _, bottom, _, top = shape.get_bounds()
        if shape.type != pypdfium2.raw.FPDF_PAGEOBJ_PATH or not 8 <= top - bottom < 10:
            return 0
        parts = (
            pypdfium2.raw.FPDFPath_GetPathSegment(shape, n) for n in range(pypdfium2.raw.FPDFPath_CountSegments(shape))
        )
        return sum(pypdfium2.raw.FPDFPathSegment_GetType(part) == pypdfium2.raw.FPDF_SEGMENT_MOVETO for part in parts)

    theme = PrintOptions().theme
    for objective in decks().objectives.values():
        strips = [strip for group in monster_groups([objective], [], theme) for strip in group.pieces]
        pages = pypdfium2.PdfDocument(to_pdf(strips, ""))
        counts = {sum(map(boxes, page.get_objects())) for page in pages}
        assert counts == {monster.figures[-1] for monster in decks().cast(objective)}


def test_every_card_is_printed_once_with_a_back():
    kit = kit_of(dealt(**RIVALS[2]))
    printed, ambience = text_of(kit["decks"]), text_of(kit["ambience"])
    codes = Counter(re.findall(r"^([A-Z]\d+) ·", "\n".join(pages_of(kit["decks"]) + pages_of(kit["ambience"])), re.M))
    assert set(codes.values()) == {1}
    assert codes.keys() >= {*CARDS, *decks().objectives, *decks().monsters}
    assert len({card.rule for card in decks().of("ambience") if card.rule}) == 63
    assert ambience.count("NoAmbience") == 21
    assert all(squeezed(card.rule) in printed + ambience for card in CARDS.values())
    assert all(f"{trap.detect}+{trap.disable}+" in printed for trap in decks().of("trap"))
    skills = "Berserker MagicUser Regeneration Invulnerability DoubleAttack CauseDisease Fly Terrifying GreatMonster"
    assert all(f"{skill}." in printed for skill in skills.split())
    assert ambience.count("Ambience") == 84 + 84 + 21  # each card's foot, its back, and the blanks' names


def test_the_guides_total_leaves_out_the_whole_decks():
    kit = kit_of(dealt(**RIVALS[2]))
    sheets = sum(len(pypdfium2.PdfDocument(pdf)) for name, pdf in kit.items() if name not in ("decks", "ambience"))
    assert re.search(rf"Fortonight{sheets}\d+Minutes.*?estimatedecks.pdf", text_of(kit["guide"]))


def test_duplex_backs_follow_their_fronts():
    kit = kit_of(dealt(**OWN), backs="duplex", paper="letter")
    pages = pages_of(kit["decks"])
    assert [b"/DuplexFlipLongEdge" in kit[name] for name in ("decks", "tiles")] == [True, False]
    assert len(pages) == 32
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert back.count("Traps") == len(re.findall(r"^[TU]\d+ · Trap", front, re.M))
        assert back.count("Rooms") == len(re.findall(r"^([GRPFC]\d+ ·|U\d+ · (Room|Furniture))", front, re.M))


def dangers(record):
    """The fights and traps that each party meets before the objective room."""
    level = record["levels"][0]
    at, graph = space_at(level), room_graph(level, secrets=False)

    def where(kind):
        return [at[tuple(marker["cells"][0])]["id"] for marker in level["markers"] if marker["kind"] == kind]

    ways = [nx.shortest_path(graph, start, where("objective")[0])[:-1] for start in where("entrance")]
    return [(len(set(where("encounter")) & set(way)), sum(map(way.count, where("trap")))) for way in ways]


@every(RIVALS)
def test_rivals_all_fight_their_way_in_and_check_says_how_evenly(settings):
    fights, traps = zip(*dangers(record_of(dealt(**settings))), strict=True)
    assert min(fights) >= max(1, max(fights) - 1)
    assert len(set(traps)) == 1
    report = delvekit.check(dealt(**settings))
    readings = {reading.key: reading.values for reading in report.fairness.readings}
    assert report.fair
    assert (readings["fights"], readings["traps"]) == (fights, traps)


def test_a_game_master_puts_fights_before_the_objective():
    assert min(dangers(record_of(dealt(**settings)))[0][0] for settings in ALONE[9:]) >= 3


def test_a_host_gives_the_order():
    record = record_of(dealt(seed=3, deck_order="p3, guardroom;C2 R13"))
    assert tags(record, "played")[:4] == ["P3", "R1", "C2", "R13"]
    assert record["settings"]["deck_mode"] == "2"
    again = record_of(dealt(seed=3, deck_order=",".join(tags(record, "played"))))
    assert tags(again, "played") == tags(record, "played")


def test_a_line_that_follows_another_brings_its_own_subject():
    lines = [card.line for card in decks().of("furniture", "cumulative", "ambience")]
    assert not [line for line in lines if re.match(r"(It|Its|They)\b", line)]


def test_a_laboratory_an_armoury_and_a_gaol_look_their_parts():
    level = record_of(dealt(seed=1, deck_order="R12,R14,R23"))["levels"][0]
    at = space_at(level)
    props = {(at[tuple(m["cells"][0])].get("name"), m["name"]) for m in level["markers"] if m["kind"] == "dressing"}
    assert props >= {("Gaol", "cage"), ("Laboratory", "crystals"), ("Armoury", "weapon-rack")}


def test_own_cards_are_dealt_saved_and_keyed():
    dungeon = dealt(**OWN)
    record = record_of(dungeon)
    assert {"U1", "U2"} <= set(tags(record, "played"))
    assert record["settings"]["card_file"] == "cards.toml" and not faults_of(record)
    guide = text_of(kit_of(dungeon, backs="duplex", paper="letter")["guide"])
    assert all(words in guide for words in ("WineCellar(U1", "Aclockticks", "Chest:Second-bestCrown."))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('kind = "rom"\nname = "A"', "Did you mean 'room'"),
        ('kind = "room"\nname = "A"\nsize = "9x9"', "from 4 to 7"),
        ('kind = "ambience"\nname = "A"\ndoors = 1', "ambience cards have no doors"),
        ('kind = "trap"\nname = "A"', "what the trap does"),
    ],
)
def test_a_faulty_card_is_named(tmp_path, lines, words):
    (path := tmp_path / "cards.toml").write_text(f"[[card]]\n{lines}")
    with pytest.raises(DelvekitError, match=f"card 1: .*{words}"):
        delvekit.generate(Settings(system="room-decks", card_file=str(path)))


def test_the_set_has_a_piece_for_every_card_and_a_standee_for_every_monster(tmp_path):
    (path := tmp_path / "cards.toml").write_bytes(
        b'\xef\xbb\xbf[[Card]]\r\nKind = " Room"\r\nname = "A"\r\nrule = "**x**"'
    )
    result = CliRunner().invoke(main, ["tileset", "room-decks", "--card-file", str(path), "--out", str(tmp_path)])
    assert result.exit_code == 0, result.output
    pdfs = {pdf.stem: pdf.read_bytes() for pdf in tmp_path.glob("*.pdf")}
    labels = set(re.findall(r"(?:room|passage) (\w+)", " ".join(pages_of(pdfs["tiles"]))))
    assert labels >= {"U1", "Start", "J4", *(code for code, card in CARDS.items() if card.is_section)}
    tokens, cards = text_of(pdfs["tokens"]).lower(), text_of(pdfs["decks"])
    assert all(squeezed(monster.name).lower() in tokens for monster in decks().monsters.values())
    assert cards.count("MonstersMatrix") == 8
    assert "**x**" in "".join(pages_of(pdfs["decks"]))
