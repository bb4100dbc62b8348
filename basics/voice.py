"""Problems in words. This voice speaks to a Python program; the terminal and the page each have one built on it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from delvekit.basics.problems import Action, Change, FileKey, Problem, Setting, Step, TableSize, Words

# A search found these mends, by trying the nearest changes first.
_SEARCHED = ("no-room", "no-fair-plan")


class Voice:
    # `{}` stands for the step's subject.
    steps: Mapping[Action, str] = {
        "list-faults": "check() lists all {} faults.",
        "restock": "restock() deals the tokens afresh.",
        "print-set": "Print the {} set with write_tile_set(), if you lack it.",
        "add-pieces": "With these added, it is enough: {}.",
        "relabel": "Relabel the one in {}.",
        "add-line": "Add a line such as {}.",
        "build-on-points": 'Or set build = "points".',
        "write-elsewhere": "Or write to another place.",
    }
    # By the kind of file that was wanted, and by the kind that was given.
    files_to_give: ClassVar[Mapping[str, str]] = {
        "dungeon": "Give a kit’s dungeon.json, or the kit’s zip.",
        "map": "Give Watabou’s or donjon’s JSON, a Universal VTT file, Dungeon Scrawl’s .ds, or a text grid.",
        "party": "Give a party’s .toml file.",
        "hero": "Give a hero’s .toml file.",
        "quests": "Give a .toml file of monsters and quests.",
        "rules": "Give a .toml file of house rules.",
        "features": "Give a .toml file of features.",
        "theme": "Give a theme’s .toml file.",
        "tile-set": "Give a tile set’s .toml file.",
    }
    uses_of_files: ClassVar[Mapping[str, str]] = {
        "dungeon": "Read it with load().",
        "map": "Read it with import_dungeon().",
        "party": "It goes in Printing(parties=...).",
        "hero": "It goes in Printing(heroes=...).",
        "quests": "It goes in Settings(quest_file=...).",
        "rules": "It goes in Printing(rules=...).",
        "features": "It goes in Settings(feature_file=...).",
        "theme": "It goes in Printing(theme=...).",
        "tile-set": "It goes in Settings(tiles=...).",
    }

    def setting(self, name: str) -> str:
        return name

    def table(self, size: TableSize) -> str:
        return f"a table of {size.width}x{size.height} squares"

    def file_key(self, path: str) -> str:
        return path

    def assignments(self, values: dict[str, Any]) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in values.items())

    def can_change(self, name: str) -> bool:
        """Whether this reader has the setting to hand."""
        return True

    def say(self, problem: Problem) -> str:
        """The whole problem: its cause, its mends, and a line for each of its reasons."""
        sentences = [self.cause(problem), self._changes_sentence(problem), *self.advice(problem)]
        return "\n  - ".join([" ".join(filter(None, sentences)), *map(self.say, problem.reasons)])

    def cause(self, problem: Problem) -> str:
        words = self.words(problem.words)
        return f"{problem.owner}: {words}" if problem.owner else words

    def words(self, words: Words) -> str:
        return "".join(map(self._part, words))

    def changes(self, problem: Problem) -> list[Change]:
        return [mend for mend in problem.mends if isinstance(mend, Change) and all(map(self.can_change, mend.values))]

    def advice(self, problem: Problem) -> list[str]:
        return [words for mend in problem.mends if isinstance(mend, Step) and (words := self._step(mend))]

    def change(self, mend: Change) -> str:
        given = {name: value for name, value in mend.values.items() if value is not None}
        dropped = [self.setting(name) for name in mend.values if name not in given]
        parts = [f"leave out {' and '.join(dropped)}"] if dropped else []
        if given:
            parts.append(f"use {self.assignments(given)}")
        return " and ".join(parts)

    def _changes_sentence(self, problem: Problem) -> str:
        if not (offers := ", or ".join(map(self.change, self.changes(problem)))):
            return ""
        if problem.cause in _SEARCHED:
            return f"The smallest change that works: {offers.removeprefix('use ')}."
        return f"{offers[0].upper()}{offers[1:]}."

    def _step(self, step: Step) -> str:
        if step.action == "give-instead":
            return self.files_to_give.get(step.subject, "")
        if step.action == "use-elsewhere":
            return self.uses_of_files.get(step.subject, "")
        return self.steps.get(step.action, "").format(step.subject)

    def _part(self, part: str | Setting | TableSize | FileKey) -> str:
        match part:
            case Setting(name):
                return self.setting(name)
            case TableSize():
                return self.table(part)
            case FileKey(path):
                return self.file_key(path)
        return part


PYTHON = Voice()
