"""The isometric view, judged by its pixels."""

import io

import msgspec
import numpy as np
import pytest
from PIL import Image

from delvekit.layouts.grid import block
from delvekit.layouts.model import Dungeon, Level, Link, Settings, Space, Table
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.pdf import to_png
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.guide.isometric import isometric_view
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import load_theme
from delvekit.printables.tiles.isometric import paste, projected
from delvekit.rule_sets import generate


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(to_png(picture, 1))).convert("RGB")).astype(int)


def door_seen(walls):
    """How many pixels show of a door between two rooms."""
    rooms = [(0, 0, 6, 3), (0, 3, 6, 2)]
    spaces = tuple(Space("AB"[index], "chamber", tuple(block(*room))) for index, room in enumerate(rooms))
    door = Link("door", (((2, 2), (2, 3)), ((3, 2), (3, 3))))
    dungeon = Dungeon("Test", Settings(), Table(20, 20), (Level(spaces, (door,)),))
    theme = load_theme()
    theme = msgspec.structs.replace(theme, art=msgspec.structs.replace(theme.art, wood="#0000ff"))
    image = pixels(isometric_view(dungeon, PrintOptions(walls=walls, theme=theme), 600, 600))
    return int((image[..., 2] - image[..., 0] > 80).sum())


def test_a_door_stands_whatever_the_walls():
    assert door_seen("flat") == door_seen("poster") > 1000
    # No wall of its own doorway, nor any behind it, may cover the door.
    assert door_seen("folded") > 0.9 * door_seen("flat")


@pytest.mark.parametrize("surface", [lambda x, y: (x, y, 0), lambda x, y: (x, 0, -y), lambda x, y: (0, -x, -y)])
def test_art_lands_where_its_surface_is(surface):
    art, scene, page = Picture(), Picture(), Picture(200, 200)
    art.draw(Path().circle(1.5, 0.5, 0.1), fill="#000000")
    paste(scene, art, surface)
    page.place(scene, 100, 100, scale=40)
    rows, columns = np.nonzero(pixels(page)[..., 0] < 128)
    assert (columns.mean(), rows.mean()) == pytest.approx(100 + 40 * np.array(projected(surface(1.5, 0.5))), abs=1)


@pytest.mark.parametrize(("players", "walls"), [(2, "folded"), (3, "poster"), (6, "folded")])
def test_the_view_fills_its_box_and_stays_inside(players, walls):
    page = Picture(540, 420)
    page.place(isometric_view(generate(Settings(players=players, seed=4)), PrintOptions(walls=walls), 500, 380), 20, 20)
    rows, columns = np.nonzero(pixels(page).min(axis=2) < 250)
    assert min(rows.min(), columns.min()) >= 20 and rows.max() < 400 and columns.max() < 520
    assert max(np.ptp(rows) / 380, np.ptp(columns) / 500) > 0.9
