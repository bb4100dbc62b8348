"""What the `party` and `hero` commands share: each prints the sheet for a file, a random one, or a blank."""

from pathlib import Path

import click

from delvekit.cli.destinations import Out, destination, namer, out_option
from delvekit.saving import slug, write_files

colour_option = click.option(
    "--colour", "--color", metavar="NAME|N", default="1", help="Such as blue, or 2.  [default: the first]"
)
pdf_option = out_option("A .pdf file, or a folder.  [default: beside FILE, or NAME.pdf]")


def require_one_source(noun: str, file: Path | None, at_random: bool, out: Out | None) -> None:
    if file and at_random:
        raise click.UsageError(f"--random makes a new {noun}. Leave out either that or {file}.")
    if out and not out.is_folder and out.path.suffix.lower() != ".pdf":
        raise click.UsageError(f"The sheet is a PDF, so --out must end in .pdf, which {out.path} does not.")


def save_sheet(pdf: bytes, title: str, file: Path | None, out: Out | None, new_text: str | None) -> str:
    """Write the PDF, and beside it the text of a random party or hero. Gives the line that says so."""
    usual = file.with_suffix(".pdf") if file else Path(f"{slug(title)}.pdf")
    files = {(sheet := destination(out, usual, namer(pdf, after_input=bool(file)))): pdf}
    if new_text:
        text = new_text.encode()
        files = {namer(text, after_input=False)(sheet.with_suffix(".toml")): text, **files}
    write_files(files)
    return f"Saved {' and '.join(map(str, files))}"
