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
from delvekit.printables.maps import map_sheet
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tiles import plan_tiles, tile_pages
from delvekit.systems.hero_quest.generator.stocking import roll_searches

HERO = str(Path(__file__).parents[1] / "docs" / "examples" / "hero.toml")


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
