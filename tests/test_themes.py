"""Themes: the shipped ones, a host's own file, and the ink that they use."""

from functools import cache

import msgspec
import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from delvekit.basics.errors import DelvekitError
from delvekit.cli.themes import theme as theme_command
from delvekit.layouts.model import Settings
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import load_theme, theme_names
from delvekit.printables.tiles import plan_tiles, tile_pages
from delvekit.rule_sets import generate


def theme_of(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    return load_theme(tmp_path / "mine.toml")


def contrast(*colours):
    """The ratio that the Web Content Accessibility Guidelines define."""
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    light = linear @ (0.2126, 0.7152, 0.0722) + 0.05
    return light.max() / light.min()


@cache
def planned(seed):
    return plan_tiles(generate(Settings(players=2, seed=seed)), PrintOptions())


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(("name", "most"), [("stone", 0.15), ("ink-saver", 0.06)])
def test_tile_sheets_keep_to_their_ink(name, most, seed):
    pdf = to_pdf(tile_pages(planned(seed), PrintOptions(theme=load_theme(name))), "")
    greys = [np.mean(page.render(scale=1.5).to_pil().convert("L")) for page in pypdfium2.PdfDocument(pdf)]
    assert 0.01 < 1 - np.mean(greys) / 255 <= most


@pytest.mark.parametrize("name", theme_names())
def test_labels_and_grid_stand_out(name):
    theme = load_theme(name)
    for ground in (theme.page.paper, theme.page.tint, theme.art.floor):
        assert min(contrast(ground, ink) for ink in (theme.page.ink, theme.page.faint)) >= 4.5
    assert contrast(theme.page.accent, theme.page.paper) >= 4.5
    assert contrast(theme.art.grid, theme.art.floor) >= 2


@pytest.mark.parametrize("typed", ["INK-SAVER", "Ink Saver", "ink_saver", "inksaver"])
def test_a_name_is_read_in_any_spelling(typed):
    assert load_theme(typed) is load_theme("ink-saver")


@pytest.mark.parametrize(
    ("typed", "advice"), [("torchlite", "mean torchlight"), ("plaid", "Choose from stone"), ("no.toml", "Cannot read")]
)
def test_an_unknown_theme_gets_advice(typed, advice):
    with pytest.raises(DelvekitError, match=advice):
        load_theme(typed)


def test_a_file_changes_only_what_it_names(tmp_path):
    text = '\ufeffbase = "Torchlight"\r\n[art]\r\nfloor = "#ABCDEF"\r\n[[parties]]\r\n[[parties]]\r\nname = "Owls"\r\n'
    expected = msgspec.to_builtins(load_theme("torchlight"))
    expected["art"]["floor"], expected["parties"][1]["name"] = "#ABCDEF", "Owls"
    assert msgspec.to_builtins(theme_of(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[art]\nflor = "#ffffff"', "art.flor is not a key. Did you mean floor"),
        ('[art]\nfloor = "white"', "art.floor is 'white', which is not a colour. Write #"),
        ("[page]\ninc = 1\nink = 0", "page.inc is not a key.*page.ink must be in quotes"),
        ('[tokens]\nchest = ""', "tokens.chest is empty"),
        ('[[parties]]\nsymbol = "mdi:nothing-such"', r"parties\[1\].symbol .* not an icon"),
        ('[[parties]]\nsymbol = "mdi:star"', "Two parties have the symbol"),
        (f'[[parties]]\nname = "{"long" * 9}"', "at most 20 letters"),
        ('[parties]\nname = "Owls"', r"headed \[\[parties\]\]"),
        ("", "is empty"),
        ("art = 3", "art must be a table"),
        ('base = "stoen"', "base must be a shipped theme.*mean stone"),
    ],
)
def test_a_mistake_is_named_with_its_mend(tmp_path, text, message):
    with pytest.raises(DelvekitError, match=f"(?s)mine.toml.*{message}"):
        theme_of(tmp_path, text)


@pytest.mark.parametrize("name", theme_names())
def test_a_theme_is_listed_and_its_copy_reads_back_the_same(tmp_path, name):
    assert name in CliRunner().invoke(theme_command).output
    copy = tmp_path / "copy.toml"
    assert CliRunner().invoke(theme_command, [name, "--out", str(copy)]).exit_code == 0
    assert msgspec.to_builtins(load_theme(str(copy))) == msgspec.to_builtins(load_theme(name))


def test_a_copy_never_replaces_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text("# mine")
    result = CliRunner().invoke(theme_command, ["stone", "--out", str(tmp_path / "mine.toml")])
    assert "already there" in result.output
    assert (tmp_path / "mine.toml").read_text() == "# mine"
