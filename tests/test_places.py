"""Rooms with a purpose, their ground and dressing, the vault, and restocking."""

import json
from collections import Counter

import networkx as nx
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from referee import Referee
from stock import stock

import delvekit
from delvekit import DelvekitError, Settings, check, generate, restock
from delvekit.cli import main
from delvekit.generator.purposes import places
from delvekit.layouts.file import encode
from delvekit.layouts.grid import bounds, neighbours
from delvekit.layouts.model import TOKEN_KINDS

SEEDS = range(12)


def level_of(seed):
    return stock(2 + seed % 5, seed // 3).levels[0]


def referee_of(dungeon):
    return Referee(json.loads(encode(dungeon)))


@pytest.mark.parametrize("seed", SEEDS)
def test_chambers_have_their_own_names_and_a_quarter_are_shaped(seed):
    level = level_of(seed)
    chambers = [space for space in level.spaces if space.kind == "chamber"]
    assert len({space.name for space in chambers if space.purpose and space.note}) == len(chambers)
    rifts = {cell for space in chambers if space.purpose in ("gorge", "river", "fire-gorge") for cell in space.cells}
    solid = rifts | {cell for area in level.terrain if area.kind == "pillar" for cell in area.cells}

    def shaped(space):
        left, top, right, bottom = bounds(space.cells)
        return bool(space.outline or solid & set(space.cells)) or len(space.cells) < (right - left) * (bottom - top)

    assert sum(map(shaped, chambers)) >= len(chambers) / 4


@pytest.mark.parametrize("seed", SEEDS)
def test_dressing_suits_its_room_and_wall_props_have_a_wall(seed):
    level = level_of(seed)
    space_at = {cell: space for space in level.spaces for cell in space.cells}
    token_names = {marker.name for marker in level.markers if marker.kind in TOKEN_KINDS}
    props = level.markers_of("dressing")
    assert len(props) >= sum(space.kind == "chamber" for space in level.spaces)
    for prop in props:
        room = space_at[prop.cells[0]]
        purpose = places().purposes.get(room.purpose)
        assert prop.name in (purpose.furniture + purpose.litter if purpose else places().corridor_litter)
        assert prop.name not in token_names
        if places().props[prop.name].stands != "anywhere":
            back = ("south", "west", "north", "east").index(prop.facing)
            assert all(neighbours(c)[back] in prop.cells or neighbours(c)[back] not in room.cells for c in prop.cells)


def test_every_kind_of_ground_occurs_and_bridges_lead_across():
    levels = [stock(players, seed).levels[0] for players in range(2, 7) for seed in range(5)]
    kinds = Counter(area.kind for level in levels for area in level.terrain)
    assert {"shallow-water", "deep-water", "lava", "chasm", "bridge", "pillar", "rock", "carpet", "mosaic"} <= set(
        kinds
    )
    for seed in SEEDS:
        level = level_of(seed)
        blocked = {cell for area in level.terrain if not area.passable for cell in area.cells}
        for bridge in (area for area in level.terrain if area.kind == "bridge"):
            [room] = [space for space in level.spaces if bridge.cells[0] in space.cells]
            floor = nx.grid_2d_graph(60, 60).subgraph(set(room.cells) - blocked)
            assert nx.is_connected(floor)
            assert nx.number_connected_components(floor.subgraph(set(floor) - set(bridge.cells))) == 2


@pytest.mark.parametrize("players", range(2, 7))
def test_only_a_portal_reaches_the_vault(players):
    scenario = "crusade" if players in (2, 4) else "basic"
    dungeon = generate(Settings(players=players, seed=players, scenario=scenario, vault=True))
    level, referee = dungeon.levels[0], referee_of(dungeon)
    [vault] = [space for space in level.spaces if space.sealed]
    assert not set(vault.cells) & set(referee.walks[0])
    inside = {marker.kind: marker for marker in level.markers if marker.cells[0] in vault.cells}
    assert inside.keys() - {"dressing"} == {"portal", "encounter", "chest"}
    assert inside["chest"].name == "prize"
    assert 3 <= inside["portal"].number == len(level.markers_of("portal")) <= 5
    assert referee.uneven() == []


def test_each_seed_restocks_in_its_own_way():
    before = generate(Settings(players=2, seed=40))
    assert restock(before, seed=1).levels != restock(before, seed=2).levels


def test_a_vault_needs_portals():
    with pytest.raises(DelvekitError, match=r"Only a portal reaches the vault\. Use portals=3"):
        generate(Settings(vault=True, portals=0))


@pytest.mark.parametrize("players", range(2, 7))
def test_restocking_keeps_the_floor_and_stays_fair(players):
    before = generate(Settings(players=3, seed=40, vault=True)) if players == 3 else stock(players, 0)
    after = restock(before, seed=1, scenario="capture-the-flag")
    old, new = before.levels[0], after.levels[0]
    assert replace(new, markers=()) == replace(old, markers=())
    for kind in ("entrance", "dressing"):
        assert new.markers_of(kind) == old.markers_of(kind)
    for kind in ("encounter", "chest", "special", "portal"):
        assert len(new.markers_of(kind)) == len(old.markers_of(kind))
        assert new.markers_of(kind) != old.markers_of(kind)
    assert len(new.markers_of("objective")) in (4, 6)
    assert referee_of(after).uneven() == []
    assert check(after).fair
    assert restock(before, seed=1, scenario="capture-the-flag") == after


def test_a_restock_is_another_night_with_the_same_pieces():
    def rooms(referee):
        return {referee.space[tuple(marker["cells"][0])]["id"] for marker in referee.markers("objective")}

    def pieces(referee):
        return Counter((m["kind"], m.get("number"), m.get("name")) for m in referee.level["markers"])

    kept_their_rooms = 0
    for seed in range(4):
        before = generate(Settings(players=3, seed=seed, scenario="capture-the-flag"))
        old, new = referee_of(before), referee_of(restock(before, seed=1))
        kept_their_rooms += rooms(new) == rooms(old)
        assert pieces(new) == pieces(old)
        for kind in ("encounter", "chest"):
            squares = [marker["cells"] for marker in old.markers(kind)]
            assert sum(marker["cells"] in squares for marker in new.markers(kind)) < len(squares) / 2
        assert new.uneven() == new.spoilt_openings() == []
    assert kept_their_rooms <= 1  # a few floors have only one fair set of rooms


def test_a_restocked_kit_has_the_same_tiles(tmp_path):
    first = delvekit.write_kit(generate(Settings(players=2, seed=5)), tmp_path / "first").folder
    result = CliRunner().invoke(main, ["restock", str(first / "dungeon.json"), "--scenario", "crusade", "--seed", "9"])
    assert "restocked with seed 9" in result.output
    second = delvekit.write_kit(delvekit.load(first / "dungeon-9.json"), tmp_path / "second").folder
    assert (second / "tiles.pdf").read_bytes() == (first / "tiles.pdf").read_bytes()
    assert (second / "map.svg").read_bytes() != (first / "map.svg").read_bytes()
