"""The kit for a dungeon that is built from a box, read back from its PDF."""

import math
import re
from collections import Counter
from importlib.resources import files
from itertools import combinations

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from pypdf import PdfReader, Transformation
from saved import pages_of

import delvekit
from delvekit.cli.printing import kit
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.guide import Contents, guide_pages
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.theme import load_theme
from delvekit.rule_sets import require_sound
from delvekit.rules.rulebook import load_rulebook

REQUESTS = {
    "standard": "--tiles standard --seed 7",
    "six": "--tiles standard --tiles expansion --players 6 --vault --paper letter --seed 2",
    "blocks": "--tiles blocks --players 2 --seed 3",
}


def run(*words):
    return CliRunner().invoke(kit, [str(word) for word in words])


@pytest.fixture(scope="module", params=REQUESTS)
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("box")
    result = run(*REQUESTS[request.param].split(), "--out", folder)
    assert result.exit_code == 0, result.output
    return folder, delvekit.load(folder / "dungeon.json"), PdfReader(folder / "guide.pdf").pages, result.output


def marks(page):
    """Texts as (words, box), and placed pictures as (name, matrix), in points with y running up."""
    texts, pictures, matrices = [], [], [Transformation()]
    # Text extraction would walk every picture each time it is placed, which takes ten times as long.
    for operands, operator in page.get_contents().operations:
        cm = matrices[-1].ctm
        if operator == b"q":
            matrices.append(matrices[-1])
        elif operator == b"Q":
            matrices.pop()
        elif operator == b"cm":
            matrices[-1] = Transformation(tuple(map(float, operands))).transform(matrices[-1])
        elif operator == b"Tf":
            size = float(operands[1])
        elif operator == b"Tm":
            x, y = matrices[-1].apply_on(tuple(map(float, operands[4:])))
        elif operator == b"Tj":
            words, points = operands[0].original_bytes.decode("latin-1"), size * cm[0]
            texts.append((words, (x, y, x + text_width(words, "bold", points), y + 0.66 * points)))
        elif operator == b"Do":
            pictures.append((operands[0], list(cm)))
    return texts, pictures


def test_five_pages_and_no_tiles(built):
    folder, _, pages, output = built
    assert len(pages) == 5
    assert sorted(file.stem for file in folder.glob("*.pdf")) == ["cards", "characters", "guide", "tokens"]
    assert output.count("optional") == 3


def test_every_scenario_fits_five_pages(built):
    _, dungeon, _, _ = built
    rulebook, contents = load_rulebook(), Contents({}, None, require_sound(dungeon), ["delvekit kit " * 15] * 2)
    options = PrintOptions(PAPERS["letter"], "folded", load_theme())
    for scenario in rulebook.scenarios:
        other = replace(dungeon, settings=replace(dungeon.settings, scenario=scenario))
        assert len(guide_pages(other, options, rulebook, contents)) == 5, scenario


def test_the_pick_list_counts_the_placements(built):
    _, dungeon, pages, _ = built
    words = [text for text, _ in marks(pages[0])[0]]
    words = words[: words.index("And these tokens")]
    listed = {words[at + 1]: int(word[:-1]) for at, word in enumerate(words) if re.fullmatch(r"\d+[^\w ]", word)}
    assert listed == Counter(at.label for at in dungeon.levels[0].placements)


def test_the_map_agrees_with_the_file(built):
    _, dungeon, pages, _ = built
    texts, pictures = marks(pages[1])
    pieces, placements = {piece.label: piece for piece in dungeon.pieces}, dungeon.levels[0].placements
    # The first picture is the first floor piece, which tells where the table lies on the page.
    first, (scale, _, _, _, left, top) = placements[0], pictures[0][1]

    def on_table(x, y):
        return first.x + (x - left) / scale, first.y + (top - y) / scale

    arrow = pictures[len(placements)][0]
    arrows = [
        (on_table(*matrix[4:]), round(math.degrees(math.atan2(-matrix[1], matrix[0]))) % 360)
        for name, matrix in pictures
        if name == arrow
    ]
    found = []
    for at in placements:
        piece = pieces[at.label]
        if piece.kind == "door":
            continue
        width, height = (piece.height, piece.width) if at.turn % 180 else (piece.width, piece.height)

        def inside(x, y, at=at, width=width, height=height):
            return at.x <= x <= at.x + width and at.y <= y <= at.y + height

        within = [(words, box) for words, box in texts if inside(*on_table(*box[:2])) and inside(*on_table(*box[2:]))]
        (label,) = [box for words, box in within if words == at.label]
        found.append(label)
        if piece.kind != "block":
            middle = on_table((label[0] + label[2]) / 2, (label[1] + label[3]) / 2)
            assert min((math.dist(spot, middle), turn) for spot, turn in arrows if inside(*spot))[1] == at.turn
        flaps = {int(words): box for words, box in within if words.isdigit()}
        assert sorted(flaps) == sorted(at.down)
        for number, box in flaps.items():
            x, y = on_table(*box[:2])
            gaps = [y - at.y, at.x + width - x, at.y + height - y, x - at.x]
            side = ["north", "east", "south", "west"].index(piece.doorways[number - 1][0])
            assert gaps[(side + at.turn // 90) % 4] < 1.2
        found += flaps.values()
    for a, b in combinations(found, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("flag", ["--cut-files", "--walls flat", "--walls poster"])
def test_options_for_new_tiles_are_refused(built, flag, tmp_path):
    result = run(built[0] / "dungeon.json", *flag.split(), "--out", tmp_path / "kit")
    assert f"Leave out {flag.split()[0]}" in result.output
    assert not (tmp_path / "kit").exists()


def test_the_guide_does_not_need_the_sets_file(tmp_path):
    own = tmp_path / "mine.toml"
    text = files("delvekit.templates").joinpath("tilesets/standard.toml").read_text("utf-8")
    own.write_text(text.replace('name = "standard"', 'name = "mine"'), "utf-8")
    assert run("--tiles", own, "--players", 2, "--seed", 1, "--out", tmp_path / "first").exit_code == 0
    own.unlink()
    assert run(tmp_path / "first/dungeon.json", "--out", tmp_path / "again").exit_code == 0
    assert (tmp_path / "first/guide.pdf").read_bytes() == (tmp_path / "again/guide.pdf").read_bytes()


@pytest.mark.parametrize(
    ("words", "needed"),
    [
        ("--players 2", ""),
        ("--players 5", "tokens.pdf, characters.pdf and cards.pdf"),
        ("--players 2 --portals 6", "tokens.pdf"),
    ],
)
def test_the_guide_asks_for_what_the_set_lacks_and_no_more(tmp_path, words, needed):
    summary = run("--tiles", "standard", "--seed", "1", *words.split(), "--out", tmp_path).output
    opening = " ".join(pages_of(tmp_path / "guide.pdf")[0].split())
    assert (f"Print {needed} as well" if needed else "all that you need to print") in opening
    for name in ("tokens.pdf", "characters.pdf", "cards.pdf"):
        assert bool(re.search(f"{name}.*optional", summary)) == (name not in needed)
    sheets = sum(map(int, re.findall(r"\.pdf +(\d+) sheets? *(?:\d+ min)?$", summary, re.MULTILINE)))
    assert not needed or re.search(rf"(for this game|in all) +{sheets} sheets", summary)
