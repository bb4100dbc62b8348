"""Problems in the page's words: the titles of its controls, the host's units, and only advice that it can follow."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from flask import g

from delvekit.analysis import problem_record
from delvekit.basics.problems import Action, Change, Problem, TableSize
from delvekit.basics.voice import Voice
from delvekit.options import PRINTING, SETTINGS
from delvekit.units import Typed, Units, flag_of
from delvekit.web.choices import choice_title

_TITLES = {option.flag: option.title for option in (*SETTINGS.values(), *PRINTING.values())} | {
    "no-widen": "Keep narrow passages",
    "fit": "Fit to the table",
    "upload": "File",
}


class PageVoice(Voice):
    steps: Mapping[Action, str] = {
        "print-set": "Once {} is ticked, “Your kit” has that set to download.",
        "build-on-points": "Or build on points.",
    }
    files_to_give: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(
            ("dungeon", "map"),
            "Open a kit’s zip or its dungeon.json, or a map: Watabou, donjon, Universal VTT, .ds or a text grid.",
        ),
        "party": "Open a party’s .toml file.",
    }
    uses_of_files: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("dungeon", "map"), "It opens on the Dungeon page."),
        "party": "It opens on the Party page.",
    }

    def __init__(self) -> None:
        """For the request in hand."""
        self.units: Units = g.get("units") or Units()

    def setting(self, name: str) -> str:
        return _title(flag_of(name))

    def table(self, size: TableSize) -> str:
        return f"a table of {self._spaced(size)}"

    def file_key(self, path: str) -> str:
        """`$.levels[0].name` is `“name” of level 1`."""
        parts = [
            f"{key.removesuffix('s')} {int(index) + 1}" if index else f"“{key}”"
            for key, index in re.findall(r"\.(\w+)(?:\[(\d+)\])?", path)
        ]
        return " of ".join(reversed(parts)) or "the file"

    def change(self, mend: Change) -> str:
        return " and ".join(self._offer(flag, value, mend) for flag, value in self.units.flags(mend.values).items())

    def record(self, problem: Problem) -> dict[str, Any]:
        """Each of `mends` is a set of parameters that would help, and `offers` has the words for its button."""
        changes = self.changes(problem)
        mends = [self.units.flags(mend.values) for mend in changes]
        flags = [flag_of(problem.setting)] if problem.setting else []
        return {
            "error": self.say(problem),
            "options": list(dict.fromkeys([*flags, *(flag for mend in mends for flag in mend)])),
            "mends": [{flag: "1" if value is True else value for flag, value in mend.items()} for mend in mends],
            "offers": [words[0].upper() + words[1:] for words in map(self.change, changes)],
            **problem_record(problem, self),
            "reasons": list(map(self.say, problem.reasons)),
        }

    def _offer(self, flag: str, value: Typed, mend: Change) -> str:
        title = _title(flag).lower()
        if value is None:
            return f"reset {title}"
        if isinstance(value, bool):
            return f"tick “{_title(flag)}”"
        if flag == "restock":
            return "deal the tokens afresh"
        if flag == "table":
            return f"set table to {self._spaced(mend.values['table'])}"
        values = value if isinstance(value, list) else [value]
        return f"set {title} to {' with '.join(choice_title(flag, each) for each in values)}"

    def _spaced(self, size: TableSize) -> str:
        width, height = self.units.sides(size)
        return "\N{NO-BREAK SPACE}".join([width, "×", height, self.units.unit])


def _title(flag: str) -> str:
    return _TITLES.get(flag) or flag.replace("-", " ").capitalize()
