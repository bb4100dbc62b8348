"""`import --fit`, on maps in Watabou's format that are far too large for the table as they are."""

import json
from random import Random

import networkx as nx
import pytest
from click.testing import CliRunner
from saved import pages_of, record_of, room_graph
from test_importing import HALLS, VAULTS, ground, imported, points, watabou

import delvekit
from delvekit import DelvekitError, Settings, Table
from delvekit.cli import main
from delvekit.importing import import_text


def sprawl(seed, across, down):
    """Rooms 12 squares apart on a random tree of long passages. Each has a note that gives its place and size."""
    rng, grid = Random(seed), nx.grid_2d_graph(across, down)
    nx.set_edge_attributes(grid, {pair: rng.random() for pair in grid.edges}, "weight")
    halves = {place: (rng.randint(1, 2), rng.randint(1, 2)) for place in grid}
    rects = [(12 * x - u, 12 * y - v, 2 * u + 1, 2 * v + 1) for (x, y), (u, v) in halves.items()]
    notes = [
        {"text": f"{x} {y} {2 * u + 1} {2 * v + 1}", "pos": {"x": 12 * x, "y": 12 * y}}
        for (x, y), (u, v) in halves.items()
    ]
    doors = []
    for near, far in map(sorted, nx.minimum_spanning_tree(grid).edges):
        u, v = far[0] - near[0], far[1] - near[1]
        out, length = halves[near][v] + 1, 10 - halves[near][v] - halves[far][v]
        x, y = 12 * near[0] + u * out, 12 * near[1] + v * out
        doors.append((x, y, u, v, 1))
        rects.append((x + u, y + v, length if u else 1, length if v else 1))
    return watabou(rects, doors, notes=notes)


def fit(record, table):
    return import_text(json.dumps(record), "map.json", Settings(seed=1), table, fit=True)


def rooms_of(dungeon):
    return {tuple(map(int, s.note.rstrip(".").split())): s.cells for s in dungeon.levels[0].spaces if s.note}


@pytest.mark.parametrize("seed", range(3))
def test_a_map_is_brought_onto_the_table_with_every_room_in_its_place(seed):
    dungeon, remarks = fit(sprawl(seed, 4, 6), Table(36, 60))
    rooms, level = rooms_of(dungeon), record_of(dungeon)["levels"][0]
    assert (dungeon.table, len(rooms)) == (Table(36, 60), 24)
    assert all(0 <= x < 36 and 0 <= y < 60 for space in level["spaces"] for x, y in space["cells"])
    for (x, y, width, height), cells in rooms.items():
        assert len(cells) == max(width, 4) * max(height, 4)
        assert all(min(other)[0] > min(cells)[0] for (u, v, *_), other in rooms.items() if (u, v) == (x + 2, y))
    assert sum(link["kind"] == "door" for link in level["links"]) == 23
    assert {len(link["edges"]) for link in level["links"]} == {2}
    assert not any("narrows" in fault for fault in delvekit.check(dungeon).fairness.faults)
    loops = len(nx.cycle_basis(room_graph(level, secrets=False)))
    assert 1 <= loops <= 2 and f"Passages were added, so that there are ways round: {loops}." in remarks
    assert "Fitted to the table, with every room." in remarks
    assert any(remark.startswith("Stretches of passage shortened") for remark in remarks)


def test_rooms_are_left_out_last_and_counted():
    dungeon, remarks = fit(sprawl(1, 6, 6), Table(24, 24))
    kept = len(rooms_of(dungeon))
    assert 8 <= kept < 36 and f"Fitted to the table, with {kept} of its 36 rooms." in remarks
    assert f"Notes left out with their floor: {36 - kept}." in remarks
    assert nx.is_connected(room_graph(record_of(dungeon)["levels"][0], secrets=False))


@pytest.mark.parametrize("record", [HALLS, VAULTS])
def test_every_kind_of_door_and_note_survives_a_fit(record):
    def kept(dungeon):
        level = dungeon.levels[0]
        return sorted(link.kind for link in level.links if link.kind != "open"), {s.note for s in level.spaces}

    assert kept(fit(record, Table(30, 30)).dungeon) == kept(imported(record).dungeon)


def test_a_map_that_is_too_large_is_offered_a_fit_which_works(tmp_path):
    (tmp_path / "m.json").write_text(json.dumps(sprawl(2, 3, 3)))
    command = [
        "import",
        str(tmp_path / "m.json"),
        "--table",
        "30x40in",
        "--seed",
        "1",
        "--out",
        str(tmp_path / "d.json"),
    ]
    assert "--fit" in CliRunner().invoke(main, command).output
    assert CliRunner().invoke(main, [*command, "--fit"]).exit_code == 0
    assert delvekit.check(delvekit.load(tmp_path / "d.json")).sound
    with pytest.raises(DelvekitError, match=r"No room of map\.json fits"):
        fit(HALLS, Table(3, 3))


def test_evenly_spaced_columns_stay_evenly_spaced():
    hall = watabou([(0, 0, 7, 5), (8, 0, 4, 4)], [(7, 2, 1, 0, 1)], columns=points(*((x, 1) for x in range(1, 7))))
    xs = sorted(x for x, _ in ground(imported(hall, players=2).dungeon, "pillar"))
    assert xs == list(range(xs[0], xs[0] + 12, 2))


def test_a_trapped_portcullis_keeps_its_trap():
    gate = {"type": "portcullis", "desc": "Iron Portcullis", "trap": "Falling Block"}
    record = VAULTS | {"rooms": [None, {"id": 2, "doors": {"south": [gate]}}]}
    assert "South: Iron Portcullis. Falling Block." in {s.note for s in imported(record).dungeon.levels[0].spaces}


def test_the_key_counts_the_maps_own_stairs_too():
    dungeon = imported(HALLS, players=2).dungeon
    drawn = sum(space.kind == "entry" or space.purpose == "stairs" for space in dungeon.levels[0].spaces)
    assert drawn > 2
    assert f"{drawn} Stairways" in " ".join(pages_of(delvekit.draw_map(dungeon, "pdf"))[0].split())
