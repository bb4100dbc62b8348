"""The commands for parties."""

import codecs
import datetime
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from delvekit.basics.options import fresh_seed
from delvekit.basics.reading import read_user_text
from delvekit.cli.destinations import Out, out_option
from delvekit.cli.early_checks import check_files
from delvekit.cli.options import FILE, Words, given, look_options, print_options_from, printing_options, seed_option
from delvekit.cli.sheets import colour_option, pdf_option, require_one_source, save_sheet
from delvekit.cli.summaries import warn_of_lacking_letters
from delvekit.cli.voice import Command
from delvekit.saving import rewrite

if TYPE_CHECKING:
    from delvekit.rules.parties import Party
    from delvekit.rules.rulebook import Rulebook

_rules_option = click.option("--rules", type=FILE, help="House rules, for goodies of your own.")


def _summary(party: "Party", rulebook: "Rulebook") -> Iterator[str]:
    from delvekit.basics.phrases import counted
    from delvekit.rules.parties.figures import figures
    from delvekit.rules.parties.model import party_rules

    level, rules = party.standing(rulebook), party_rules()
    build = (
        f"costs {party.cost(rulebook):g} of {rules.budget:g} points" if party.build == "points" else "standard party"
    )
    history = f", {party.rnd} RND after {counted(party.games, 'game')}" if party.games else ""
    yield click.style(party.name, bold=True)
    yield f"{counted(len(party.living), 'member')}, {build}, {level.name} (+{level.modifier} on encounters){history}"
    width = min(30, max((len(member.name) for member in party.living), default=0))
    for member in party.living:
        totals, kind = figures(member, rulebook), f"{member.race} {member.hero_class}"
        line = f"mv{totals.move:<2} {totals.melee!s:<8} dv{totals.dv:<2} wnd{totals.wounds} mr{totals.mr}"
        ready = f"  {member.rnd_left} RND to spend" if member.rnd_left >= rules.rnd_price else ""
        yield f"  {member.name:<{width}}  {kind:<16}  {line}{ready}"
    start = rulebook.levels[party.level]
    allowed = min(start.points, start.points_each * len(party.members))
    if (left := allowed - sum(len(member.improvements) for member in party.members)) > 0:
        yield f'{counted(left, "improvement point")} still to spend: give members a line such as improvements = ["dv"].'


@click.command(cls=Command)
@click.argument("file", type=FILE, required=False)
@click.option("--random", "at_random", is_flag=True, help="Make a legal party, and save its file beside the PDF.")
@seed_option
@click.option("--level", type=Words(["basic", "advanced", "heroic", "elite"]), help="For --random.  [default: basic]")
@click.option("--build", type=Words(["standard", "points"]), help="For --random.  [default: standard]")
@colour_option
@look_options
@_rules_option
@pdf_option
def party(
    file: Path | None,
    at_random: bool,
    colour: str,
    paper: str,
    margin: str,
    theme: str,
    scale: str,
    rules: Path | None,
    out: Out | None,
    **choices: Any,
) -> None:
    """Print a party's sheet and named standees.

    FILE is a party file. With neither that nor --random, print a blank sheet. Sheets are fillable forms.
    """
    require_one_source("party", file, at_random, out)
    if (choices := given(choices)) and not at_random:
        key = next(iter(choices))
        mend = f'Put {key} = "{choices[key]}" at the top of {file}.' if file else "Add --random."
        raise click.UsageError(f"--{key} is for a random party. {mend}")
    check_files({"parties": file, "rules": rules, "theme": theme})
    from delvekit.parties import BLANK_TITLE, party_pdf, party_style
    from delvekit.rules.house_rules import rulebook_for
    from delvekit.rules.parties import load_party_to_print
    from delvekit.rules.parties.random_party import random_party
    from delvekit.rules.parties.writing import party_text

    rulebook, options = rulebook_for(rules), print_options_from(paper=paper, margin=margin, theme=theme, scale=scale)
    style, seed = party_style(colour, options.theme), choices.pop("seed", None)
    if seed is None and at_random:
        seed = fresh_seed()
    heroes = (
        load_party_to_print(file, rulebook) if file else random_party(seed, rulebook, **choices) if at_random else None
    )
    text = party_text(heroes, f"A random party, from seed {seed}.") if heroes and at_random else None
    pdf = party_pdf(heroes, style, options, rulebook)
    saved = save_sheet(pdf, heroes.name if heroes else BLANK_TITLE, file, out, text)
    if heroes:
        warn_of_lacking_letters(*heroes.texts)
        click.echo("\n".join(_summary(heroes, rulebook)))
        if at_random:
            click.echo(f"Made from seed {seed}.")
        elif heroes.rolled_by:
            click.echo(
                f"Its goodies were rolled at random. For others, put a line such as seed = 2 at the top of {file}."
            )
    click.echo(saved)


def _event(name: str, metavar: str, about: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}", nargs=len(metavar.split()), multiple=True, metavar=metavar, help=about)


@click.command(
    cls=Command,
    epilog='Example: delvekit record party.toml --revived Wren --survived rest --found Brakka "magic shield"',
)
@click.argument("file", type=FILE)
@_event("survived", "NAME|all|rest", "Never fell, and earns 1 RND.")
@_event("revived", "NAME", "Fell but got up again, and earns nothing.")
@_event("died", "NAME", "Dead for good. Use --give for the goodies that were saved.")
@_event("found", "NAME GOODIE", "Found a goodie.")
@_event("give", "NAME GOODIE TO", "Passed a goodie to another member.")
@_event("used", "NAME GOODIE", 'Used a potion or a charge; for three, "wand of fireballs x3".')
@_event("lost", "NAME GOODIE", "Lost a goodie.")
@_event("keep", "NAME GOODIE", "Keep this one, where a stronger of its kind would be kept.")
@_event("spend", "NAME FIGURE", 'Pay 2 RND for av, dv, wounds, mv, mr, cd, "specialist av" or "specialist cd".')
@_event("recruit", "NAME RACE CLASS", "A new hero joins in place of a dead one.")
@click.option("--won", is_flag=True, help="For the log: this party won.")
@click.option("--winner", metavar="PARTY", help="For the log: the party that won.")
@click.option("--gold", type=int, metavar="N", help="For the log: this party's gold, after paying for deaths.")
@click.option("--dungeon", metavar="NAME", help="For the log: where the game was played.")
@click.option("--date", metavar="YYYY-MM-DD", help="For the log: when.  [default: today]")
@_rules_option
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
def record(
    file: Path,
    rules: Path | None,
    dry_run: bool,
    won: bool = False,
    winner: str | None = None,
    gold: int | None = None,
    dungeon: str | None = None,
    date: str | None = None,
    **reported: Any,
) -> None:
    """Record a finished game in a party's file.

    Give the fate of every member. The options about heroes can be repeated. With no fates, the changes are made between
    games, and no game is counted. Any option for the log enters the game there, for `delvekit league`.
    """
    from delvekit.rules.house_rules import rulebook_for
    from delvekit.rules.parties.campaign import Events
    from delvekit.rules.parties.file import load_party_living_or_dead
    from delvekit.rules.parties.recording import record_events, result_for

    if not any(reported.values()):
        raise click.UsageError("Say what happened. If nobody fell, that is --survived all.")
    if won and winner:
        raise click.UsageError("--won says that this party won. Leave out either that or --winner.")
    rulebook, text = rulebook_for(rules), read_user_text(file, "party")
    before, game = load_party_living_or_dead(file, rulebook), None
    if won or winner or dungeon or date or gold is not None:
        winner, date = before.name if won else winner, date or str(datetime.date.today())
        game = result_for(before, dungeon=dungeon or "", date=date, winner=winner, gold=gold)
    recorded = record_events(text, before, Events(**reported), rulebook, game)
    if not dry_run:
        mark = codecs.BOM_UTF8 if file.read_bytes().startswith(codecs.BOM_UTF8) else b""
        rewrite(file, mark + text.encode(), mark + recorded.text.encode())
    after = recorded.party
    click.echo("\n".join([*recorded.news, "", *_summary(after, rulebook)]))
    what = f"game {after.games}" if after.games > before.games else "these changes, and no game,"
    click.echo(f"This was a dry run: {file} is unchanged." if dry_run else f"Recorded {what} in {file}")


def _columns(rows: Sequence[Sequence[str]], figures: Sequence[int]) -> Iterator[str]:
    """The columns that hold `figures` are set to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.rjust(widths[n]) if n in figures else cell.ljust(widths[n]) for n, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


@click.command(cls=Command, epilog="Example: delvekit league party.toml party-veterans.toml --out league.pdf")
@click.argument("files", type=FILE, nargs=-1, required=True)
@printing_options("paper", "margin", "theme")
@_rules_option
@out_option("Also save it as a .pdf file, or in a folder.")
def league(files: tuple[Path, ...], rules: Path | None, out: Out | None, **look: Any) -> None:
    """Print a campaign's league table.

    FILES are party files, in which `delvekit record` has logged games.
    """
    from delvekit.rules.house_rules import rulebook_for
    from delvekit.rules.parties.file import load_party_living_or_dead
    from delvekit.rules.parties.league import GAMES_HEAD, TABLE_HEAD, league_of

    require_one_source("league", None, False, out)
    rulebook, each_once = rulebook_for(rules), {file.resolve(): file for file in files}
    parties = [load_party_living_or_dead(file, rulebook) for file in each_once.values()]
    standings = league_of(parties)
    lines = [*_columns([TABLE_HEAD, *standings.table], [0, *range(3, 9)]), "", *standings.notes, ""]
    if standings.games:
        lines += _columns([GAMES_HEAD, *standings.games], [3])
    else:
        lines.append("No game is logged yet. Give `delvekit record` the --gold, and --won or the --winner.")
    if out:
        from delvekit.parties import league_pdf

        warn_of_lacking_letters(*dict.fromkeys(cell for row in (*standings.table, *standings.games) for cell in row))
        lines += ["", save_sheet(league_pdf(standings, print_options_from(**look)), "league", None, out, None)]
    click.echo("\n".join(lines))
