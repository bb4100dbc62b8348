"""The command for one hero of the Hero rules."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from delvekit.cli.options import FILE, print_options_from, printing_options, seed_option
from delvekit.cli.summaries import warn_of_lacking_letters

if TYPE_CHECKING:
    from delvekit.rules.hero_quest.hero import Hero


def _summary(hero: "Hero") -> Iterator[str]:
    from delvekit.rules.hero_quest.book import hero_rules

    rules = hero_rules()
    yield click.style(hero.name, bold=True)
    yield f"{hero.race.title()} {rules.class_title(hero.hero_class)}, with {rules.races[hero.race].trait}"
    yield "  " + ", ".join(f"{stat} {hero.total(stat)}" for stat in rules.base)
    if names := [spell.name for spell in hero.spells if spell.name]:
        yield f"  {', '.join(names)}"
    yield f"  {hero.magic_note}"
    yield from hero.still_to_do()


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--random", "at_random", is_flag=True, help="Make a legal hero, and save the file beside the PDF.")
@seed_option
@click.option("--colour", "--color", metavar="NAME|N", default="1", help="Such as blue, or 2.  [default: the first]")
@printing_options("paper", "theme")
@click.option("--out", type=FILE, help="A .pdf file.  [default: beside FILE, or NAME.pdf]")
def hero(
    file: Path | None, at_random: bool, seed: int | str | None, colour: str, paper: str, theme: str, out: Path | None
) -> None:
    """Check a hero for the Hero rules, and print the sheet and cards.

    FILE is a hero file. With neither that nor --random, print a blank sheet. Sheets are fillable forms.
    """
    from delvekit.heroes import hero_pdf
    from delvekit.parties import party_style
    from delvekit.printables.systems.hero_quest.sheet import BLANK_TITLE
    from delvekit.rules.hero_quest.chance import hero_text, random_hero
    from delvekit.rules.hero_quest.file import load_hero
    from delvekit.saving import slug, unused_name, write_files

    if file and at_random:
        raise click.UsageError(f"--random makes a new hero. Leave out either that or {file}.")
    if seed is not None and not at_random:
        raise click.UsageError(f"--seed is for a random hero. {'Leave it out.' if file else 'Add --random.'}")
    if out and out.suffix.lower() != ".pdf":
        raise click.UsageError(f"The sheet is a PDF, so --out must end in .pdf, which {out} does not.")
    options = print_options_from(paper=paper, theme=theme)
    style, seed = party_style(colour, options.theme), random.randrange(1, 100_000) if seed is None else seed
    made = load_hero(file) if file else random_hero(seed) if at_random else None
    out = out or (file.with_suffix(".pdf") if file else Path(f"{slug(made.name if made else BLANK_TITLE)}.pdf"))
    files = {}
    if made and at_random:
        text = hero_text(made, f"A random hero, from seed {seed}.").encode()
        files[unused_name(out.with_suffix(".toml"), text)] = text
    files[out] = hero_pdf(made, style, options)
    write_files(files)
    if made:
        warn_of_lacking_letters(*made.texts)
        click.echo("\n".join([*_summary(made), *[f"Made from seed {seed}."] * at_random]))
    click.echo(f"Saved {' and '.join(map(str, files))}")
