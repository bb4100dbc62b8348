"""A quest: all that the host's key needs, and nothing of it where the players look."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import networkx as nx
import pypdfium2
import pytest
from card_reading import crowding, squeezed
from msgspec.structs import replace
from pypdf import PdfReader
from saved import faults_of, kit_of, made, pages_of, record_of, room_graph, space_at, tags, text_of

import delvekit
from delvekit import DelvekitError, Printing, Settings, Table
from delvekit.layouts.model import Level, Space
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps import map_sheet
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tiles import plan_tiles, tile_pages
from delvekit.systems.hero_quest.generator.stocking import roll_searches
from delvekit.systems.hero_quest.pages.handout import handout_pages
from delvekit.systems.hero_quest.pages.key import key_sections
from delvekit.systems.hero_quest.rules.quests import monsters

HERO = str(Path(__file__).parents[1] / "docs" / "examples" / "hero.toml")
QUESTS = Path(HERO).with_name("quests.toml")


def quest(seed=1):
    return made("hero-quest", seed, players=1 + seed % 6)


@pytest.mark.parametrize("seed", range(12))
def test_a_quest_has_all_its_parts_and_can_be_finished(seed):
    record = record_of(quest(seed))
    level = record["levels"][0]
    kinds = Counter(marker["kind"] for marker in level["markers"])
    assert (kinds["entrance"], kinds["objective"], len(tags(record, "wandering"))) == (1, 1, 1)
    assert min(kinds["trap"], kinds["chest"], kinds["encounter"]) >= 3
    secret = [m for m in level["markers"] if m["kind"] == "trap" or "furniture" in m.get("tags", ())]
    assert len(secret) >= kinds["trap"] + 4
    assert all(marker["hidden"] for marker in secret)
    assert nx.is_connected(room_graph(level, secrets=True))
    start = next(space_at(level)[tuple(m["cells"][0])]["id"] for m in level["markers"] if m["kind"] == "entrance")
    hidden = {space["id"] for space in level["spaces"] if space.get("sealed")}
    graph = room_graph(level, secrets=False)
    assert hidden
    assert set(graph) - nx.node_connected_component(graph, start) == hidden


@pytest.mark.parametrize("seed", range(12))
def test_each_room_is_behind_a_door_and_lettered_after_the_one_that_leads_to_it(seed):
    level = record_of(quest(seed))["levels"][0]
    rooms = sorted(space["id"] for space in level["spaces"] if space["kind"] == "chamber" and not space.get("sealed"))
    arches = room_graph(level | {"links": [link for link in level["links"] if link["kind"] == "open"]}, secrets=False)
    assert all(len(seen.intersection(rooms)) <= 1 for seen in nx.connected_components(arches))
    graph = room_graph(level, secrets=False)
    for count, room in enumerate(rooms, 1):
        assert nx.has_path(graph.subgraph(set(graph) - set(rooms[count:])), "S1", room)


def rooms_in(dungeon):
    return sum(space.kind == "chamber" and not space.sealed for space in dungeon.levels[0].spaces)


def test_seeds_vary_in_goal_and_size_and_a_size_can_be_asked_for():
    assert len({quest(seed).story[:12] for seed in range(12)}) >= 7
    assert len({rooms_in(quest(seed)) for seed in range(12)}) >= 4
    assert [rooms_in(made("hero-quest", 1, chambers=count)) for count in (5, 16)] == [5, 16]


def test_a_harder_quest_has_more_to_slay():
    def bodies(difficulty):
        markers = made("hero-quest", 1, chambers=6, difficulty=difficulty).levels[0].markers_of("encounter")
        return sum(monsters()[marker.name].body for marker in markers)

    assert bodies("easy") < bodies("normal") < bodies("hard")


def test_each_quest_of_a_campaign_leads_to_the_next_boss():
    quests = [record_of(made("hero-quest", 2, campaign=3, chapter=n, players=n, chambers=6)) for n in (1, 2, 3)]
    bosses = [m["name"].lower() for q in quests for m in q["levels"][0]["markers"] if "boss" in m.get("tags", ())]
    assert len(set(bosses)) == len({tags(q, "aim")[0] for q in quests}) == 3
    assert bosses[2] in quests[0]["story"].lower()
    for earlier, boss in zip(quests, bosses[1:], strict=False):
        assert boss in " ".join(tags(earlier, "ending")).lower()


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"chambers": 4}, "from 5 to 16"),
        ({"chapter": 2}, "of a campaign"),
        ({"campaign": 2, "chapter": 3}, "from 1 to 2"),
        ({"campaign": 3, "quest_file": str(QUESTS)}, "has 2 quests"),
        ({"quest_file": HERO}, "is a hero file"),
    ],
)
def test_an_impossible_quest_is_refused(asked, words):
    with pytest.raises(DelvekitError, match=words):
        delvekit.generate(Settings(system="hero-quest", seed=1, **asked))


def test_own_monsters_and_a_captive_print_without_their_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text(QUESTS.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    dungeon = made("hero-quest", 1, players=2, chambers=5, campaign=2, quest_file=str(file), features=True)
    delvekit.save(dungeon, tmp_path / "dungeon.json")
    file.unlink()
    kit = kit_of(delvekit.load(tmp_path / "dungeon.json"), walls="flat", theme="ink-saver")
    for words in (
        "Bilge Rat 10 1 1 1 1 5",
        "Escorting the keeper. Move 6, defend 2",
        "more wrecks",
        "seed 1 and chapter 2",
    ):
        assert squeezed(words) in text_of(kit["guide"])
    assert all(name in text_of(kit["tokens"]).upper() for name in ("KEEPER", "BILGERAT"))
    assert squeezed("lay and stick down each piece only in play") in text_of(kit["guide"])
    assert squeezed("until a search for traps finds it") in text_of(kit["features"])
    assert "Withnohost" not in text_of(kit["features"])
    assert "morewrecks" not in text_of(kit["handout"])


def test_a_later_chapter_keeps_its_heroes_and_the_key_says_which_features_are_hidden():
    dungeon = made("hero-quest", 1, players=2, chambers=5, campaign=2, chapter=2, features=True)
    layout = Layout(PrintOptions())
    key = text_of(to_pdf([layout.page(body, "", 1, 1) for body in key_sections(layout, dungeon)], ""))
    features = [marker for marker in dungeon.levels[0].markers if "dungeon-feature" in marker.tags]
    assert any(marker.hidden for marker in features)
    assert all(squeezed(f"{marker.name} (hidden)") in key for marker in features if marker.hidden)
    assert squeezed("from the last quest") in text_of(to_pdf(handout_pages(layout, dungeon), ""))


def test_a_faulty_quest_file_gets_every_reason_at_once(tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        '[[monster]]\nname = "Eel"\natack = 2\ndefend = 99\nbody = 1\nfigure = "mdi:no-such"\n[[quest]]\nname = "Go"'
    )
    with pytest.raises(DelvekitError) as refusal:
        delvekit.generate(Settings(system="hero-quest", quest_file=str(file)))
    for words in ("Did you mean 'attack'", "from 0 to 8", "no icon", "needs aim and story and goal"):
        assert words in str(refusal.value)


def test_the_handout_does_not_depend_on_the_plan():
    elsewhere = replace(quest(), levels=quest(2).levels)
    drawn = (handout_pages(Layout(PrintOptions()), dungeon) for dungeon in (quest(), elsewhere))
    assert len({to_pdf(pages, "") for pages in drawn}) == 1


def without_secrets(dungeon):
    level = dungeon.levels[0]
    spaces = tuple(space for space in level.spaces if not space.sealed)
    floor = {cell for space in spaces for cell in space.cells}
    kept = [m for m in level.markers if m.kind in ("entrance", "dressing") and not m.hidden and m.cells[0] in floor]
    level = replace(
        level,
        spaces=spaces,
        links=tuple(link for link in level.links if link.kind != "secret"),
        terrain=tuple(area for area in level.terrain if area.cells[0] in floor),
        markers=tuple(kept),
    )
    return replace(dungeon, levels=(level,))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_open_tiles_and_the_players_map_are_those_of_a_dungeon_with_no_secrets(seed):
    options, both = PrintOptions(), (quest(seed), without_secrets(quest(seed)))
    true, plain = (tile_pages(plan_tiles(dungeon, options), options) for dungeon in both)
    assert len(true) > len(plain)
    assert to_pdf(true[: len(plain)], "") == to_pdf(plain, "")
    assert len({to_pdf([map_sheet(dungeon, options.theme, view="player")], "") for dungeon in both}) == 1


def test_the_key_tells_all_and_the_players_pages_nothing():
    kit, level = kit_of(quest(), heroes=(HERO,)), quest().levels[0]
    secrets = [marker.note for marker in level.markers if marker.note]
    secrets += [space.name for space in level.spaces if space.sealed and space.name]
    secrets += [m.name for m in level.markers if m.kind == "encounter" and "boss" not in m.tags]
    seen = text_of(kit["handout"]) + squeezed("".join(page for page in pages_of(kit["tiles"]) if "Hidden" not in page))
    for secret in map(squeezed, secrets):
        assert secret in text_of(kit["guide"])
        assert secret not in seen
    assert text_of(kit["guide"]).count("Secretdoorinthe") == 2 * sum(link.kind == "secret" for link in level.links)
    assert text_of(kit["tokens"]).count("Chest") == len(level.markers_of("chest"))
    assert not any(map(crowding, pypdfium2.PdfDocument(kit["guide"])))


def test_each_player_gets_a_sheet(tmp_path):
    (tmp_path / "sheets.pdf").write_bytes(kit_of(quest(), heroes=(HERO,))["characters"])
    fields = PdfReader(tmp_path / "sheets.pdf").get_fields()
    assert [fields[f"hero {seat} name"].get("/V") or "" for seat in ("1 (Lethiel Dusk)", 2)] == ["Lethiel Dusk", ""]
    with pytest.raises(DelvekitError, match="heroes is given 3 files"):
        delvekit.write_kit(quest(), tmp_path, Printing(heroes=(HERO,) * 3))


def test_searches_fall_as_two_dice_do():
    level = roll_searches(Level(tuple(Space(str(x), "chamber", ((x, 0),)) for x in range(7200))), Random(1))
    rolls = Counter(int(space.tags[0].removeprefix("search:")) for space in level.spaces)
    assert rolls == pytest.approx({roll: 200 * (6 - abs(roll - 7)) for roll in range(2, 13)}, abs=70)


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        ("trap", {"hidden": False}, "is not hidden"),
        ("encounter", {"name": "Goose"}, "not one of the quest monsters"),
        ("objective", {"kind": "chest"}, "one goal"),
    ],
)
def test_check_finds_a_broken_rule(kind, change, words):
    record = record_of(quest())
    next(marker for marker in record["levels"][0]["markers"] if marker["kind"] == kind).update(change)
    assert words in faults_of(record)


def test_a_quest_is_not_restocked():
    with pytest.raises(DelvekitError, match="Only DungeonCrawl"):
        delvekit.restock(quest())


def test_a_small_table_is_told_what_would_work():
    with pytest.raises(DelvekitError, match="width=30, height=36"):
        delvekit.generate(Settings(system="hero-quest", seed=1), Table(15, 15))


def test_no_export_shows_players_a_feature_in_a_room_that_they_have_not_entered(tmp_path):
    dungeon = made("hero-quest", 1, features=True)
    (level,) = record_of(dungeon)["levels"]
    assert any("unseen" in marker.get("tags", []) and not marker.get("hidden") for marker in level["markers"])
    (text,) = delvekit.export(dungeon, "text", tmp_path)
    lines = [line.split() for line in text.read_text(encoding="utf-8").partition("Markers:")[2].splitlines()[1:]]
    assert {line[4] for line in lines if line[2] == "feature"} == {"hidden"}
    tiled = next(file for file in delvekit.export(dungeon, "tiled", tmp_path, pixels=8) if file.suffix == ".tmj")
    things = [each for layer in json.loads(tiled.read_bytes())["layers"] for each in layer.get("objects", [])]
    hidden = {"name": "hidden", "type": "bool", "value": True}
    assert {hidden in each["properties"] for each in things if each["type"] == "feature"} == {True}
