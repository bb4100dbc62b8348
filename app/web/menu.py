"""All that a client may ask for. The page builds its controls from this."""

from typing import Any

from delvekit.asking import PRINTING
from delvekit.layouts.file import LARGEST_FILE
from delvekit.rules.options import Option
from delvekit.rules.rulebook import load_rulebook
from delvekit.rules.systems import systems
from delvekit.typed import EXPORT_FORMATS
from delvekit.web.order import OPTIONS, sources_of


def menu() -> dict[str, Any]:
    titles = {
        "system": {name: system.title for name, system in systems().items()},
        "scenario": {name: scenario.name for name, scenario in load_rulebook().scenarios.items()},
    }
    return {
        "options": [_described(option, titles.get(option.name, {})) for option in OPTIONS],
        "systems": {name: {"title": system.title, "players": system.players} for name, system in systems().items()},
        "exports": EXPORT_FORMATS,
        "largest_upload": LARGEST_FILE,
    }


def _described(option: Option, titles: dict[str, str]) -> dict[str, Any]:
    return {
        "flag": option.flag,
        "title": option.title,
        "about": option.about,
        "kind": "choice" if option.kind == "file" else option.kind,
        "choices": [{"value": each, "title": titles.get(each) or _title(each)} for each in option.choices],
        "repeatable": option.repeatable,
        "default": option.default,
        "unset": option.unset,
        "systems": option.systems or list(systems()),
        "sources": sources_of(option),
        "printing": option.name in PRINTING,
    }


def _title(choice: str) -> str:
    return choice if choice in ("d66", "d36") else choice.replace("-", " ").capitalize()
