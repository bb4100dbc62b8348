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
from delvekit.printables.paper import print_options
from delvekit.printables.tiles import plan_tiles
from delvekit.tileset import write_tile_set

TESTS = Path(__file__).parent
# From docs/printing.md.
SQUARES = {"1in": 72, "30mm": 30 / 25.4 * 72}
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}
WALL = 0.75
LIP = 0.25
NAME = re.compile(r"(?:room|passage|stairs) (\S+)")
SIGN = re.compile(r"(?:\w+ )?(\S+) · (north|east|south|west)")
TONGUE = "tongue: lay flat, under"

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
    """A net with a floor, folded and turned to face north. The north-west corner of its first square is the origin."""

    def __init__(self, net, base, label, north):
        self.net, self.base, self.label = net, base, label
        turn = np.eye(4)
        turn[:2, :2] = [[north[1], -north[0]], north]
        corners = shapely.get_coordinates(base.shape) @ turn[:2, :2].T
        lettering = [
            (turn[:2, :2] @ word.middle, turn[:2, :2] @ word.up) for panel in net.hinges for word in panel.words
        ]
        (left, self.width), (low, self.height) = (self._squares(corners[:, axis], lettering, axis) for axis in (0, 1))
        turn[:2, 3] = -left, -low - self.height
        self.floor = shapely.box(0, -self.height, self.width, 0)
        self.cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        self.panels = net.folded(
            base, lambda panel: 180 if panel.says("fold under") else 0 if panel.says(TONGUE) else 90, turn
        )
        self.tabs, self.unders, self.tongues = (
            [self.panels[panel] for panel in net.saying(words)] for words in ("tab", "fold under", TONGUE)
        )
        others = [self.panels[base], *self.tabs, *self.unders, *self.tongues]
        self.walls = [folded for folded in self.panels.values() if not any(folded is other for other in others)]
        self.signs = [sign for tongue in self.tongues for sign in self._under(tongue)]

    @staticmethod
    def _squares(edges, lettering, axis):
        """Where the squares start along one axis, and how many there are. What is left over is lip.

        With one lip, its end is told by the words on the walls, which stand on whole or half squares.
        """
        count = math.floor(np.ptp(edges) + 0.1)
        lips = whole((np.ptp(edges) - count) / LIP)
        middles = [middle[axis] for middle, up in lettering if abs(up[axis]) < 0.5]
        starts = [edges.min() + LIP * before for before in (0, 1) if lips - before in (0, 1)]
        return max(starts, key=lambda start: sum(abs((at - start + 0.25) % 0.5 - 0.25) < 0.06 for at in middles)), count

    def _under(self, tongue):
        """Each square that a tongue lies under, with the piece that it names."""
        names = [named[1] for word in tongue.panel.words if (named := NAME.fullmatch(word.text))]
        (left, top), (right, bottom) = np.sort(
            [cell_at(at) for at in shapely.get_coordinates(tongue.shadow.buffer(-0.05))], axis=0
        )[[0, -1]]
        return [((x, y), name) for name in names for x in range(left, right + 1) for y in range(top, bottom + 1)]

    def faces(self, wall):
        """Each square's length of a standing wall, as the square before its printed side and the one behind."""
        assert wall.heights == near((0, WALL)), f"a wall of {self.label} does not stand up from the floor"
        start, end = wall.corners[:, :2].min(axis=0), wall.corners[:, :2].max(axis=0)
        start, end = np.clip([start, end], (0, -self.height), (self.width, 0))
        left, low, right, high = map(whole, (*start, *end))
        length, ahead = right - left + high - low, wall.facing[:2] / 2
        assert length - 0.01 < wall.panel.shape.area / WALL < length + 2 * LIP + 0.01
        middles = (start + (end - start) * (count + 0.5) / length for count in range(length))
        return [(cell_at(middle + ahead), cell_at(middle - ahead)) for middle in middles]


class Door:
    """A strip folded back to back, with its feet turned out."""

    def __init__(self, net):
        chain = [panel for panel in net.hinges if net.hinges.degree(panel) == 1]
        assert len(net.hinges) == 4 and len(chain) == 2, f"sheet {net.sheet}: a door needs two faces and two feet"
        (front,), (back,) = (net.hinges[foot] for foot in chain)
        self.place, self.width = chain[0].words[-1].text, math.dist(*net.hinges[chain[0]][front]["ends"])
        panels = net.folded(chain[0], lambda panel: 180 if panel is back else 90)
        self.feet, self.faces = [panels[foot] for foot in chain], [panels[front], panels[back]]

    def fits(self, doorway):
        """It goes between the walls, and leaves no gap that looks like a way past."""
        return doorway - 0.25 <= self.width <= doorway - 0.02


class Built:
    """Everything that a PDF's sheets fold into."""

    def __init__(self, pdf, square):
        self.sheets = read_sheets(pdf, square)
        self.pieces, self.doors, self.scraps = [], [], []
        for net in (net for sheet in self.sheets for net in sheet.nets):
            signs = [(panel, word) for panel in net.hinges for word in panel.words if SIGN.fullmatch(word.text)]
            if bases := [panel for panel in net.hinges if panel.arrows]:
                assert len(bases) == 1, f"sheet {net.sheet}: two floors hang together"
                label = max(bases[0].words, key=lambda word: word.size).text.split()[0]
                self.pieces.append(Piece(net, bases[0], label, *bases[0].arrows))
            elif signs:
                [(wall, word)] = signs
                [base] = [panel for panel in net.hinges[wall] if not panel.says("tab")] or [wall]
                label, side = SIGN.fullmatch(word.text).groups()
                # The sign stands upright on its wall, so it points out through that side.
                north = complex(*word.up) * 1j ** ["north", "east", "south", "west"].index(side)
                self.pieces.append(Piece(net, base, label, np.array([north.real, north.imag])))
            elif len(net.hinges) > 1:
                self.doors.append(Door(net))
            else:
                self.scraps.append(net)


def arrangements(free, pieces, fitting):
    """Each way to cover the `free` squares with the pieces, such that each is `fitting` where it lies."""
    if not free or not pieces:
        if not free and not pieces:
            yield {}
        return
    corner = min(free)
    for piece in pieces:
        cells = {step(cell, corner) for cell in piece.cells}
        if free.issuperset(cells) and fitting(piece, corner):
            for way in arrangements(free - cells, [other for other in pieces if other is not piece], fitting):
                yield {piece: corner, **way}


class Table(Built):
    """A kit's pieces, each laid on the squares of the space that its label names, with any rock that it takes in."""

    def __init__(self, dungeon, printing):
        super().__init__(kit_of(dungeon, **printing)["tiles"], SQUARES[printing.get("scale", "1in")])
        (self.level,) = record_of(dungeon)["levels"]
        self.floor = {tuple(cell): space["id"] for space in self.level["spaces"] for cell in space["cells"]}
        trays = plan_tiles(dungeon, print_options(Printing(**printing))).levels[0]
        self.space = {cell: space.id for space in trays.spaces for cell in space.cells} | self.floor
        self.corner, doorways = {}, self.doorways()

        def fitting(piece, at):
            faces = [(step(a, at), step(b, at)) for wall in piece.walls for a, b in piece.faces(wall)]
            return all(self.space[a] != self.space.get(b) and (a, b) not in doorways for a, b in faces)

        for name in dict.fromkeys(self.space.values()):
            parts = [piece for piece in self.pieces if piece.label.partition(".")[0] == name]
            ways = list(arrangements({cell for cell, owner in self.space.items() if owner == name}, parts, fitting))
            assert ways, f"floors of {[(p.width, p.height) for p in parts]} squares do not make up {name}"
            # Parts are numbered in reading order.
            self.corner |= min(ways, key=lambda way: [way[part][::-1] for part in sorted(parts, key=lambda p: p.label)])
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
    stairs = {space["id"] for space in table.level["spaces"] if space["kind"] == "entry"}
    missing = Counter(rims - table.doorways()) - table.standing()
    assert table.standing() <= Counter(rims - table.doorways())
    # The head of each flight is left open.
    assert Counter(table.space[cell] for cell, _ in missing) <= Counter(dict.fromkeys(stairs, 2))


@every_kit
def test_every_tongue_lies_under_the_piece_that_it_names_and_every_lip_on_a_floor(name):
    table = table_of(name)
    assert sum(len(piece.signs) for piece in table.pieces) > len(table.pieces)
    for piece, at in table.corner.items():
        assert all(tongue.heights == near((0, 0)) for tongue in piece.tongues)
        for cell, label in piece.signs:
            assert table.owner.get(step(cell, at)) == label, f"a tongue of {piece.label} misses {label}"
        paper = piece.panels[piece.base].shadow.buffer(-0.05)
        assert all(step(cell_at(corner), at) in table.space for corner in shapely.get_coordinates(paper)), piece.label


@every_kit
def test_no_label_lies_on_a_floor_that_has_a_wall(name):
    assert all(not piece.base.words for piece in table_of(name).pieces if piece.walls)


@everything
def test_each_tab_wraps_a_corner_and_spare_flaps_go_under_the_floor(name):
    for piece in built(name).pieces:
        pairs = [(a, b) for index, a in enumerate(piece.walls) for b in piece.walls[:index]]
        corners = [(a, b) for a, b in pairs if abs(a.facing @ b.facing) < 0.5 and a.shadow.distance(b.shadow) < NEAR]
        # A set is made once, and has a tab at every corner.
        assert len(piece.tabs) == len(corners) if name == "tile-set" else len(piece.tabs) <= len(corners), piece.label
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
def test_each_door_stands_on_two_feet(name):
    assert built(name).doors
    for door in built(name).doors:
        (front, back), (near_foot, far_foot) = door.faces, door.feet
        assert front.heights == near(back.heights) and front.heights[0] == near(0) and front.heights[1] > WALL
        assert within(front.shadow, back.shadow) and front.facing @ back.facing == near(-1)
        assert all(foot.heights == near((0, 0)) and foot.facing[2] == near(1) for foot in door.feet)
        assert near_foot.shadow.intersection(far_foot.shadow).area == near(0)
        assert 0.6 < (near_foot.shadow.area + far_foot.shadow.area) / door.width <= 1


@every_kit
def test_each_doorway_has_a_door_that_fits_it(name):
    table = table_of(name)
    widths = sorted(map(len, table.links("door", "portcullis")))
    assert all(door.fits(width) for door, width in zip(sorted(table.doors, key=lambda d: d.width), widths, strict=True))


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
        assert within(piece.panels[piece.base].shadow, piece.floor)
        numbers = [(wall, "".join(word.text for word in wall.panel.words)) for wall in piece.walls]
        faces = [(face, number) for wall, number in numbers for face in piece.faces(wall)]
        assert sorted(faces) == sorted(set_faces(entry).items()), piece.label
