"""Themes: every colour in the kit, read from templates/themes/."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from delvekit.rules.reading import read_template

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]


class PageColours(Struct, frozen=True, forbid_unknown_fields=True):
    paper: Colour
    ink: Colour
    faint: Colour  # notes and footers
    rule: Colour  # thin lines
    tint: Colour  # table stripes and panels
    accent: Colour  # headings and bands, with paper-coloured text on it


class ArtStyle(Struct, frozen=True, forbid_unknown_fields=True):
    line: Colour
    floor: Colour
    grid: Colour
    shadow: Colour
    wall: Colour
    mortar: Colour
    wood: Colour
    iron: Colour
    water: Colour
    lava: Colour
    chasm: Colour
    cloth: Colour  # rugs, banners and bedding
    moss: Colour
    flame: Colour
    earth: Colour  # cave floors and soil
    hatch: Colour  # the pen strokes that stand for solid rock
    rock: Colour  # the wash under them
    parchment: Colour  # the ground of a map that stands alone


class PartyStyle(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    colour: Colour
    symbol: str  # an icon, so that parties differ in greyscale too


class Theme(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    page: PageColours
    art: ArtStyle
    tokens: dict[str, Colour]
    parties: Annotated[tuple[PartyStyle, ...], Meta(min_length=6)]


@cache
def load_theme(name: str = "stone") -> Theme:
    return read_template(f"themes/{name}.toml", Theme)


def blend(first: str, second: str, share: float) -> str:
    """The colour that lies this share of the way from one colour to another."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
