"""The page from end to end."""

import io
import json
import re
import tomllib
import zipfile

import pytest
from browsing import SLOW_ROUTES, SMALL, button, downloaded, drawn, drop, press, settled, shown_file, visit
from playwright.sync_api import expect
from pypdf import PdfReader
from test_exports_notes import hall
from test_importing import HALLS

import delvekit


def test_the_first_screen_has_a_dungeon_and_rolling_and_going_back_follow_the_address(page):
    first, title = visit(page, ""), page.get_by_role("heading", level=1)
    expect(title).to_have_text(delvekit.generate(delvekit.Settings(seed=int(first["seed"]))).name)
    expect(page.get_by_role("img", name="Map of")).to_be_in_viewport(ratio=1)
    expect(button(page, "Roll again")).to_be_in_viewport()
    before = drawn(page)

    seed = press(page, "Roll again")["seed"]
    expect(page.locator("#command")).to_have_text(f"delvekit kit --seed {seed}")
    assert drawn(page) != before

    page.get_by_role("radio", name="2").check()
    page.get_by_label("Scenario").select_option("crusade")
    page.get_by_label("Paper").select_option("letter")
    assert settled(page) == {"seed": seed, "players": "2", "scenario": "crusade", "paper": "letter"}
    command = f"delvekit kit --players 2 --scenario crusade --seed {seed} --paper letter"
    expect(page.locator("#command")).to_have_text(command)
    page.reload()
    expect(page.locator("#command")).to_have_text(command)

    for _ in range(4):
        page.go_back()
    expect(page.locator("#command")).to_have_text(f"delvekit kit --seed {first['seed']}")
    expect(page.get_by_label("Scenario")).to_have_value("basic")
    assert drawn(page) == before


def test_an_export_says_beforehand_that_its_picture_is_oversize(page, tmp_path):
    page.route(SLOW_ROUTES, lambda route: None)
    visit(page, SMALL)
    page.get_by_label("Maps and exports").select_option(label="Universal VTT")
    expect(page.get_by_label("Pixels a square")).to_be_hidden()
    delvekit.save(hall(90), path := tmp_path / "hall.json")
    page.locator("#file").set_input_files(path)
    expect(page.locator("#size-notes")).to_contain_text("Some devices load nothing over 8192")
    page.get_by_label("Pixels a square").fill("20")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Export"))) as archive:
        name = next(name for name in archive.namelist() if name.endswith("vtt"))
        assert json.loads(archive.read(name))["resolution"]["pixels_per_grid"] == 20
    page.get_by_label("Maps and exports").select_option(label="GraphML")
    expect(page.locator("#size-notes")).to_be_hidden()


def test_the_kit_is_counted_and_pictured_and_its_zip_opens(page):
    page.unroute(SLOW_ROUTES)
    visit(page)
    expect(page.locator("#inches")).to_have_text("24 × 30 in")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the kit (zip)"))) as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    sheets = {name: len(PdfReader(io.BytesIO(files[name])).pages) for name in files if name.endswith(".pdf")}
    expect(page.locator("#sheets")).to_have_text(f"{sum(sheets.values()) - sheets['templates.pdf']} sheets")
    expect(page.locator("#documents li").last).to_contain_text("optional")
    expect(page.locator("#documents img")).to_have_count(sum(sheets.values()))
    assert downloaded(page, "Download the tiles PDF") == files["tiles.pdf"]

    page.locator("#documents li").nth(1).locator("img").first.click()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("img", name="Tiles, page 2")).to_have_attribute("src", re.compile("blob:"))
    page.keyboard.press("Escape")
    page.get_by_label("Maps and exports").select_option(label="GraphML")
    assert zipfile.ZipFile(io.BytesIO(downloaded(page, "Export"))).namelist()[0].endswith(".graphml")

    expect(page.locator("#strip img[src]")).to_have_count(5)
    page.route(SLOW_ROUTES, lambda route: None)
    other = page.get_by_role("button", name=re.compile(r"^Seed \d")).last
    other.click()
    assert f"Seed {settled(page)['seed']}" == other.get_attribute("aria-label")


def test_restocking_keeps_the_rooms_and_moves_the_tokens(page):
    visit(page)
    (before,) = shown_file(page)["levels"]
    assert press(page, "Keep the rooms, move the tokens")["seed"] == "7"
    (after,) = shown_file(page)["levels"]
    assert (after["spaces"], after["links"]) == (before["spaces"], before["links"])
    assert after["markers"] != before["markers"]
    assert "restock" not in press(page, "Roll again")


def test_a_link_within_the_page_draws_nothing_again(page):
    visit(page)
    entrance = button(page, "Entrance 2").element_handle()
    page.locator("#verdict").click()
    page.go_back()
    page.evaluate("indexedDB.databases()")  # a redraw would first wait for the store of files
    settled(page)
    assert entrance.evaluate("(node) => node.isConnected")


def test_the_map_is_worked_by_keyboard_and_by_pointer(page):
    visit(page)
    expect(button(page, "Entrance 2")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(button(page, "Roll again")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    loot = page.request.get(f"/api/check{SMALL}").json()["measures"][0]["values"][1]
    expect(page.locator("#reading")).to_contain_text(re.compile(f"Entrance 2.*{loot:.1f} in"))
    expect(page.locator("tr.chosen")).to_contain_text(f"{loot:.1f}")
    shade, stairs = (page.locator(part).bounding_box() for part in ("#reach path", "#spots .chosen"))
    assert shade["x"] - 1 <= stairs["x"] < shade["x"] + shade["width"]
    assert shade["y"] - 1 <= stairs["y"] < shade["y"] + shade["height"]
    page.locator("#spots div").first.click()
    expect(page.locator("#reading")).to_contain_text("Entrance 1")

    plan, viewport = page.locator("#plan"), page.locator("#viewport")
    fitted = plan.bounding_box()
    for key in "++":
        viewport.press(key)
    zoomed = plan.bounding_box()
    viewport.press("ArrowDown")
    assert zoomed["width"] > 2 * fitted["width"]
    assert (lowered := plan.bounding_box()["y"]) < zoomed["y"]
    viewport.drag_to(viewport, source_position={"x": 200, "y": 100}, target_position={"x": 200, "y": 150})
    assert plan.bounding_box()["y"] == pytest.approx(lowered + 50, abs=1)
    viewport.press("0")
    assert plan.bounding_box()["width"] == fitted["width"]

    views = {drawn(page)}
    page.get_by_role("radio", name="Host").focus()
    for view in ("player", "assembly"):
        page.keyboard.press("ArrowRight")
        assert settled(page)["view"] == view
        views.add(drawn(page))
    assert len(views) == 3


def test_another_rule_set_brings_its_own_controls_and_levels(page):
    visit(page, f"{SMALL}&scenario=crusade&level=3")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_label("Rule set").select_option("double-decker")
    expect(page.locator("#command")).to_have_text("delvekit kit --system double-decker --players 2 --seed 7")
    expect(page.get_by_label("Scenario")).to_be_hidden()
    upper = page.locator("#rooms").inner_text()
    page.get_by_role("radio", name="Lower level").check()
    assert settled(page)["level"] == "2"
    assert page.locator("#rooms").inner_text() != upper


def test_a_refusal_stands_by_its_control_and_its_mend_works_in_centimetres(page):
    visit(page)
    table = page.get_by_role("group", name="Table", exact=True)
    page.get_by_label("Table unit").select_option("cm")
    page.get_by_label("Table width").fill("25")
    page.keyboard.press("Enter")
    expect(table.get_by_role("alert")).to_contain_text("do not fit")
    expect(page.get_by_label("Table width")).to_have_attribute("aria-invalid", "true")
    expect(button(page, "Download the kit (zip)")).to_be_disabled()
    table.get_by_role("button", name="Set table to").click()
    assert settled(page)["table"].endswith("cm")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(button(page, "Download the kit (zip)")).to_be_enabled()


def test_saved_and_foreign_files_open_and_their_text_stays_text(page, tmp_path):
    visit(page)
    title, markup = page.get_by_role("heading", level=1), "<i>Mine</i> & <img src=x>"
    generated = title.inner_text()
    saved = page.request.get(f"/api/dungeon{SMALL}").json() | {"name": markup, "story": markup}

    drop(page, "<b>notes.txt", "milk, eggs")
    expect(page.get_by_role("alert")).to_contain_text("<b>notes.txt")
    expect(title).to_have_text(generated)

    drop(page, "mine.json", json.dumps(saved))
    expect(title).to_have_text(markup)
    expect(page.locator("#command")).to_have_text("delvekit kit mine.json")

    (tmp_path / "halls.json").write_text(json.dumps(HALLS))
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files(tmp_path / "halls.json")
    expect(title).to_have_text("Test Halls")
    expect(page.locator("#command")).to_contain_text("delvekit import halls.json")

    page.go_back()
    page.reload()
    expect(title).to_have_text(markup)
    press(page, "Close file")
    expect(button(page, "Roll again")).to_be_visible()


def test_a_party_is_counted_as_it_is_built_and_gives_its_sheet_and_file(page):
    page.goto("/party")
    points, heroes = page.locator("#points"), page.get_by_role("group", name=re.compile(r"Hero \d"))
    expect(points).to_contain_text("of 8 points")
    while heroes.count() > 1:
        button(page, "Remove hero 2").click()
    page.get_by_label("Party name").fill("The <Late> Shift")
    for number, name in enumerate(("Brakka", "Łucja", "Dorrum")):
        if number:
            button(page, "Add a hero").click()
        hero = heroes.nth(number)
        hero.get_by_label("Name").fill(name)
        hero.get_by_label("Class").select_option("fighter")
        hero.get_by_label("Race").select_option("dwarf")
        hero.get_by_label("Healing potion").fill("0")
        hero.get_by_label("Magic cloak").uncheck()
        hero.get_by_label("Magic weapon").check()
        expect(points).to_have_text(f"{2.5 * (number + 1):g} of 8 points")
    hero.get_by_label("Magic cloak").check()
    expect(points).to_have_text("8.5 of 8 points")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(button(page, "Download the sheet (PDF)")).to_be_disabled()
    hero.get_by_label("Magic cloak").uncheck()

    page.reload()
    expect(points).to_have_text("7.5 of 8 points")
    party = tomllib.loads(downloaded(page, "Download the party file").decode())
    assert [member["name"] for member in party["members"]] == ["Brakka", "Łucja", "Dorrum"]
    sheet = PdfReader(io.BytesIO(downloaded(page, "Download the sheet (PDF)")))
    assert sheet.metadata.title == party["name"] == "The <Late> Shift"


UNLABELLED = """() => [...document.querySelectorAll("input, select, button")]
    .filter((each) => !(each.ariaLabel || each.labels.length || each.matches("button") && each.textContent))
    .map((control) => control.outerHTML)"""

FAINT = """() => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
    const ground = (node) => {
        const colour = getComputedStyle(node).backgroundColor;
        return colour.endsWith(", 0)") ? ground(node.parentElement) : colour;
    };
    return [...document.body.querySelectorAll("*")]
        .filter((node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim()))
        .filter((node) => Math.abs(Math.log(light(getComputedStyle(node).color) / light(ground(node)))) < Math.log(4.5))
        .map((node) => node.outerHTML);
}"""


@pytest.mark.parametrize(("path", "ready"), [(f"/{SMALL}&entrance=1", "#reading dd"), ("/party", ".figures dd")])
def test_a_page_fits_a_phone_with_labelled_controls_and_clear_text(page, path, ready):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(path)
    page.wait_for_selector(ready)
    page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate(UNLABELLED) == []
    assert page.evaluate(FAINT) == []
