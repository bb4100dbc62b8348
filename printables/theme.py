"""Themes: every colour in the kit, read from templates/themes/ or from a host's own file."""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import msgspec
from msgspec import Meta, Struct

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Step
from delvekit.basics.reading import one_line, read_template, read_user_toml
from delvekit.basics.spelling import folded, nearest

DEFAULT_THEME = "stone"
_LONGEST = {"name": 20, "about": 300}  # letters
_MOST_FAULTS = 8  # that one message lists


class PageColours(Struct, frozen=True, forbid_unknown_fields=True):
    paper: Annotated[str, Meta(description="the paper's own colour, for plates and for text on bands")]
    ink: Annotated[str, Meta(description="text, cuts and folds")]
    faint: Annotated[str, Meta(description="notes and footers")]
    rule: Annotated[str, Meta(description="thin lines")]
    tint: Annotated[str, Meta(description="table stripes and panels")]
    accent: Annotated[str, Meta(description="headings and bands")]


class ArtStyle(Struct, frozen=True, forbid_unknown_fields=True):
    line: Annotated[str, Meta(description="outlines, and walls seen from above")]
    floor: Annotated[str, Meta(description="flagstones; labels are printed on it, so keep it light")]
    grid: Annotated[str, Meta(description="the joints between squares")]
    shadow: Annotated[str, Meta(description="at the foot of walls")]
    wall: Annotated[str, Meta(description="masonry")]
    mortar: Annotated[str, Meta(description="joints and cracks")]
    wood: Annotated[str, Meta(description="doors, bridges and furniture")]
    iron: Annotated[str, Meta(description="hinges and bars")]
    water: Annotated[str, Meta(description="pools and streams")]
    lava: Annotated[str, Meta(description="molten rock")]
    chasm: Annotated[str, Meta(description="the depths")]
    cloth: Annotated[str, Meta(description="rugs, banners and bedding")]
    moss: Annotated[str, Meta(description="whatever grows")]
    flame: Annotated[str, Meta(description="fires and candles")]
    earth: Annotated[str, Meta(description="cave floors and soil")]
    hatch: Annotated[str, Meta(description="the pen strokes that stand for solid rock")]
    rock: Annotated[str, Meta(description="the wash under those strokes")]
    parchment: Annotated[str, Meta(description="the ground of a map that stands alone")]


class PartyStyle(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    colour: str
    symbol: str  # an icon, so that parties differ in greyscale too


class Theme(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    about: str
    page: PageColours
    art: ArtStyle
    tokens: dict[str, str]
    parties: tuple[PartyStyle, ...]


def theme_names() -> list[str]:
    """The shipped themes, with the default first."""
    names = [file.name.removesuffix(".toml") for file in files("delvekit.templates").joinpath("themes").iterdir()]
    return sorted(names, key=lambda name: (name != DEFAULT_THEME, name))


def load_theme(name_or_path: str | Path = DEFAULT_THEME) -> Theme:
    """A shipped theme by its name, or else a host's TOML file."""
    if isinstance(name_or_path, str) and not re.search(r"[./\\]", name_or_path):
        return _shipped(_shipped_name(name_or_path, " For a theme of your own, give its .toml file."))
    if not (changes := read_user_toml(name_or_path, "theme")):
        raise DelvekitError(
            f"{name_or_path} is empty.", cause="damaged-file", mends=[Step("add-line", f'base = "{DEFAULT_THEME}"')]
        )
    return _changed(changes, str(name_or_path))


def _shipped_name(typed: str, otherwise: str = "") -> str:
    names = {folded(name): name for name in theme_names()}
    if (letters := folded(typed)) not in names:
        raise DelvekitError(f"There is no theme called {typed[:40]!r}. {_advice(typed, names.values())}{otherwise}")
    return names[letters]


@cache
def _shipped(name: str) -> Theme:
    if name == DEFAULT_THEME:
        return read_template(f"themes/{name}.toml", Theme)
    return _changed(read_template(f"themes/{name}.toml", dict[str, Any]), name)


def _advice(typed: str, known: Iterable[str]) -> str:
    choices = list(known)
    near = nearest(typed, choices, 0.7)
    return f"Did you mean {near}?" if near else f"Choose from {', '.join(choices)}."


def _changed(changes: dict[str, Any], source: str) -> Theme:
    """The base that a file names, with the file's changes. Every mistake is reported at once."""
    try:
        key = next((key for key in changes if folded(key) == "base"), "base")
        base = _shipped(_shipped_name(str(changes.pop(key, DEFAULT_THEME))))
    except DelvekitError as error:
        raise DelvekitError(f"{source}: base must be a shipped theme. {error}") from None
    faults: list[str] = []
    theme = msgspec.convert(_merged(msgspec.to_builtins(base), changes, "", faults), Theme)
    for key in ("name", "symbol"):
        values = [getattr(party, key) for party in theme.parties]
        for value in dict.fromkeys(value for value in values if values.count(value) > 1):
            faults.append(f"Two parties have the {key} {value!r}. Give each its own.")
    if faults:
        raise DelvekitError("\n  ".join([f"{source} cannot be used as a theme:", *faults[:_MOST_FAULTS]]))
    return theme


def _merged(old: Any, new: Any, key: str, faults: list[str]) -> Any:
    """One part of the base with its changes. A change that is at fault is noted, and left out."""
    if isinstance(old, dict) and isinstance(new, dict):
        return _merged_table(old, new, f"{key}." if key else "", faults)
    if isinstance(old, dict):
        faults.append(f"{key} must be a table, with keys such as {next(iter(old))}.")
    elif isinstance(old, str):
        value = _tidied(new, old) if isinstance(new, str) else new
        if not (fault := _fault(key.rpartition(".")[2], value, old)):
            return value
        faults.append(f"{key} {fault}")
    elif isinstance(new, list) and len(new) <= len(old):
        changed = [_merged(old[index], party, f"{key}[{index + 1}]", faults) for index, party in enumerate(new)]
        return [*changed, *old[len(new) :]]
    else:
        faults.append(f"{key} must be up to {len(old)} tables, each headed [[{key}]].")
    return old


def _merged_table(old: dict[str, Any], new: dict[str, Any], prefix: str, faults: list[str]) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    for typed, value in new.items():
        name = folded(typed).replace("color", "colour")
        if len(faults) >= _MOST_FAULTS:
            break
        if name in changed or (name == "base" and not prefix):
            faults.append(f"{prefix}{name} is given twice. Keep one.")
        elif name in old:
            changed[name] = _merged(old[name], value, prefix + name, faults)
        else:
            advice = _advice(typed, old if prefix else ["base", *old])
            faults.append(f"{prefix}{repr(typed[:40])[1:-1]} is not a key. {advice}")
    return old | changed


def _tidied(text: str, example: str) -> str:
    """A colour may come as a colour picker gives it: without its #, or in three digits."""
    line = one_line(text)
    if line and example.startswith("#") and (digits := re.fullmatch("#?([0-9a-fA-F]{6})|#([0-9a-fA-F]{3})", line)):
        return "#" + (digits[1] or "".join(digit * 2 for digit in digits[2]))
    return text if line is None else line.lower() if example.startswith(("mdi:", "rpg:")) else line


def _fault(name: str, text: Any, example: str) -> str:
    if not isinstance(text, str):
        return f'must be in quotes, like "{example}".'
    if not text:
        return f'is empty. Write it like "{example}", or leave the line out.'
    if one_line(text) is None:
        return "holds a character that cannot be printed. Type it again."
    if name in _LONGEST and len(text) > _LONGEST[name]:
        return f"has {len(text)} letters. Shorten it to at most {_LONGEST[name]} letters."
    if name == "symbol" and not _is_icon(text):
        return f'is {text[:40]!r}, which is not an icon. Name one like "{example}" or "rpg:skull".'
    if name not in ("about", "name", "symbol") and not re.fullmatch("#[0-9a-fA-F]{6}", text):
        return f'is {text[:40]!r}, which is not a colour. Write # and six hex digits, like "{example}".'
    return ""


def _is_icon(name: str) -> bool:
    from delvekit.printables.drawing.glyphs import glyph  # slow to import, and few themes change a symbol

    try:
        return bool(re.fullmatch("(mdi|rpg):[a-z0-9-]+", name) and glyph(name).steps)
    except (KeyError, TypeError):  # the second is a glyph with no outline
        return False


def theme_text(theme: Theme) -> str:
    """A theme as a commented TOML file, which reads back the same."""

    def line(key: str, value: str, note: str = "") -> str:
        return f"{key} = {json.dumps(value, ensure_ascii=False)}" + (f"  # {note}" if note else "")

    lines = [
        "# A Delvekit theme. Change it, and print with: delvekit kit --theme THIS-FILE.toml",
        "# A colour is # and six hex digits, in quotes. Any key that you leave out comes from the base.",
        line("base", DEFAULT_THEME, ", ".join(theme_names())),
        line("about", theme.about),
    ]
    for table, colours in (("page", theme.page), ("art", theme.art)):
        hints = get_type_hints(type(colours), include_extras=True)
        lines += ["", f"[{table}]"]
        lines += [line(key, getattr(colours, key), hint.__metadata__[0].description) for key, hint in hints.items()]
    lines += ["", "# Chests carry an ink-coloured icon, so keep them light. Keep the other tokens dark.", "[tokens]"]
    lines += [line(*token) for token in theme.tokens.items()]
    lines += ["", '# Parties, in order. A symbol is "mdi:NAME" (Material Design Icons) or "rpg:NAME" (RPG Awesome).']
    for party in theme.parties:
        lines += ["[[parties]]", *(line(*entry) for entry in msgspec.structs.asdict(party).items()), ""]
    return "\n".join(lines)


@lru_cache(maxsize=4000)
def blend(first: str, second: str, share: float) -> str:
    """The colour that lies this share of the way from one colour to another."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
