"""The command for one hero of the Hero rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from delvekit.basics.options import fresh_seed
from delvekit.cli.destinations import Out
from delvekit.cli.early_checks import check_files
from delvekit.cli.options import FILE, print_options_from, printing_options, seed_option
from delvekit.cli.sheets import colour_option, pdf_option, require_one_source, save_sheet
from delvekit.cli.summaries import warn_of_lacking_letters
from delvekit.cli.voice import Command

if TYPE_CHECKING:
    from delvekit.systems.hero_quest.rules.hero import Hero


def _summary(hero: "Hero") -> Iterator[str]:
    from delvekit.systems.hero_quest.rules.rulebook import hero_rules

    rules = hero_rules()
    yield click.style(hero.name, bold=True)
    yield f"{hero.race.title()} {rules.class_title(hero.hero_class)}, with {rules.races[hero.race].trait}"
    yield "  " + ", ".join(f"{stat} {hero.total(stat)}" for stat in rules.base)
    if names := [spell.name for spell in hero.spells if spell.name]:
        yield f"  {', '.join(names)}"
    yield f"  {hero.magic_note}"
    if hero.xp:
        spent = "".join(f", {xp} spent on {what}" for what, xp in hero.xp_costs.items())
        yield f"  {hero.xp} XP{spent}: {hero.xp - hero.xp_spent} to spend"
    yield from hero.still_to_do()


@click.command(cls=Command)
@click.argument("file", type=FILE, required=False)
@click.option("--random", "at_random", is_flag=True, help="Make a legal hero, and save the file beside the PDF.")
@seed_option
@colour_option
@printing_options("paper", "margin", "theme")
@pdf_option
def hero(
    file: Path | None,
    at_random: bool,
    seed: int | str | None,
    colour: str,
    paper: str,
    margin: str,
    theme: str,
    out: Out | None,
) -> None:
    """Check a hero for the Hero rules, and print the sheet and cards.

    FILE is a hero file. With neither that nor --random, print a blank sheet. Sheets are fillable forms.
    """
    require_one_source("hero", file, at_random, out)
    if seed is not None and not at_random:
        raise click.UsageError(f"--seed is for a random hero. {'Leave it out.' if file else 'Add --random.'}")
    check_files({"heroes": file, "theme": theme})
    from delvekit.parties import party_style
    from delvekit.systems.hero_quest.pages.hero_pdf import hero_pdf
    from delvekit.systems.hero_quest.pages.sheet import BLANK_TITLE
    from delvekit.systems.hero_quest.rules.file import load_hero
    from delvekit.systems.hero_quest.rules.random_hero import hero_text, random_hero

    options = print_options_from(paper=paper, margin=margin, theme=theme)
    style = party_style(colour, options.theme)
    if seed is None and at_random:
        seed = fresh_seed()
    made = load_hero(file) if file else None if seed is None else random_hero(seed)
    text = hero_text(made, f"A random hero, from seed {seed}.") if made and at_random else None
    saved = save_sheet(hero_pdf(made, style, options), made.name if made else BLANK_TITLE, file, out, text)
    if made:
        warn_of_lacking_letters(*made.texts)
        click.echo("\n".join([*_summary(made), *([f"Made from seed {seed}."] if at_random else [])]))
    click.echo(saved)
