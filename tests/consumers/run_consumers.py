"""Our exports, given to other people's own code. Not part of the suite: docs/exports.md says how to run it.

Each test is told by a variable where its consumer lies, and is skipped without it.
"""

import base64
import io
import json
import os
import re
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image
from programs import program
from referee import Referee
from test_exports_notes import hall

import delvekit
from delvekit.layouts.file import encode

HERE = Path(__file__).parent
SETTINGS = {
    "vault": {"seed": 7, "vault": True},
    "caves": {"seed": 12, "plan": "warren"},
    "hero-quest": {"seed": 2, "system": "hero-quest"},
}


def consumer(variable):
    return Path(os.environ.get(variable) or pytest.skip(f"{variable} is not set")).resolve()


@cache
def generated(name):
    return delvekit.generate(delvekit.Settings(**SETTINGS[name]))


@pytest.fixture(params=[*SETTINGS, "long"])
def dungeon(request):
    return hall(100) if request.param == "long" else generated(request.param)


@pytest.fixture
def uvtt(dungeon, tmp_path):
    return delvekit.export(dungeon, "uvtt", tmp_path)[0]


@pytest.fixture
def tab(browser):
    """An empty page that can reach no server."""
    context = browser.new_context()
    context.route(re.compile("^https?:"), lambda route: route.fulfill(content_type="text/html", body="<body></body>"))
    page = context.new_page()
    page.goto("http://localhost/")
    yield page
    context.close()


def load(tab, *scripts):
    for script in scripts:
        tab.add_script_tag(path=script)


def require_the_same_map(dungeon, walls, doors):
    """`walls` and `doors` are lines, in squares from the picture's corner. They must stop just the right steps."""
    referee = Referee(json.loads(encode(dungeon)))
    cells = np.array(list(referee.space))
    corner = cells.min(axis=0) - np.maximum(2, (10 - np.ptp(cells, axis=0)) // 2)  # a side has 11 squares at least
    shapes = {
        kind: shapely.MultiLineString([(np.array(line) + corner).tolist() for line in lines])
        for kind, lines in (("wall", walls), ("door", doors))
    }
    becomes = {"open": [], "wall": ["wall"], "secret": ["wall"], "door": ["door"], "portcullis": ["door"]}
    for x, y in referee.free:
        for other in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - referee.opaque:
            step = shapely.LineString(np.array([(x, y), other]) + 0.5)
            found = [kind for kind, shape in shapes.items() if shape.intersects(step)]
            assert found == becomes[referee.between((x, y), other)], (x, y, other)


def test_foundrys_battlemap_importer(tab, dungeon, uvtt):
    load(tab, HERE / "battlemap_importer.js", consumer("DD_IMPORT"))
    scene = tab.evaluate("([name, text]) => importMap(name, text)", [uvtt.name, uvtt.read_text()])
    # Measured in the squares of the grid that the scene ends up with, whatever the file said.
    lines = {0: [], 1: []}
    for wall in scene["walls"]:
        assert wall["c"][:2] != wall["c"][2:]
        ends = np.reshape(wall["c"], (2, 2)) - (scene["sceneX"], scene["sceneY"])
        lines[wall.get("door", 0)].append(ends / scene["size"])
    require_the_same_map(dungeon, lines[0], lines[1])
    assert len(scene["lights"]) == len(json.loads(uvtt.read_text())["lights"])
    assert scene["uploads"] == [level["background"]["src"] for level in scene["levels"]]


def test_roll20s_script_with_the_picture_that_the_docs_name(tab, dungeon, uvtt, tmp_path):
    load(tab, HERE / "roll20.js", consumer("ROLL20_SCRIPT"))
    pictures = delvekit.export(dungeon, "image", tmp_path)
    picture = next(path for who in ("-explored-", "-player-") for path in pictures if who in path.name)
    width, height = (70 * int(squares) for squares in picture.stem.split("_")[-1].split("x"))
    text = re.sub(r'"image": "[^"]*"', '"image": ""', uvtt.read_text())
    result = tab.evaluate("(given) => importMap(given)", {"text": text, "width": width, "height": height})
    assert "Import complete" in result["chat"][-1]
    walls, doors = [], []
    for each in result["made"]:
        if each["type"] == "pathv2":  # placed by the middle of its box
            points = np.array(json.loads(each["points"]))
            walls.append((points - points.max(axis=0) / 2 + (each["x"], each["y"])) / 70)
        elif each["type"] == "door":  # whose y runs upward
            ends = np.array([(each["x"] + end["x"], each["y"] + end["y"]) for end in each["path"].values()])
            doors.append(ends * (1, -1) / 70)
    require_the_same_map(dungeon, walls, doors)


def test_owlbears_importer(tab, dungeon, uvtt):
    script = """async ([source, name, text]) => {
        const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        const { uploadSceneFromVTT, OBR } = await import(address);
        let scene;
        Object.defineProperty(OBR.player, "id", { value: "host" });
        OBR.notification.show = () => {};
        OBR.assets.uploadScenes = (scenes) => ([scene] = scenes);
        await uploadSceneFromVTT(new File([text], name));
        const { width } = await createImageBitmap(scene.baseMap.file);
        return { items: scene.items, across: width / scene.baseMap.grid.dpi, dpi: scene.grid.dpi ?? 150 };
    }"""
    scene = tab.evaluate(script, [consumer("OWLBEAR_IMPORTER").read_text("utf-8"), uvtt.name, uvtt.read_text()])
    assert scene["across"] == json.loads(uvtt.read_text())["resolution"]["map_size"]["x"]
    walls, doors = [], []
    for item in scene["items"]:
        marks = item["metadata"].get("rodeo.owlbear.dynamic-fog/doors", [])
        assert not any(mark["open"] for mark in marks)
        (doors if marks else walls).append(np.array(item["commands"])[:, 1:] / scene["dpi"])
    require_the_same_map(dungeon, walls, doors)


def test_the_fantasy_grounds_converter(dungeon, uvtt, tmp_path):
    (settings := tmp_path / "empty.conf").touch()
    subprocess.run([sys.executable, consumer("UVTT2FGU"), "-c", settings, "-o", tmp_path, uvtt], check=True)
    root = ElementTree.parse(uvtt.with_suffix(".xml"))
    with Image.open(uvtt.with_suffix(".png")) as picture:
        middle, pixels = np.array(picture.size) / 2, int(root.findtext("gridsize").split(",")[0])
    walls, doors = [], []
    for occluder in root.iter("occluder"):
        points = (np.array(occluder.findtext("points").split(","), float).reshape(-1, 2) * (1, -1) + middle) / pixels
        if occluder.find("toggleable") is None:
            walls.append(points)
        else:  # a thin box, with the door down its length
            sides = sorted(pairwise([*points, points[0]]), key=lambda side: np.hypot(*(side[0] - side[1])))
            doors.append([np.mean(side, axis=0) for side in sides[:2]])
    require_the_same_map(dungeon, walls, doors)


@pytest.mark.parametrize("renderer", ["CANVAS", "WEBGL"])
def test_phaser_draws_what_tiled_draws(tab, renderer, tmp_path):
    load(tab, consumer("PHASER"), HERE / "phaser.js")
    dungeon = generated("vault")
    _, tmj, tiles = delvekit.export(dungeon, "tiled", tmp_path, pixels=32)
    given = {"map": tmj.read_text(), "tiles": f"data:image/png;base64,{base64.b64encode(tiles.read_bytes()).decode()}"}
    result = tab.evaluate("(given) => drawMap(given)", given | {"renderer": renderer})
    assert result["markers"] == [marker.kind for marker in dungeon.levels[0].markers]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)}
    subprocess.run([program("tmxrasterizer"), tmj, tmp_path / "tiled.png"], env=environment, check=True)
    tiled = Image.open(tmp_path / "tiled.png").convert("RGBA")
    expected = Image.alpha_composite(Image.new("RGBA", tiled.size, "white"), tiled)
    drawn = Image.open(io.BytesIO(base64.b64decode(result["picture"].split(",")[1]))).convert("RGBA")
    assert np.abs(np.array(drawn, int) - np.array(expected, int)).max() <= 8


def test_foundrys_types_take_the_scene_and_the_journal(tmp_path):
    types = consumer("FOUNDRY_TYPES")
    scene, journal = (path.read_text() for path in delvekit.export(generated("vault"), "foundry", tmp_path)[:2])
    # The types take no bare number where Foundry has a constant. So each is named, and must be one that it has.
    senses = {"0": "WALL_SENSE_TYPES.NONE", "20": "WALL_SENSE_TYPES.NORMAL"}
    constants = {
        **dict.fromkeys(("sight", "light", "sound"), senses),
        "move": {"20": "WALL_MOVEMENT_TYPES.NORMAL"},
        "door": {"0": "WALL_DOOR_TYPES.NONE", "1": "WALL_DOOR_TYPES.DOOR", "2": "WALL_DOOR_TYPES.SECRET"},
        "ds": {"0": "WALL_DOOR_STATES.CLOSED"},
        "type": {"1": "GRID_TYPES.SQUARE"},
        "format": {"1": "JOURNAL_ENTRY_PAGE_FORMATS.HTML"},
        "default": {"0": "DOCUMENT_OWNERSHIP_LEVELS.NONE", "-1": "DOCUMENT_OWNERSHIP_LEVELS.INHERIT"},
    }
    source = f"const scene: Scene.CreateData = {scene};\nconst journal: JournalEntry.CreateData = {journal};\n"
    source = re.sub(
        rf'"({"|".join(constants)})": (-?\d+)', lambda at: f"{at[1]}: CONST.{constants[at[1]][at[2]]}", source
    )
    source = re.sub(r',\s*"checksum": "[^"]*"', "", source)  # Foundry drops a key that it does not know
    flags = "interface FlagConfig { Scene: Ours; JournalEntry: Ours; Tile: Ours }\ntype Ours = { delvekit: object };\n"
    (tmp_path / "documents.ts").write_text(
        f'/// <reference path="{types.as_posix()}/src/index.d.mts" />\n{flags}{source}'
    )
    options = ["--noEmit", "--strict", "--skipLibCheck", "--target", "esnext", "--moduleResolution", "bundler"]
    result = subprocess.run(
        [program("tsc"), *options, "--module", "esnext", tmp_path / "documents.ts"], capture_output=True
    )
    assert result.returncode == 0, result.stdout.decode()[:3000]
