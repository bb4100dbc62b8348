"""The page's downloads in a stock Firefox. Playwright cannot drive one, so this speaks WebDriver BiDi to it."""

import io
import json
import subprocess
import time
import tomllib
import zipfile

import pytest
from browsing import PATIENCE, SMALL
from programs import program
from pypdf import PdfReader
from websockets.sync.client import connect

import delvekit


class Firefox:
    def __init__(self, socket, downloads):
        self.socket, self.downloads = socket, downloads
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE / 1000))
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def run(self, script):
        target = {"context": self.tab}
        return self.ask("script.evaluate", expression=script, target=target, awaitPromise=True, userActivation=True)[
            "result"
        ]

    def wait_for(self, selector):
        until(lambda: self.run(f"!!document.querySelector('{selector}')?.checkVisibility()")["value"])

    def download(self, button, ending):
        """Firefox makes an empty file at once, and fills it by way of a `.part` file."""
        self.wait_for(f"{button}:enabled")
        self.run(f"document.querySelector('{button}').click()")
        return until(lambda: next((file for file in self.downloads.glob(f"*{ending}") if file.stat().st_size), None))


def until(condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    profile, downloads = map(tmp_path_factory.mktemp, ("profile", "downloads"))
    settings = {"browser.download.folderList": 2, "browser.download.dir": str(downloads), "pdfjs.disabled": True}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in settings.items())
    )
    command = [program("firefox-esr", "firefox"), "--headless", "--remote-debugging-port", "0", "--profile", profile]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            listening = next(line for line in process.stderr if "BiDi listening on" in line).split()[-1]
            with connect(f"{listening}/session", proxy=None) as socket:
                yield Firefox(socket, downloads)
        finally:
            process.terminate()


def test_a_kit_downloads_under_its_name_and_its_zip_opens_again(firefox, address):
    firefox.visit(f"{address}{SMALL}&name=Łucja’s Halls")
    kit = firefox.download("#zip", ".zip")
    assert kit.name == "łucjas-halls-kit.zip"
    assert len(PdfReader(io.BytesIO(zipfile.ZipFile(kit).read("łucjas-halls-kit/guide.pdf"))).pages) > 3

    firefox.visit(f"{address}?players=2&seed=1")
    firefox.wait_for("#open:enabled")
    chooser = {"sharedId": firefox.run("document.getElementById('file')")["sharedId"]}
    firefox.ask("input.setFiles", context=firefox.tab, element=chooser, files=[str(kit)])
    firefox.wait_for("#opened")
    firefox.ask("browsingContext.reload", context=firefox.tab, wait="complete")
    assert delvekit.load(firefox.download("#save-export", ".json")) == delvekit.load(kit)


def test_after_a_reload_no_button_can_be_pressed_before_it_works(firefox, address):
    """Firefox would enable again whatever was enabled before."""
    firefox.visit(f"{address}{SMALL}")
    firefox.wait_for("#zip:enabled")
    hang = firefox.ask("script.addPreloadScript", functionDeclaration="() => { fetch = () => new Promise(() => {}) }")
    firefox.ask("browsingContext.reload", context=firefox.tab, wait="interactive")
    firefox.ask("script.removePreloadScript", **hang)
    assert firefox.run("['zip', 'roll', 'open'].filter((id) => !document.getElementById(id).disabled).join()") == {
        "type": "string",
        "value": "",
    }


def test_a_party_downloads_as_its_sheet_and_its_file(firefox, address):
    heroes = [{"name": name, "class": "thief", "race": "elf"} for name in ("Ash", "Birch", "Cedar")]
    firefox.visit(f"{address}party#{json.dumps({'name': 'The Copse', 'members': heroes})}")
    assert PdfReader(firefox.download("#sheet", ".pdf")).metadata.title == "The Copse"
    assert tomllib.loads(firefox.download("#party-file", ".toml").read_text("utf-8"))["members"] == heroes
