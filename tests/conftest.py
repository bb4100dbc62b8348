import gc
import os
import secrets
from functools import cache
from random import Random

import pytest
from stock import FOLDER_VARIABLE, remembered

from delvekit import kit
from delvekit.generator import dungeoncrawl

pytest_plugins = ["browsing"]

# As the commands do: drawing makes many objects and few cycles, and looking for them slows the tests by a fifth.
gc.set_threshold(500_000)

# Many kits differ only in their pages, and have one map. PDFium gives the same pixels for the same bytes.
kit.rendered = cache(kit.rendered)

# The slowest files start first, so that no core is left to finish one alone.
FIRST = (
    "test_generator.py",
    "test_web_hurry.py",
    "test_web_edit_browser.py",
    "test_web_browser.py",
    "test_commands.py",
    "test_boxes.py",
    "test_keeping_files.py",
    "test_playtest.py",
    "test_web.py",
    "test_refusals.py",
    "test_web_companion_browser.py",
    "test_web_firefox.py",
    "test_game_refereed.py",
    "test_room_decks.py",
    "test_double_decker.py",
    "test_web_playtest_browser.py",
    "test_work.py",
    "test_importing.py",
    "test_box_guide.py",
    "test_places.py",
)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: FIRST.index(item.path.name) if item.path.name in FIRST else len(FIRST))


@pytest.fixture(autouse=True)
def no_chance(request, monkeypatch):
    """Where a test gives no seed, the one that Delvekit chooses is still the same on every run."""
    monkeypatch.setattr(secrets, "randbelow", Random(request.node.nodeid).randrange)


def pytest_sessionfinish():
    gc.freeze()  # or pytest would search all that the run has cached for cycles, five times over


def pytest_configure(config):
    config.addinivalue_line("markers", "afresh: every dungeon is really dug, and none is taken from another test")


@pytest.fixture(scope="session", autouse=True)
def shared_dungeons(tmp_path_factory, worker_id):
    """Gives the true `generate`."""
    own, generate = tmp_path_factory.getbasetemp(), dungeoncrawl.generate
    (folder := (own if worker_id == "master" else own.parent) / "dungeons").mkdir(exist_ok=True)
    os.environ[FOLDER_VARIABLE] = str(folder)
    dungeoncrawl.generate = remembered(generate, folder)
    return generate


@pytest.fixture(autouse=True)
def afresh(request, monkeypatch, shared_dungeons):
    if request.node.get_closest_marker("afresh"):
        monkeypatch.setattr(dungeoncrawl, "generate", shared_dungeons)
