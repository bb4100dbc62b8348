import io
import json
from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import read_template
from delvekit.layouts.model import TOKEN_KINDS, Marker
from delvekit.printables.drawing.glyphs import STENCIL_UNITS
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.pdf import to_png
from delvekit.printables.drawing.picture import Picture, Text
from delvekit.printables.drawing.stencils import built_outlines
from delvekit.printables.icons import critter_icon, icon
from delvekit.printables.theme import load_theme
from delvekit.printables.tokens.faces import token_face
from delvekit.rules.rulebook import load_rulebook

BLACK = "#000000"
CATALOGUE = read_template("icons.toml", dict[str, dict[str, str]])
FIGURES = [f"{view}:{name}" for name in read_template("icons/figures.toml", dict) for view in ("own", "shadow")]


def ink(picture):
    """Where a picture has ink, when it is drawn 100 across in the middle of 120."""
    page = Picture(120, 120)
    page.place(picture, 60, 60, scale=100)
    return np.asarray(Image.open(io.BytesIO(to_png(page, 1))).convert("L")) < 230


def face(kind, number=None, name="", **how):
    return token_face(Marker(kind, ((0, 0),), number, name), load_theme(), **how)


def outline(picture):
    """The ink, with each row filled in from its first mark to its last."""
    marks = ink(picture)
    return np.maximum.accumulate(marks, 1) & np.maximum.accumulate(marks[:, ::-1], 1)[:, ::-1]


def test_every_icon_is_centred_and_one_across():
    for name in [*CATALOGUE["things"], *CATALOGUE["critters"].values(), *FIGURES]:
        marks = ink(icon(name, BLACK))
        rows, columns = np.nonzero(marks)
        assert max(np.ptp(rows), np.ptp(columns)) == pytest.approx(100, abs=3), name
        assert (rows.min() + rows.max(), columns.min() + columns.max()) == pytest.approx((119, 119), abs=4), name
        assert 0.1 < marks.sum() / 100**2 < 0.9, name


def test_the_shipped_icons_are_what_their_steps_build():
    built = built_outlines()
    assert json.loads(files("delvekit.templates").joinpath("icons/outlines.json").read_bytes()).keys() == built.keys()
    for name, rings in built.items():
        path, fresh = Path(), Picture()
        for ring in rings:
            path.polygon(np.divide(ring, STENCIL_UNITS))
        fresh.draw(path, fill=BLACK)
        # By ink, since another version of shapely may choose other points along the same outline.
        assert (ink(fresh) != ink(icon(name, BLACK))).sum() < 10, f"{name}: run docs/make_icons.py"


def test_a_shadow_lacks_the_figures_details():
    assert ink(icon("shadow:boss", BLACK)).sum() > ink(icon("own:boss", BLACK)).sum() + 50


def test_every_critter_in_the_charts_has_an_icon_of_its_kind():
    rulebook, general = load_rulebook(), critter_icon("Thing from Below", BLACK)
    names = [critter.name for tier in rulebook.critters for critter in rulebook.critters_of(tier)]
    assert len(names) > 50
    assert general is icon(CATALOGUE["things"]["critter"], BLACK)
    assert [name for name in names if critter_icon(name, BLACK) is general] == []


@pytest.mark.parametrize(
    ("name", "relative", "stranger"),
    [
        ("Vampire Bats", "Giant Bat", "Vampire"),
        ("Dragon (young)", "DRAGONS", "Hydra"),
        ("Orc Shaman", "Orcs", "Orc Champion"),
        ("Frost Giants", "Hill Giant", "Giant Weasel"),
        ("Fire Elemental", "Living Fire", "Fire Giant"),
    ],
)
def test_relatives_share_an_icon(name, relative, stranger):
    assert critter_icon(name, BLACK) is critter_icon(relative, BLACK)
    assert critter_icon(name, BLACK) is not critter_icon(stranger, BLACK)


def test_kinds_of_token_differ_in_outline_and_stay_inside_their_square():
    outlines = [outline(face(kind)) for kind in TOKEN_KINDS] + [outline(face("objective", lair=True))]
    for shape in outlines:
        assert shape[9:111, 9:111].sum() == shape.sum()
    for first, second in combinations(outlines, 2):
        assert (first ^ second).sum() > 500


def test_containers_share_an_outline():
    for name in ("barrel", "crate", "sack", "prize"):
        assert (outline(face("chest", name=name)) == outline(face("chest"))).all()


def test_a_special_spot_shows_its_name_or_else_its_kind():
    plain = ink(face("special"))
    assert (ink(face("special", name="orrery")) == plain).all()
    for name in ("altar", "pool", "crypt", "statue", "fountain", "idol"):
        assert (ink(face("special", name=name)) ^ plain).sum() > 300


@pytest.mark.parametrize("kind", ["entrance", "objective", "portal"])
@pytest.mark.parametrize("number", [1, 12])
def test_numbers_can_be_read_on_a_small_map(kind, number):
    (text,) = (mark for mark in face(kind, number).marks if isinstance(mark, Text))
    assert text.text == str(number)
    assert text.size * 12 >= 6


@pytest.mark.parametrize("name", ["mdi:cards-heart", "rpg:nothing", "own:nothing", "nothing"])
def test_an_unknown_icon_is_named(name):
    with pytest.raises(DelvekitError, match=f"no icon called '{name}'"):
        icon(name, BLACK)
