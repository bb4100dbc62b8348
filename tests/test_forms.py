"""Sheets as forms: filled in by pypdf, and drawn by poppler."""

import io
import subprocess
from pathlib import Path

import pypdf
import pytest
from click.testing import CliRunner
from programs import program

from delvekit.cli import main

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    def printed(*words):
        out = tmp_path_factory.mktemp("sheet") / "sheet.pdf"
        assert CliRunner().invoke(main, [*map(str, words), "--out", str(out)]).exit_code == 0
        return pypdf.PdfReader(out)

    return printed


def widgets(reader):
    return [each.get_object() for page in reader.pages for each in page.get("/Annots", [])]


def words_by_poppler(reader, values, *, redrawn):
    """Each word that poppler draws, with its left and right ends."""
    writer = pypdf.PdfWriter(clone_from=reader)
    writer.update_page_form_field_values(writer.pages[0], values, auto_regenerate=redrawn)
    writer.write(file := io.BytesIO())
    table = subprocess.run([program("pdftotext"), "-tsv", "-", "-"], input=file.getvalue(), capture_output=True).stdout
    rows = [line.split("\t") for line in table.decode().splitlines()[1:]]
    return [(row[11], float(row[6]), float(row[6]) + float(row[8])) for row in rows]


@pytest.mark.parametrize("command", ["party", "hero"])
def test_each_text_field_has_an_appearance_of_its_own(sheet, command):
    looks = [each["/AP"].raw_get("/N").idnum for each in widgets(sheet(command)) if each["/FT"] == "/Tx"]
    assert len(set(looks)) == len(looks) > 50


@pytest.mark.parametrize("redrawn", [False, True], ids=["as pypdf draws it", "as poppler draws it"])
def test_a_long_name_and_other_alphabets_show_once_and_whole(sheet, redrawn):
    blank = sheet("party")
    values = {
        "party 1 name": "Владимир Łucja",
        "party 1 player": "Maximilianawolfgangm",
        "party 1 member 1 goodie 2": "Ωμέγα",
    }
    words = words_by_poppler(blank, values, redrawn=redrawn)
    for name, value in values.items():
        left, _, right, _ = next(each["/Rect"] for each in widgets(blank) if each["/T"] == name)
        for word in value.split():
            ((start, end),) = [ends for text, *ends in words if text == word]
            assert left <= start < end <= right


def test_two_parties_sheets_can_be_joined_in_one_file(sheet):
    first, second = (
        sheet("party", EXAMPLES / name).get_fields().keys() for name in ("party.toml", "party-veterans.toml")
    )
    assert len(first) > 100
    assert not first & second
