"""What the `party` and `hero` commands share: each prints the sheet for a file, a random one, or a blank."""

from pathlib import Path

import click

from delvekit.cli.options import FILE
from delvekit.saving import slug, unused_name, write_files

colour_option = click.option(
    "--colour", "--color", metavar="NAME|N", default="1", help="Such as blue, or 2.  [default: the first]"
)
pdf_option = click.option("--out", type=FILE, help="A .pdf file.  [default: beside FILE, or NAME.pdf]")


def require_one_source(noun: str, file: Path | None, at_random: bool, out: Path | None) -> None:
    if file and at_random:
        raise click.UsageError(f"--random makes a new {noun}. Leave out either that or {file}.")
    if out and out.suffix.lower() != ".pdf":
        raise click.UsageError(f"The sheet is a PDF, so --out must end in .pdf, which {out} does not.")


def save_sheet(pdf: bytes, title: str, file: Path | None, out: Path | None, new_text: str | None) -> str:
    """Write the PDF, and beside it the text of a random party or hero. Gives the line that says so."""
    out = out or (file.with_suffix(".pdf") if file else Path(f"{slug(title)}.pdf"))
    files = {unused_name(out.with_suffix(".toml"), new_text.encode()): new_text.encode()} if new_text else {}
    write_files(files := {**files, out: pdf})
    return f"Saved {' and '.join(map(str, files))}"
