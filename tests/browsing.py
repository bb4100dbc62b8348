"""`delvekit serve` in a process of its own, Chromium in front of it, and what a host does there."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from programs import program

SERVE = [sys.executable, str(Path(__file__).with_name("stocked_delvekit.py")), "serve", "--no-browser"]
SMALL = "?players=2&seed=7"
PATIENCE = 90_000  # milliseconds; only a failure waits so long
SLOW_ROUTES = re.compile(r"/api/(kit|miniature\.png)\?")
# The page's rolls are the same on every run. The count goes on across a reload, so that no seed comes twice.
SEEDED_CHANCE = """Math.random = () => {
    if (location.protocol !== "http:") return 0;
    sessionStorage.chance = (Number(sessionStorage.chance ?? 1) * 48271) % 2147483647;
    return sessionStorage.chance / 2147483647;
}"""
# Chromium would build a hidden address bar for every window, and start a spare process: half of all that a test cost.
# It takes only one such list, so the last lines repeat those of Playwright's own that bear on these tests.
UNUSED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "PaintHolding"),
)

expect.set_options(timeout=PATIENCE)


def settled(page):
    expect(page.locator("#stage")).not_to_have_attribute("aria-busy", "true")
    return dict(parse_qsl(urlsplit(page.url).query))


def visit(page, query=SMALL):
    page.goto(f"/{query}")
    return settled(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def press(page, name):
    button(page, name).click()
    return settled(page)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_bytes()


def shown_file(page):
    return json.loads(downloaded(page, "Export"))


def drawn(page):
    """The map that is showing, drawn afresh on a canvas.

    A screenshot will not do: Chromium smooths the edges of one scaled SVG differently from frame to frame.
    """
    return page.locator("#map").evaluate(
        """async (image) => {
            await image.decode();
            const canvas = Object.assign(document.createElement("canvas"), { width: 300, height: 400 });
            canvas.getContext("2d", { willReadFrequently: true }).drawImage(image, 0, 0, 300, 400);
            return canvas.toDataURL();
        }"""
    )


def drop(page, name, text):
    script = (
        "([name, text]) => { const held = new DataTransfer(); held.items.add(new File([text], name)); return held }"
    )
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(script, [name, text])})


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        switches = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(UNUSED_FEATURES)}"]
        yield playwright.chromium.launch(executable_path=program("chromium"), args=switches)


@pytest.fixture(scope="session")
def address(shared_dungeons):
    with subprocess.Popen([*SERVE, "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()
        assert server.communicate(timeout=60)[1] == "", "the server complained, or did not stop cleanly"


@pytest.fixture
def page(browser, address):
    """No script may fail, and nothing may be asked of any other server.

    Motion is off unless a test turns it on, since a pulsing button is drawn sixty times a second while a test waits.
    """
    context = browser.new_context(base_url=address, viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    context.add_init_script(SEEDED_CHANCE)
    page, faults, asked = context.new_page(), [], []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: asked.append(request.url))
    # Every dungeon would set off a kit and five miniatures. These are left unanswered, unless a test lets them by.
    page.route(SLOW_ROUTES, lambda route: None)
    yield page
    context.close()
    assert faults == []
    assert [url for url in asked if not url.removeprefix("blob:").startswith((address, "data:"))] == []
