"""What kind of file a user has given, so that one in the wrong place is named for what it is."""

import re
from collections.abc import Iterable

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import FileKind, Step
from delvekit.basics.spelling import folded

_NAMES: dict[FileKind, str] = {
    "dungeon": "a Delvekit dungeon",
    "map": "a map to import",
    "party": "a party file",
    "hero": "a hero file",
    "quests": "a file of quests",
    "rules": "a file of house rules",
    "features": "a file of Dungeon Features",
    "theme": "a theme",
    "tile-set": "a tile set",
}
# Keys at the top of a TOML file that no other kind has there.
_TELLING_KEYS: dict[FileKind, set[str]] = {
    "party": {"members", "build"},
    "tile-set": {"pieces"},
    "features": {"feature"},
    "hero": {"class", "race"},
    "quests": {"quest"},
    "theme": {"base", "page", "art"},
    "rules": {"low", "mid", "high", "elite", "traps", "encounter", "traits", "rewards"},
}
_FIRST_WORD = re.compile(r"(?m)^[ \t]*(?:\[+[ \t]*(\w+)|(\w+)[ \t]*=)")
_MAP_KEYS = ('"rects"', '"map_origin"', '"line_of_sight"', '"layerController"', '"selectedPage"')
_BINARY_NAMES = {"zip": "a zip with no dungeon in it", "pdf": "a PDF"}


def toml_kind(keys: Iterable[str]) -> FileKind | None:
    found = set(map(folded, keys))
    return next((kind for kind, telling in _TELLING_KEYS.items() if telling & found), None)


def text_kind(text: str) -> FileKind | None:
    """Goes by looks, so that a file that is cut short is still known."""
    if re.search(r'"format"\s*:\s*"delvekit-dungeon"', text):
        return "dungeon"
    if not text.lstrip().startswith("{"):
        return "map" if is_text_grid(text) else toml_kind(_toml_keys(text))
    return "map" if any(key in text for key in _MAP_KEYS) or ('"cells"' in text and '"spaces"' not in text) else None


def is_text_grid(text: str) -> bool:
    """Whether it starts with rows that are mostly walls and floor. A banner of # over some TOML is not one."""
    rows = [row for row in text[:10_000].splitlines() if row.strip() and not row.lower().lstrip().startswith("name")][
        :5
    ]
    signs = "".join("".join(rows).split())
    return len(rows) > 2 and 2 * sum(map(signs.count, "#.+|-")) > len(signs) and not toml_kind(_toml_keys(text))


def _toml_keys(text: str) -> list[str]:
    return [heading or key for heading, key in _FIRST_WORD.findall(text[:10_000])]


def wrong_file(source: str, what: str, wanted: FileKind, *steps: Step) -> DelvekitError:
    mends = [*steps, Step("give-instead", wanted)]
    return DelvekitError(f"{source} is {what}, not {_NAMES[wanted]}.", cause="wrong-file", mends=mends)


def require_kind(found: FileKind | None, source: str, wanted: FileKind) -> None:
    if found and found != wanted:
        raise wrong_file(source, _NAMES[found], wanted, Step("use-elsewhere", found))


def require_no_other_text(text: str, source: str, wanted: FileKind) -> None:
    """For a text that could not be read as the kind that was wanted."""
    if text.lstrip().startswith("<"):
        raise wrong_file(source, "an SVG picture" if "<svg" in text[:1000] else "an XML or HTML file", wanted)
    require_kind(text_kind(text), source, wanted)


def require_no_binary(content: bytes, source: str, wanted: FileKind) -> None:
    """For content that could not be read as text."""
    import filetype  # only a refusal needs it

    if found := filetype.guess(content[:8192]):
        ending = found.extension
        if ending == "zip" and wanted not in ("dungeon", "map"):
            raise wrong_file(source, "a zip", wanted)
        usual = f"a {ending.upper()} picture" if found.mime.startswith("image/") else f"a .{ending} file"
        raise wrong_file(source, _BINARY_NAMES.get(ending, usual), wanted)
