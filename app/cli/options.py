"""The options that several commands share."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import Option
from delvekit.basics.spelling import spelt_as
from delvekit.cli.voice import TerminalVoice
from delvekit.layouts.model import Dungeon
from delvekit.options import PRINTING, SETTINGS
from delvekit.options import given as given
from delvekit.settings.printing import Printing
from delvekit.table_sizes import typed_table

if TYPE_CHECKING:
    from delvekit.printables.paper import PrintOptions

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


class Words(click.Choice[str]):
    """A choice in which case, spaces and `&` do not matter: `Snatch & Grab` is `snatch-and-grab`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(spelt_as(value, self.choices) or value, param, ctx)


def read_with(reader: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, str | None], Any]:
    def callback(ctx: click.Context, param: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else reader(text)
        except DelvekitError as error:
            raise click.BadParameter(TerminalVoice(ctx).say(error.problem)) from None

    return callback


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            option(command)
        return command

    return decorate


def _names_or_files(names: Iterable[str], _: click.Context, __: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return [name for name in names if name.startswith(typed)] or [CompletionItem(typed, type="file")]


def click_option(option: Option, *, default: bool = False) -> Callable[[Any], Any]:
    """A setting as a flag. Unless `default` is asked for, one that is left out comes to the command as None."""
    shapes: dict[str, dict[str, Any]] = {
        "choice": {"type": Words(option.choices)},
        "count": {"type": int, "metavar": "N"},
        "flag": {"is_flag": True},
        "text": {"metavar": "TEXT", "callback": read_with(option.read)},
        "seed": {"metavar": "N|WORD", "callback": read_with(option.read)},
        "length": {"metavar": "LENGTH", "callback": read_with(option.read)},
        "size": {"metavar": "SIZE", "callback": read_with(typed_table)},
        "file": {
            "metavar": "NAME|FILE" if option.choices else "FILE",
            "multiple": option.repeatable,
            "shell_complete": partial(_names_or_files, option.choices),
        },
    }
    notes = [f"{', '.join(option.systems)} only"] if len(option.systems) == 1 else []
    notes += [f"default: {usual}" for usual in [option.unset or option.default] if usual]
    about = option.about + (" Repeatable." if option.repeatable else "") + (f"  [{'; '.join(notes)}]" if notes else "")
    preset = {"default": option.default} if default else {}
    return click.option(f"--{option.flag}", option.name, help=about, **shapes[option.kind], **preset)


def setting_options(*names: str) -> Callable[[Command], Command]:
    return together(*(click_option(SETTINGS[name]) for name in names))


def printing_options(*names: str) -> Callable[[Command], Command]:
    return together(*(click_option(PRINTING[name], default=True) for name in names))


seed_option = setting_options("seed")
dungeon_options = setting_options(*SETTINGS)
theme_option = printing_options("theme")
look_options = printing_options("paper", "margin", "theme", "scale")
# For a command that reads a dungeon, which remembers its scale.
saved_scale_option = click_option(replace(PRINTING["scale"], unset="the dungeon's, or 1in"))


def printing_for(dungeon: Dungeon, look: dict[str, Any]) -> Printing:
    return Printing(**(look if look["scale"] else dict(look, scale=dungeon.scale)))


def print_options_from(**look: Any) -> "PrintOptions":
    from delvekit.printables.paper import print_options

    return print_options(Printing(**look))
