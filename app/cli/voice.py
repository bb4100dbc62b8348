"""Problems in the terminal's words: flags, commands, and the units that the host typed."""

from collections.abc import Mapping
from typing import Any, ClassVar

import click

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Action, TableSize
from delvekit.basics.voice import Voice
from delvekit.command_lines import command_line
from delvekit.options import SETTINGS
from delvekit.units import Units, flag_of


class TerminalVoice(Voice):
    steps: Mapping[Action, str] = {
        **Voice.steps,
        "list-faults": "`delvekit check` lists all {} faults.",
        "see-schema": "`delvekit schema` has the format.",
        "restock": "`delvekit restock` deals the tokens afresh.",
        "print-set": "`delvekit tileset {}` prints that set.",
        "write-elsewhere": "Or choose another --out.",
    }
    uses_of_files: ClassVar[Mapping[str, str]] = {
        "dungeon": "It goes to `delvekit kit` as it is.",
        "map": "`delvekit import` makes a dungeon of it.",
        "party": "It goes to `delvekit party`, or to `delvekit kit --party`.",
        "hero": "It goes to `delvekit hero`, or to `delvekit kit --hero`.",
        "quests": "It goes to `delvekit kit --system hero-quest --quest-file`.",
        "rules": "It goes to `delvekit kit --rules`.",
        "features": "It goes to `delvekit kit --feature-file`.",
        "theme": "It goes to `delvekit kit --theme`.",
        "tile-set": "It goes to `delvekit tileset`, or to `delvekit kit --tiles`.",
    }

    def __init__(self, context: click.Context) -> None:
        given = context.params
        self.units = Units(given.get("scale") or "1in", given.get("table"))
        self.flags = {flag for parameter in context.command.params for flag in parameter.opts}
        if "--out" not in self.flags:
            self.steps = {action: words for action, words in self.steps.items() if action != "write-elsewhere"}
        if context.command.name == "kit" and given.get("file"):  # a saved dungeon has its settings already
            self.flags -= set(map(self.setting, SETTINGS))

    def setting(self, name: str) -> str:
        return "--temper" if name == "tempers" else f"--{flag_of(name)}"

    def table(self, size: TableSize) -> str:
        return f"a table of {'x'.join(self.units.sides(size))} {self.units.unit}"

    def assignments(self, values: dict[str, Any]) -> str:
        words = []
        for flag, value in self.units.flags(values).items():
            for each in value if isinstance(value, list) else [value]:
                words += [f"--{flag}", each] if isinstance(each, str) else [f"--{flag}"]
        return command_line(words)

    def can_change(self, name: str) -> bool:
        return self.setting(name) in self.flags


class Command(click.Command):
    """A command that words its refusals for the terminal."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DelvekitError as error:
            raise click.ClickException(TerminalVoice(ctx).say(error.problem)) from None
