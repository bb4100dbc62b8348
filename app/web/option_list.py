"""All that a client may ask for. The page builds its controls from this."""

from typing import Any

from delvekit.basics.options import Option
from delvekit.layouts.file import LARGEST_FILE
from delvekit.options import PRINTING
from delvekit.settings.exporting import EXPORT_FORMATS
from delvekit.settings.rule_sets import systems
from delvekit.web.choices import choice_titles
from delvekit.web.dungeon_request import OPTIONS, sources_of


def option_list() -> dict[str, Any]:
    return {
        "options": [_described(option) for option in OPTIONS],
        "systems": {name: {"title": system.title, "players": system.players} for name, system in systems().items()},
        "exports": EXPORT_FORMATS,
        "largest_upload": LARGEST_FILE,
    }


def _described(option: Option) -> dict[str, Any]:
    titles = choice_titles().get(option.flag, {})
    return {
        "flag": option.flag,
        "title": option.title,
        "about": option.about,
        "kind": "choice" if titles and option.kind != "length" else option.kind,
        "choices": [{"value": value, "title": title} for value, title in titles.items()],
        "repeatable": option.repeatable,
        "default": option.default,
        "unset": option.unset,
        "systems": option.systems or list(systems()),
        "sources": sources_of(option),
        "printing": option.name in PRINTING,
    }
