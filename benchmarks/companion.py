"""How soon every phone shows a tap: six phones in Chromium, on loopback, early and late in a long game.

python3 run.py benchmark companion
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any
from urllib.request import Request, urlopen

from playwright.sync_api import Page, sync_playwright

PHONES = 6
TAPS = 30
LONG_GAME = 2000  # taps
PAUSE = (0.1, 0.4)  # seconds between taps, so that they fall anywhere in the phones' polling
# Each page notes when it was last tapped, and when it last drew a change.
WATCH = """() => {
    addEventListener("click", () => (window.tapped = Date.now()), true);
    const observer = new MutationObserver(() => (window.drawn = Date.now()));
    observer.observe(document.querySelector("main"), { childList: true });
}"""


def post(address: str, body: bytes, kind: str = "application/json") -> Any:
    with urlopen(Request(address, body, {"Content-Type": kind})) as response:
        return json.load(response)


def play_on(route: str) -> None:
    """Fights in which nobody stays hurt, so that the game never ends."""
    with urlopen(route) as response:
        view = json.load(response)

    def tap(do: str, **fields: Any) -> None:
        entry = {"id": str(view["seen"]), "seen": view["seen"], "tap": {"do": do, **fields}}
        view.update(post(route, json.dumps(entry).encode()))

    while view["seen"] < LONG_GAME:
        tap("Summon", tier="low")
        hero = next(figure for figure in view["figures"] if figure["party"] == view["active"])
        for critter in [figure["number"] for figure in view["figures"] if not figure["party"]]:
            tap("Attack", figure=critter, power="blow", targets=[hero["number"]])
            tap("Attack", figure=hero["number"], power="blow", targets=[critter])
            tap("Remove", figure=critter)
        tap("SetWounds", figure=hero["number"], left=hero["wounds"])
        tap("EndTurn")


def delays(phones: list[Page]) -> list[int]:
    """From a tap to the last phone's showing it. Every other tap is an undo, which replays the whole game."""
    found, random = [], Random(1)
    for number in range(TAPS):
        time.sleep(random.uniform(*PAUSE))
        phones[0].get_by_role("button", name="Undo" if number % 2 else "Hinder a rival").press("Enter")
        tapped = phones[0].evaluate("window.tapped")
        for phone in phones:
            phone.wait_for_function("(tapped) => window.drawn > tapped", arg=tapped, polling=50)
        found.append(max(phone.evaluate("window.drawn") for phone in phones) - tapped)
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "delvekit", "serve", "--port", "0", "--no-browser"]
        command += ["--phones-at", "127.0.0.1", "--phones-port", "0", "--games", str(Path(folder, "games.sqlite"))]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                host = server.stdout.readline().split()[-1]
                query = f"players={PHONES}&seed=7&dice=1"
                key = post(f"{host}api/games?{query}", b"--x--\r\n", "multipart/form-data; boundary=x")["key"]
                with urlopen(route := f"{host}api/games/{key}") as response:
                    link = json.load(response)["link"]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                for stage in ("a new game", f"{LONG_GAME:,} taps"):
                    if stage != "a new game":
                        play_on(route)
                    phones = [browser.new_page(viewport={"width": 390, "height": 760}) for _ in range(PHONES)]
                    for phone in phones:
                        phone.goto(link)
                        phone.locator(".step").wait_for()
                        phone.evaluate(WATCH)
                    times = delays(phones)
                    print(f"After {stage}: median {statistics.median(times):.0f} ms, slowest {max(times)} ms")
                    for phone in phones:
                        phone.close()
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
