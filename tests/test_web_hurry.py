"""The page in the hands of a hurried host: fields out of order, reloads, Back, and mistakes to take back."""

import io
import json
import re
import tomllib
import zipfile
from pathlib import Path

from browsing import SMALL, button, downloaded, drop, press, settled, shown_file, visit
from playwright.sync_api import expect
from test_importing import HALLS

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"


def command(page):
    settled(page)
    return page.locator("#command").inner_text()


def table_boxes(page):
    return [page.get_by_label(f"Table {part}", exact=True) for part in ("width", "depth", "unit")]


def test_a_size_stays_as_it_is_typed_in_any_order_and_can_be_cleared(page):
    visit(page)
    width, depth, unit = table_boxes(page)
    width.click()
    for key in ("7", "6", "Tab", "1", "1", "2", "Tab"):
        page.keyboard.press(key)
    unit.select_option("cm")
    assert settled(page)["table"] == "76x112cm"
    assert [box.input_value() for box in (width, depth)] == ["76", "112"]

    assert "table" not in press(page, "Clear the table’s size")
    page.keyboard.type("92")
    depth.click()
    expect(page.get_by_text("Give both sides")).to_be_visible()
    page.keyboard.type("112\n")
    assert settled(page)["table"] == "92x112cm"

    for box in (width, depth):
        box.fill("")
        page.get_by_role("heading", level=1).click()
        assert "table" not in settled(page)
    assert [box.input_value() for box in (width, depth)] == ["", ""]

    unit.select_option("in")
    width.fill("76x112cm")
    depth.click()
    assert settled(page)["table"] == "76x112cm"
    assert [box.input_value() for box in (width, depth, unit)] == ["76", "112", "cm"]
    unit.select_option("in")
    width.fill("80cm")
    depth.click()
    assert (settled(page)["table"], unit.input_value()) == ("80x112cm", "cm")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_settings_come_and_go_with_their_switches_and_survive_another_rule_set(page):
    visit(page, "?players=5&seed=7&scenario=crusade&vault=1")
    before = command(page)
    for system in ("double-decker", "room-decks"):
        page.get_by_label("Rule set").select_option(system)
    page.get_by_text("More settings").click()
    page.get_by_label("Objective", exact=True).select_option(label="The Stolen Bell")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Stolen Bell")
    page.get_by_label("Rule set").select_option("dungeoncrawl")
    assert command(page) == before

    page.get_by_label("Dungeon Features").check()
    page.get_by_label("Feature table").select_option("d36")
    page.get_by_label("Dungeon Features").uncheck()
    page.reload()
    assert command(page) == before


def test_a_download_during_a_roll_is_the_dungeon_on_the_screen(page):
    visit(page)
    held = []
    page.route(re.compile("/api/preview.*players=3.*seed=7$"), lambda route: held.append(route))
    with page.expect_request(re.compile("/api/preview.*players=3")):
        page.get_by_role("radio", name="3").check()
    with page.expect_download() as download:
        button(page, "Export").click()
        assert page.evaluate("performance.getEntries().filter(({ name }) => name.includes('dungeon.json'))") == []
        held[-1].continue_()
    assert json.loads(download.value.path().read_bytes())["settings"]["players"] == 3
    expect(page.locator("#entrances button")).to_have_count(3)


def test_a_busy_server_is_not_the_fault_of_a_setting(page):
    busy = {"status": 503, "headers": {"Retry-After": "0"}, "json": {"error": "Delvekit is busy."}}
    visit(page)
    page.route(re.compile(r"/api/kit\?paper=letter"), lambda route: route.fulfill(**busy))
    page.get_by_label("Paper").select_option("letter")
    expect(page.locator("#kit-notice")).to_contain_text("busy")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    expect(button(page, "Download the kit (zip)")).to_be_enabled()
    page.route(re.compile(r"/api/kit\?"), lambda route: route.continue_())
    button(page, "Try again").click()
    expect(page.locator("#sheets")).to_contain_text("sheets")


def test_a_ticked_set_and_the_map_on_the_screen_can_be_downloaded(page):
    visit(page)
    page.get_by_label("Standard").check()
    names = zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the Standard set (zip)"))).namelist()
    assert "standard-tiles/tiles.pdf" in names
    page.get_by_role("radio", name="Assembly").check()
    page.get_by_label("Maps and exports").select_option(label="Assembly map as SVG")
    with page.expect_download() as download:
        button(page, "Export").click()
    assert download.value.suggested_filename.endswith("-assembly.svg")

    page.get_by_label("Blocks").check()
    expect(page.locator("#why-not")).to_contain_text("nothing to download until")
    press(page, "Set tile set to Standard")
    expect(page.locator("#why-not")).to_be_empty()


def test_an_opened_file_and_a_party_outlast_the_top_links_and_a_reload(page):
    saved = page.request.get(f"/api/dungeon{SMALL}&scale=30mm&name=Mine").text()
    visit(page, "?players=3&seed=2&scenario=crusade")
    earlier = command(page)
    drop(page, "mine.json", saved)
    expect(page.get_by_role("heading", level=1)).to_have_text("Mine")
    expect(page.get_by_label("Scale")).to_have_value("30mm")
    press(page, "Keep the rooms, move the tokens")
    restocked = shown_file(page)

    page.get_by_role("link", name="Party").click()
    page.get_by_label("Party name").fill("My Own")
    page.get_by_role("link", name="Dungeon").click()
    assert shown_file(page) == restocked
    page.reload()
    settled(page)
    page.get_by_role("link", name="Party").click()
    expect(page.get_by_label("Party name")).to_have_value("My Own")
    page.go_back()
    press(page, "Close file")
    assert command(page) == earlier


def test_a_link_to_a_file_gives_the_same_dungeon_once_the_file_is_dropped(page):
    visit(page)
    drop(page, "halls.json", json.dumps(HALLS))
    expect(page.get_by_role("heading", level=1)).to_have_text("Test Halls")
    page.get_by_role("radio", name="3").check()
    press(page, "Keep the rooms, move the tokens")
    link, before = page.url, shown_file(page)

    page.goto("/party")
    page.evaluate("new Promise((done) => (indexedDB.deleteDatabase('delvekit').onsuccess = done))")
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("This link is for the file halls.json")
    drop(page, "halls (1).json", json.dumps(HALLS))
    expect(page.get_by_role("heading", level=1)).to_have_text("Test Halls")
    assert shown_file(page) == before


def test_the_word_on_a_wrong_file_stays_until_it_is_dismissed(page):
    visit(page)
    drop(page, "hero.toml", (EXAMPLES / "hero.toml").read_text(encoding="utf-8"))
    expect(page.get_by_role("alert")).to_contain_text("hero.toml is not a theme, a tile set, house rules or a party.")
    press(page, "Roll again")
    press(page, "Dismiss")
    expect(page.get_by_role("alert")).to_have_count(0)


def party_file(page):
    return tomllib.loads(downloaded(page, "Download the party file").decode())


def test_a_party_keeps_all_that_was_chosen_through_changes_of_mind(page):
    page.goto("/party")
    heroes = page.get_by_role("group", name=re.compile(r"Hero \d"))
    page.get_by_label("Level").select_option("heroic")
    heroes.first.get_by_label("Improvement 2").select_option("dv")
    page.get_by_label("Colour").select_option(index=2)
    page.get_by_label("Paper").select_option("letter")
    before = party_file(page)
    assert all(any(member.get(key) for member in before["members"]) for key in ("equipment", "improvements", "goodies"))

    for control, there, back in (("#build", "standard", "points"), ("#level", "basic", "heroic")):
        page.select_option(control, there)
        page.select_option(control, back)
    button(page, "Remove hero 1").click()
    page.reload()
    button(page, "Undo").click()
    button(page, "Remove hero 2").click()
    page.go_back()
    page.get_by_label("Party name").fill("Renamed")
    assert party_file(page) == before | {"name": "Renamed"}
    assert [page.get_by_label(label).input_value() for label in ("Colour", "Paper")] == ["3", "letter"]

    heroes.first.get_by_label("Healing potion").fill("10")
    expect(heroes.first.get_by_role("definition").first).to_be_visible()
    expect(page.locator("#why-not")).to_contain_text("To download, first mend")
    sent = json.loads(page.evaluate("decodeURIComponent(location.hash.slice(1))"))
    assert sent["members"][0]["equipment"].count("healing potion") == 10


def test_a_party_file_opens_again_with_its_history(page):
    text = (EXAMPLES / "party-veterans.toml").read_text(encoding="utf-8")
    page.goto("/party")
    expect(page.locator("#points")).to_contain_text("points")
    drop(page, "veterans.toml", text)
    expect(page.get_by_label("Party name")).to_have_value(tomllib.loads(text)["name"])
    assert party_file(page) == page.request.post("/api/party/open", data=text).json()

    heroic = page.request.post("/api/party.toml", data=page.request.get("/api/party/random?seed=1&level=heroic").text())
    drop(page, "new.toml", heroic.text())
    expect(page.get_by_label("Level")).to_have_value("heroic")
    page.get_by_label("Level").select_option("basic")
    assert not any("goodies" in member for member in party_file(page)["members"])
