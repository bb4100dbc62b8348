"""Cut and fold tiles.pdf by its printed lines alone, lay it out by its labels, and compare it with the saved dungeon.

On the table, x runs east, y north and z up, in squares. The file's y runs south, so its rows are negated.
"""

import math
import re
import tempfile
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import shapely
from printed_nets import NEAR, read_sheets
from saved import kit_of, record_of

import delvekit
from delvekit import Printing
from delvekit.tileset import write_tile_set

TESTS = Path(__file__).parent
# From docs/printing.md.
SQUARES = {"1in": 72, "30mm": 30 / 25.4 * 72}
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}
WALL = 0.75
SIGN = re.compile(r"(?:room|passage|stairs) (\S+)")

# A saved dungeon, and how it is printed. The reference pages share these kits.
KITS = {
    "dungeoncrawl-a4": ("version-1.json", {}),
    "secret-rooms-letter": ("version-1-hero-quest.json", {"paper": "letter"}),
    "room-decks-30mm": ("version-1-room-decks.json", {"scale": "30mm"}),
}
every_kit = pytest.mark.parametrize("name", KITS)


def near(value):
    return pytest.approx(value, abs=2 * NEAR)


def within(inner, outer):
    return outer.buffer(2 * NEAR).covers(inner)


def whole(value):
    assert value == near(round(value)), "this is not a whole number of squares"
    return round(value)


def cell_at(point):
    return math.floor(point[0]), math.floor(-point[1])


def step(cell, way):
    return cell[0] + way[0], cell[1] + way[1]


class Piece:
    """A net with a floor, folded and turned to face north. Its north-west corner is the origin."""

    def __init__(self, net, base):
        (north,) = base.arrows
        self.net, self.base = net, base
        self.label = max(base.words, key=lambda word: word.size).text.split()[0]
        turn = np.eye(4)
        turn[:2, :2] = [[north[1], -north[0]], north]
        self.paper_floor = self._without_tongues()
        corners = shapely.get_coordinates(self.paper_floor) @ turn[:2, :2].T
        turn[:2, 3] = -corners[:, 0].min(), -corners[:, 1].max()
        self.width, self.height = map(whole, np.ptp(corners, axis=0))
        self.floor = shapely.box(0, -self.height, self.width, 0)
        self.cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        self.panels = net.folded(base, lambda panel: 180 if panel.says("fold under") else 90, turn)
        self.tabs = [self.panels[panel] for panel in net.saying("tab")]
        self.unders = [self.panels[panel] for panel in net.saying("fold under")]
        others = [base, *net.saying("tab"), *net.saying("fold under")]
        self.walls = [folded for panel, folded in self.panels.items() if panel not in others]
        self.signs = list(self._signs())

    def _tongue_words(self):
        """The two lines on each tongue: what to do, and under which piece."""
        words = self.base.words
        return [words[index : index + 2] for index, word in enumerate(words) if word.text == "tongue: slide under"]

    def _without_tongues(self):
        """No line parts a tongue from its floor. Its words lie in its middle, upright when it points away."""
        bounds, edges = list(self.base.shape.bounds), self.base.shape.bounds
        for hint, name in self._tongue_words():
            axis = int(abs(hint.up[1]) > 0.5)
            side = axis + 2 * int(hint.up[axis] > 0)
            to_middle = (hint.middle[axis] + name.middle[axis]) / 2 - edges[side]
            bounds[side] = edges[side] + round(2 * to_middle * 4) / 4
        floor = shapely.box(*bounds)
        assert within(floor, self.base.shape), f"the floor of {self.label} is cut into"
        return floor

    def _signs(self):
        """Each sign on the floor, as the square that it points at and the piece that it names."""
        for word in self.base.words:
            if (named := SIGN.fullmatch(word.text)) and shapely.contains_xy(self.paper_floor, *word.middle):
                yield cell_at(self.panels[self.base].carry(word.middle + word.up / 2)[0]), named[1]

    def tongues(self, cuts):
        """All flat paper beyond the floor, as the piece that each part names and the squares that it reaches."""
        beyond = self.base.shape.difference(self.paper_floor.buffer(NEAR)).difference(cuts.buffer(NEAR))
        for part in shapely.get_parts(beyond):
            if part.area > 0.05:
                names = [name.text for _, name in self._tongue_words() if shapely.contains_xy(part, *name.middle)]
                assert len(names) == 1, f"{self.label} has paper that is neither floor nor one tongue"
                corners = self.panels[self.base].carry(shapely.get_coordinates(part.buffer(-0.05)))
                (left, top), (right, bottom) = np.sort([cell_at(corner) for corner in corners], axis=0)[[0, -1]]
                cells = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
                yield SIGN.fullmatch(names[0])[1], cells

    def faces(self, wall):
        """Each square's length of a standing wall, as the square before its printed side and the one behind."""
        assert wall.heights == near((0, WALL)), f"a wall of {self.label} does not stand up from the floor"
        start, end = wall.corners[:, :2].min(axis=0), wall.corners[:, :2].max(axis=0)
        left, low, right, high = map(whole, (*start, *end))
        length, ahead = right - left + high - low, wall.facing[:2] / 2
        assert wall.panel.shape.area == pytest.approx(length * WALL, rel=0.01)
        middles = (start + (end - start) * (count + 0.5) / length for count in range(length))
        return [(cell_at(middle + ahead), cell_at(middle - ahead)) for middle in middles]


class Door:
    """A strip folded into a tent, and set down on its foot."""

    def __init__(self, net, foot):
        assert len(net.hinges) == 4, f"sheet {net.sheet}: a door needs a foot, two faces and a tab"
        (tab,), (front,) = net.saying("tape to the foot"), net.hinges[foot]
        (back,) = net.hinges[tab]
        self.place = foot.words[-1].text
        self.width = math.dist(*net.hinges[foot][front]["ends"])
        a, b, c = (panel.shape.area / self.width for panel in (foot, front, back))
        assert 2 * max(a, b, c) < a + b + c, f"sheet {net.sheet}: a door's faces do not meet"

        def bend(one, other, opposite):
            return 180 - math.degrees(math.acos((one**2 + other**2 - opposite**2) / (2 * one * other)))

        # The lengths settle how far each hinge bends, and the dashes which way. The foot's print faces the table.
        degrees = {front: bend(a, b, c), back: bend(b, c, a), tab: bend(c, a, b)}
        panels = net.folded(foot, degrees.get, np.diag([1.0, -1, -1, 1]))
        self.foot, self.tab, self.faces = panels[foot], panels[tab], (panels[front], panels[back])
        self.depth = a

    def fits(self, doorway):
        """It goes between the walls, and leaves no gap that looks like a way past."""
        return doorway - 0.25 <= self.width <= doorway - 0.02


class Built:
    """Everything that a PDF's sheets fold into."""

    def __init__(self, pdf, square):
        self.sheets = read_sheets(pdf, square)
        self.pieces, self.doors, self.scraps = [], [], []
        for net in (net for sheet in self.sheets for net in sheet.nets):
            if bases := [panel for panel in net.hinges if panel.arrows]:
                assert len(bases) == 1, f"sheet {net.sheet}: two floors hang together"
                self.pieces.append(Piece(net, *bases))
            elif feet := net.saying("foot"):
                self.doors.append(Door(net, *feet))
            else:
                self.scraps.append(net)


def arrangements(free, pieces, owners, signs):
    """Each way to cover the `free` squares with the pieces, such that their signs name their neighbours."""
    if any(owners.get(cell, label) != label for cell, label in signs):
        return
    if not free or not pieces:
        if not free and not pieces:
            yield {}
        return
    corner = min(free)
    for piece in pieces:
        cells = {step(cell, corner): piece.label for cell in piece.cells}
        if free.issuperset(cells):
            rest = [other for other in pieces if other is not piece]
            more = [(step(cell, corner), label) for cell, label in piece.signs]
            for way in arrangements(free - set(cells), rest, owners | cells, signs + more):
                yield {piece: corner, **way}


class Table(Built):
    """A kit's pieces, each laid on the squares of the space that its label names."""

    def __init__(self, dungeon, printing):
        super().__init__(kit_of(dungeon, **printing)["tiles"], SQUARES[printing.get("scale", "1in")])
        (self.level,) = record_of(dungeon)["levels"]
        self.space = {tuple(cell): space["id"] for space in self.level["spaces"] for cell in space["cells"]}
        self.corner = {}
        for space in self.level["spaces"]:
            parts = [piece for piece in self.pieces if piece.label.partition(".")[0] == space["id"]]
            way = next(arrangements(set(map(tuple, space["cells"])), parts, {}, []), None)
            assert way, f"floors of {[(p.width, p.height) for p in parts]} squares do not make up {space['id']}"
            self.corner |= way
        self.owner = {step(cell, at): piece.label for piece, at in self.corner.items() for cell in piece.cells}

    def links(self, *kinds):
        return [
            [tuple(map(tuple, edge)) for edge in link["edges"]] for link in self.level["links"] if link["kind"] in kinds
        ]

    def borders(self):
        """Each floor square with each of its four neighbours."""
        return [(cell, step(cell, way)) for cell in self.space for way in ((0, 1), (1, 0), (0, -1), (-1, 0))]

    def doorways(self):
        """From both sides. A secret door is printed as wall."""
        edges = [edge for link in self.links("open", "door", "portcullis") for edge in link]
        return {*edges, *(edge[::-1] for edge in edges)}

    def standing(self):
        faces = ((at, face) for piece, at in self.corner.items() for wall in piece.walls for face in piece.faces(wall))
        return Counter((step(before, at), step(behind, at)) for at, (before, behind) in faces)


@cache
def table_of(name):
    source, printing = KITS[name]
    return Table(delvekit.load(TESTS / "fixtures" / source), printing)


@cache
def standard_set():
    with tempfile.TemporaryDirectory() as folder:
        write_tile_set("standard", folder, Printing(paper="letter"))
        return Built(Path(folder, "tiles.pdf").read_bytes(), SQUARES["1in"])


def built(name):
    return standard_set() if name == "tile-set" else table_of(name)


everything = pytest.mark.parametrize("name", [*KITS, "tile-set"])


@every_kit
def test_every_sheet_has_the_key_that_the_docs_describe(name):
    for sheet in table_of(name).sheets:
        assert sheet.size == pytest.approx(PAPERS[KITS[name][1].get("paper", "a4")], abs=0.01)
        assert sheet.nets
        solid, dashed, dash_dot = (sheet.pens[kind].dash[::2] for kind in ("cut", "valley", "mountain"))
        assert (len(solid), len(dashed), len(dash_dot)) == (0, 1, 2)
        assert min(dashed[0], dash_dot[0]) > 2 * dash_dot[1]
        assert all(max(pen.colour[:3]) < 100 and pen.width >= 0.5 for pen in sheet.pens.values())


@every_kit
def test_the_floors_are_the_dungeons_squares_at_true_size(name):
    table = table_of(name)
    assert table.owner.keys() == table.space.keys()
    assert sum(len(piece.cells) for piece in table.pieces) == len(table.space)


@every_kit
def test_walls_stand_along_the_dungeons_walls_with_their_print_inwards(name):
    table = table_of(name)
    rims = {(cell, other) for cell, other in table.borders() if table.space[cell] != table.space.get(other)}
    assert table.standing() == Counter(rims - table.doorways())


@every_kit
def test_every_doorway_and_seam_is_open_signed_and_joined_by_one_tongue(name):
    table, tongued, signed = table_of(name), Counter(), set()
    meetings = [(a, b) for a, b in table.borders() if table.owner.get(b, table.owner[a]) != table.owner[a]]
    joins = {(a, b) for a, b in meetings if table.space[a] == table.space[b]} | table.doorways()
    assert table.doorways() and not joins & table.standing().keys()
    for piece, at in table.corner.items():
        for cell, label in piece.signs:
            assert table.owner.get(step(cell, at)) == label, f"a sign on {piece.label} names the wrong piece"
            signed.add((piece.label, label))
        for label, cells in piece.tongues(table.sheets[piece.net.sheet - 1].cuts):
            for x, y in cells:
                assert table.owner.get(step((x, y), at)) == label, f"a tongue of {piece.label} misses {label}"
                root = min(max(x, 0), piece.width - 1), min(max(y, 0), piece.height - 1)
                tongued[frozenset((step(root, at), step((x, y), at)))] += 1
    assert tongued == Counter(set(map(frozenset, joins)))
    assert signed == {(table.owner[a], table.owner[b]) for a, b in joins}


@everything
def test_a_tab_wraps_every_corner_and_spare_flaps_go_under_the_floor(name):
    for piece in built(name).pieces:
        pairs = [(a, b) for index, a in enumerate(piece.walls) for b in piece.walls[:index]]
        corners = [(a, b) for a, b in pairs if abs(a.facing @ b.facing) < 0.5 and a.shadow.distance(b.shadow) < NEAR]
        assert len(piece.tabs) == len(corners), piece.label
        for tab in piece.tabs:
            (hung_on,) = piece.net.hinges[tab.panel]
            assert tab.heights == near((0, WALL))
            assert any(within(tab.shadow, wall.shadow) for wall in piece.walls if wall.panel is not hung_on)
        for flap in piece.unders:
            assert piece.net.hinges[piece.base][flap.panel]["kind"] == "mountain"
            assert flap.heights == near((0, 0)) and within(flap.shadow, piece.floor)


@everything
def test_only_waste_falls_away(name):
    for net in built(name).scraps:
        assert [[word.text for word in panel.words] for panel in net.hinges] in ([["cut off"]], [[]]), net.sheet
    assert not any(piece.net.saying("cut off") for piece in built(name).pieces)


@everything
def test_each_door_closes_into_a_tent_that_stands(name):
    assert built(name).doors
    for door in built(name).doors:
        assert door.tab.heights == near((0, 0)) and within(door.tab.shadow, door.foot.shadow)
        middle = door.foot.shadow.centroid
        for face in door.faces:
            low, high = face.heights
            assert low == near(0) and WALL < high < 3 * door.depth
            # The ridge is over the middle of the foot, and the print is outside.
            ridge = face.corners[face.corners[:, 2] > high - NEAR, :2]
            assert within(middle, shapely.multipoints(ridge).convex_hull)
            assert face.facing[2] > 0
        assert door.depth <= 1, "the foot leaves no room for a figure beside it"


@every_kit
def test_each_doorway_has_a_door_that_fits_it(name):
    table = table_of(name)
    doors, doorways = list(table.doors), table.links("door", "portcullis")
    for edges in doorways:
        sides = [{table.owner[cell] for cell in edge} for edge in edges]
        fitting = [door for door in doors if set(door.place.split(" to ")) in sides and door.fits(len(edges))]
        assert fitting, f"no door fits between {sides[0]}"
        doors.remove(fitting[0])
    assert all(door.place == "spare" and any(door.fits(len(edges)) for edges in doorways) for door in doors)


def stock():
    return tomllib.loads((TESTS.parent / "templates/tilesets/standard.toml").read_text(encoding="utf-8"))["pieces"]


def set_faces(entry):
    """The number on each square's length of a set piece's wall, by docs/tile-sets.md. Plain wall has none."""
    width, height = entry["size"]
    sides = {
        "north": [((x, 0), (x, -1)) for x in range(width)],
        "east": [((width - 1, y), (width, y)) for y in range(height)],
        "south": [((x, height - 1), (x, height)) for x in range(width)],
        "west": [((0, y), (-1, y)) for y in range(height)],
    }
    walled = sides if entry.get("walls") == "all" else entry.get("walls", [])
    faces, number = {face: "" for side in walled for face in sides[side]}, 0
    for side, along in sides.items():
        for start in sorted(entry.get("doorways", {}).get(side, []), reverse=side in ("south", "west")):
            number += 1
            faces |= dict.fromkeys(along[start : start + 2], str(number))
    return faces


def test_a_tile_set_folds_into_the_pieces_that_its_file_lists():
    kit, entries = standard_set(), {entry["label"]: entry for entry in stock()}
    labels = Counter([piece.label for piece in kit.pieces] + [door.place for door in kit.doors])
    assert labels == {label: entry["count"] for label, entry in entries.items()}
    assert all(door.fits(2) for door in kit.doors)
    for piece in kit.pieces:
        entry = {"size": [piece.width, piece.height], **entries[piece.label]}  # a prop's size is not in the file
        assert [piece.width, piece.height] == entry["size"], piece.label
        assert within(piece.base.shape, piece.paper_floor)
        numbers = [(wall, "".join(word.text for word in wall.panel.words)) for wall in piece.walls]
        faces = [(face, number) for wall, number in numbers for face in piece.faces(wall)]
        assert sorted(faces) == sorted(set_faces(entry).items()), piece.label
