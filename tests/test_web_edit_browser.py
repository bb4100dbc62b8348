"""The editor in Chromium, by whole tasks that end in a kit."""

import io
import json
import re
import subprocess
import zipfile

import pytest
from browsing import PATIENCE, SERVE, SLOW_ROUTES, button, downloaded, drop, press, settled, visit
from playwright.sync_api import expect
from referee import Referee
from saved import faults_of, squeezed, text_of
from test_import_formats import TYPED

QUICK = "?players=2&seed=7&quick=1"


def edit(page, query=QUICK):
    visit(page, query)
    button(page, "Edit").click()
    page.wait_for_url("**/edit?plan=*")
    settled(page)
    return saved_plan(page)


def saved_plan(page):
    return json.loads(downloaded(page, "Save as a file"))


def on_screen(page, square):
    page.locator("#sheet").scroll_into_view_if_needed()
    script = "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
    return page.locator("#sheet").evaluate(script, [at + 0.5 for at in square])


def tool(page, name, choice=None):
    page.get_by_role("radio", name=name, exact=True).check()
    if choice:
        page.locator("#choice").select_option(label=choice)


def drag(page, start, end=None):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end or start), steps=2)
    page.mouse.up()
    settled(page)


def kit(page):
    """From the editor to the zip: its dungeon, and the words of its guide."""
    button(page, "Make the kit").click()
    page.wait_for_url("**/?*file=*")
    settled(page)
    return opened_kit(downloaded(page, "Download the kit (zip)"))


def opened_kit(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    return json.loads(files["dungeon.json"]), "".join(
        text_of(pdf) for name, pdf in files.items() if name.endswith(".pdf")
    )


def tokens(record, kind):
    return [tuple(marker["cells"][0]) for marker in record["levels"][0]["markers"] if marker["kind"] == kind]


def room(record, letter):
    return next(space for space in record["levels"][0]["spaces"] if space["id"] == letter)


def test_a_dungeon_is_drawn_from_nothing_made_fair_and_printed(page):
    page.goto("/edit")
    settled(page)
    expect(page.locator("#faults")).to_contain_text("It has 0 entrances for 4 players.")
    expect(button(page, "Make the kit")).to_be_disabled()
    page.get_by_label("Players").select_option("2")
    tool(page, "Room", "Rectangle")
    for corner in ((3, 9), (21, 9), (3, 29), (21, 29)):
        drag(page, corner, (corner[0] + 5, corner[1] + 5))
    tool(page, "Passage")
    drag(page, (5, 12), (23, 12))
    tool(page, "Entrance")
    drag(page, (5, 6))
    drag(page, (23, 37))
    tool(page, "Paint", "Lava")
    drag(page, (14, 21), (15, 22))
    tool(page, "Furniture", "Throne")
    drag(page, (26, 9))
    tool(page, "Move")
    drag(page, (13, 20))
    page.get_by_label("Room’s name").fill("The <Hot> Seat & Co")
    page.get_by_label("Line to read out").fill("It is\nwarm here.")
    press(page, "Deal tokens")  # with no Tab first
    press(page, "Make it fair")
    expect(page.locator("#verdict")).to_contain_text("Sound and fair.")
    page.get_by_label("Dungeon’s name").fill("My First Cellar")

    record, words = kit(page)
    assert (record["name"], faults_of(record), Referee(record).uneven()) == ("My First Cellar", "", [])
    assert squeezed("The <Hot> Seat & Co") in words and squeezed("It is warm here.") in words
    level = record["levels"][0]
    assert sum(space["kind"] == "chamber" for space in level["spaces"]) == 5
    assert [len(area["cells"]) for area in level["terrain"] if area["kind"] == "lava"] == [4]
    assert "throne" in [marker.get("name") for marker in level["markers"]]


def test_a_token_is_dragged_somewhere_unfair_and_locked_and_the_rest_make_up_for_it(page):
    before = edit(page)
    stairs, chests = tokens(before, "entrance")[0], tokens(before, "chest")
    level = before["levels"][0]
    taken = {tuple(c) for part in ("markers", "terrain") for thing in level[part] for c in thing["cells"]}
    taken |= {tuple(cell) for link in level["links"] for between in link["edges"] for cell in between}
    floor = [tuple(c) for s in level["spaces"] if s["kind"] == "chamber" and "outline" not in s for c in s["cells"]]

    def away(cell):
        return abs(complex(*cell) - complex(*stairs))

    near = sorted(set(floor) - taken, key=lambda cell: (away(cell), cell))[:2]
    for chest, to in zip(sorted(chests, key=away)[-2:], near, strict=True):
        drag(page, chest, to)
    expect(page.locator("#verdict")).to_contain_text("Playable, but not fair.")
    expect(page.locator("#sheet .fault").first).to_be_visible()
    tool(page, "Lock")
    for square in near:
        drag(page, square)
    button(page, "Make it fair").dblclick()
    settled(page)
    press(page, "Undo")
    unfair = saved_plan(page)
    assert set(near) <= set(tokens(unfair, "chest"))
    press(page, "Make it fair")
    moved = set(tokens(saved_plan(page), "chest")) - set(tokens(unfair, "chest"))
    expect(page.locator("#sheet .moved")).to_have_count(len(moved))
    expect(page.locator("#news")).to_contain_text("Moved the container in room")
    # The games themselves are tested elsewhere, so a few will do.
    page.route("**/playtest/progress?*", lambda route: route.continue_(url=route.request.url.replace("=100", "=4")))
    press(page, "Playtest")
    expect(page.locator("#findings")).to_contain_text("Wins by entrance")

    record, _ = kit(page)
    assert 1 <= len(moved) <= 3 and set(near) <= set(tokens(record, "chest"))
    assert Referee(record).uneven() == []
    assert "quick=1" in page.url


def test_by_keyboard_alone_a_room_is_locked_and_the_rest_rolled(page):
    before = edit(page)
    kept, (x, y) = room(before, "C"), (side // 2 for side in (before["table"]["width"], before["table"]["height"]))
    taken = {tuple(cell) for marker in before["levels"][0]["markers"] for cell in marker["cells"]}
    taken |= {tuple(cell) for link in before["levels"][0]["links"] for between in link["edges"] for cell in between}
    u, v = next(cell for cell in kept["cells"][len(kept["cells"]) // 2 :] if tuple(cell) not in taken)
    page.locator("#sheet").focus()
    keys = ["ArrowRight"] * (u - x) + ["ArrowLeft"] * (x - u) + ["ArrowDown"] * (v - y) + ["ArrowUp"] * (y - v)
    for key in (*keys, "Enter", "Enter", "l"):
        page.keyboard.press(key)
    settled(page)
    expect(page.locator("#status")).to_contain_text("Room C")
    button(page, "Roll the rest").press("Enter")
    settled(page)
    rolled = saved_plan(page)
    for key in ("Control+z", "Control+z"):
        page.keyboard.press(key)
    settled(page)
    assert saved_plan(page) == before
    for key in ("Control+y", "Control+Shift+z"):
        page.keyboard.press(key)
    settled(page)

    record, _ = kit(page)
    assert record["levels"] == rolled["levels"] and record["levels"][0]["links"] != before["levels"][0]["links"]
    assert (room(record, "C")["cells"], room(record, "C")["name"]) == (kept["cells"], kept["name"])


def test_by_touch_on_a_phone_a_typed_map_has_a_room_moved(page, browser, address):
    context = browser.new_context(
        base_url=address, viewport={"width": 390, "height": 844}, has_touch=True, reduced_motion="reduce"
    )
    context.set_default_timeout(PATIENCE)
    phone = context.new_page()
    phone.route(SLOW_ROUTES, lambda route: None)
    phone.goto("/edit")
    settled(phone)
    drop(phone, "cellar.txt", TYPED)
    expect(phone.locator("#news")).to_contain_text("Fitted to the table")
    settled(phone)
    before = saved_plan(phone)
    taken = {tuple(cell) for marker in before["levels"][0]["markers"] for cell in marker["cells"]}
    taken |= {tuple(cell) for link in before["levels"][0]["links"] for between in link["edges"] for cell in between}
    x, y = next(cell for cell in reversed(room(before, "B")["cells"]) if tuple(cell) not in taken)
    fingers = context.new_cdp_session(phone)
    for kind, squares in (("touchStart", [(x, y)]), ("touchMove", [(x + 3, y + 12)]), ("touchEnd", [])):
        points = [dict(zip("xy", on_screen(phone, square), strict=True)) for square in squares]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(button(phone, "Undo")).to_be_enabled()
    settled(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390

    record, _ = kit(phone)
    assert room(record, "B")["cells"] == [[u + 3, v + 12] for u, v in room(before, "B")["cells"]]
    assert faults_of(record) == ""
    context.close()


@pytest.fixture
def serve():
    servers = []

    def started(port):
        servers.append(subprocess.Popen([*SERVE, "--port", port], stdout=subprocess.PIPE, text=True))
        return servers[-1], servers[-1].stdout.readline().split()[-1]

    yield started
    for server in servers:
        server.terminate()
        server.communicate(timeout=60)


def test_an_unsound_plan_and_its_history_outlast_a_reload_and_a_new_server(browser, serve):
    server, address = serve("0")
    context = browser.new_context(base_url=address, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    page.route(SLOW_ROUTES, lambda route: None)
    before = edit(page)
    tool(page, "Erase")
    for _ in range(2):  # the second press is on bare floor, and must not take the room
        drag(page, tokens(before, "encounter")[0])
    assert saved_plan(page)["levels"][0]["spaces"] == before["levels"][0]["spaces"]
    press(page, "Undo")
    drag(page, tokens(before, "entrance")[0])
    unsound = saved_plan(page)
    server.terminate()
    server.wait()
    drag(page, tokens(before, "chest")[0])
    expect(page.locator("#notice")).to_contain_text("Delvekit is not answering.")

    serve(address.rstrip("/").rpartition(":")[2])
    page.reload()
    settled(page)
    assert saved_plan(page) == unsound
    expect(page.locator("#faults")).to_contain_text("It has 1 entrance for 2 players.")
    expect(button(page, "Make the kit")).to_be_disabled()
    press(page, "Undo")
    assert kit(page)[0] == before
    context.close()


def test_the_hosts_own_files_reach_the_kit_and_outlast_a_reload(page, request, tmp_path):
    root = request.path.parents[1]
    pieces = (root / "templates/tilesets/express.toml").read_text(encoding="utf-8")
    (tmp_path / "my set.toml").write_text(re.sub(r'name = ".*"', 'name = "attic"', pieces, count=1), encoding="utf-8")
    (tmp_path / "dusk.toml").write_text('base = "moonlight"\n')
    files = [*tmp_path.iterdir(), root / "docs/examples/house-rules.toml", root / "docs/examples/party.toml"]
    visit(page)
    drop(page, "bad.toml", 'base = "stone"\n[page]\nink = "nope"\n')
    expect(page.locator("#file-notice")).to_contain_text("bad.toml cannot be used as a theme")
    assert "delvekit-" not in page.locator("#file-notice").inner_text()
    page.locator("#file").set_input_files(files)
    expect(page.locator("#own .opened")).to_have_count(4)
    page.reload()
    settled(page)
    for flag in ("--tiles my-set.toml", "--theme dusk.toml", "--party party.toml", "--rules house-rules.toml"):
        expect(page.locator("#command")).to_contain_text(flag)
    record, words = opened_kit(downloaded(page, "Download the kit (zip)"))
    assert record["levels"][0]["placements"] and record["settings"]["tiles"] == ["attic"]
    assert squeezed("Brakka") in words and squeezed("Dire Wolves") in words
    press(page, "Stop using my set.toml")
    expect(page.locator("#command")).not_to_contain_text("--tiles")
