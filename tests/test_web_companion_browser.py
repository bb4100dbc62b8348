"""Two phones in Chromium, at a game whose server is killed and started again."""

import re
import tomllib
from contextlib import ExitStack

from browsing import SLOW_ROUTES, SMALL
from companion_table import free_port, serving
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
USUAL_CELLS = """[...document.querySelectorAll(".attacks")].slice(0, 2)
    .flatMap((grid) => [...grid.querySelectorAll(".cell")])
    .map((cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return { x, y, width, height, hit: cell.contains(document.elementFromPoint(x + width / 2, y + height / 2)) };
    })"""


def press(page, name):
    """By the keyboard, which the guard against double taps lets through at any speed."""
    scope = page.locator("#sheet") if page.locator("#sheet[open]").count() else page
    scope.get_by_role("button", name=re.compile(f"^{name}")).first.press("Enter")


def test_an_evening_on_two_phones(browser, tmp_path):
    games, port, faults = tmp_path / "games.sqlite", free_port(), []
    with ExitStack() as stack:
        server, address = stack.enter_context(serving(games, port))
        host = stack.enter_context(browser.new_context()).new_page()
        host.route(SLOW_ROUTES, lambda route: None)
        host.goto(address + SMALL)
        host.get_by_role("button", name="Start a game").click()
        link = host.locator("#link").inner_text()
        assert link.startswith(f"http://127.0.0.1:{port}/play/")
        host.locator(".qr").evaluate("image => image.decode()")
        host.close()

        ann, bob = phones = [stack.enter_context(browser.new_context(**PHONE)).new_page() for _ in range(2)]
        for phone in phones:
            phone.on("pageerror", lambda error: faults.append(error))
            phone.on("response", lambda response: response.ok or faults.append(response.url))
            phone.goto(link)

        # Both taps are made before either phone hears of the other's.
        for phone in phones:
            expect(phone.locator(".step")).to_contain_text("The game is dealt")
        bob.context.set_offline(True)
        ann.evaluate("window.taps = [1, 2].map((detail) => new MouseEvent('click', { detail, bubbles: true })), 0")
        for _ in range(2):  # a double tap, whose first half is answered before the second is handled
            ann.get_by_role("button", name="Hinder a rival").evaluate("button => button.dispatchEvent(taps.shift())")
            expect(ann.get_by_role("button", name="Hinder a rival")).to_contain_text("1 left")
        press(bob, "Hinder a rival")
        expect(bob.locator("#offline")).to_be_visible()
        bob.context.set_offline(False)
        expect(bob.locator("#notice")).to_contain_text("not done twice")
        expect(bob.get_by_role("button", name="Hinder a rival")).to_contain_text("1 left")
        assert ann.request.get(link.replace("/play/", "/api/games/")).json()["seen"] == 1

        press(ann, "Table")
        ann.get_by_label("We roll our own dice").check()
        press(ann, "Play")
        press(ann, "Test a token")
        expect(bob.locator("#asking")).to_contain_text("Testing a token")

        # The server dies in the middle of a step. The answer is kept, even across a reload.
        server.kill()
        server.wait()
        press(ann, "3$")
        expect(ann.locator("#offline")).to_be_visible()
        ann.goto("about:blank")
        stack.enter_context(serving(games, port))
        ann.goto(link)
        for phone, purpose, face in ((bob, "Tier", 1), (ann, "Low critters", 16), (bob, "How many", 1)):
            expect(phone.locator("#asking")).to_contain_text(purpose)
            press(phone, f"{face}$")
        expect(ann.locator(".chip", has_text="Gargoyle")).to_have_count(1)

        # One tap is a whole attack, by any figure. On the smallest phone, all the usual ones are in sight.
        bob.set_viewport_size({"width": 360, "height": 640})
        archer = bob.locator(".who", has_text="Arrow").locator("b").first.inner_text()
        press(bob, "Gargoyle: Blow at")
        expect(bob.locator(".step")).to_contain_text("Gargoyle attacks")
        bob.evaluate("scrollTo(0, 0)")
        places = bob.evaluate(USUAL_CELLS)
        assert len(places) == 10 and all(cell["hit"] and min(cell["width"], cell["height"]) >= 44 for cell in places)
        press(bob, f"{archer}: Arrow at Gargoyle")
        expect(bob.get_by_role("group", name="Shot past anyone?")).to_be_visible()
        assert bob.evaluate(USUAL_CELLS) == places  # nothing has moved under the thumb
        expect(ann.locator(".step")).to_contain_text(f"{archer} attacks Gargoyle")
        assert [phone.evaluate("document.documentElement.scrollWidth") for phone in phones] == [390, 360]
        press(ann, "Undo")
        expect(bob.locator(".step h3")).to_have_text("Gargoyle: blow")

        for name in ("Table", "End the game", "End it now"):
            press(bob, name)
        with ann.expect_download() as download:
            ann.get_by_role("link", name="Save the file of Red Flame").click()
        party = tomllib.loads(download.value.path().read_text(encoding="utf-8"))
        assert (party["name"], party["games"], party["members"][0]["rnd"]) == ("Red Flame", 1, 1)
    assert not faults
