"""No entrance gains in a playtest by lying to the north or west."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace
from stock import stock

import delvekit
from delvekit.game import events
from delvekit.game.matches import bots_for, deal_tempers, new_game, play_out
from delvekit.game.orientation import ORIENTATIONS
from delvekit.game.setting import Setting
from delvekit.layouts.grid import edge
from delvekit.rules.rulebook import load_rulebook

SHIFT = 60  # keeps every cell on the table, and is even, so that halves round alike


def turned(dungeon, move):
    def moved(part):
        return replace(part, cells=tuple(sorted(map(move, part.cells))))

    level = dungeon.levels[0]
    links = tuple(replace(link, edges=tuple(edge(move(a), move(b)) for a, b in link.edges)) for link in level.links)
    parts = {name: tuple(map(moved, getattr(level, name))) for name in ("spaces", "terrain", "markers")}
    return replace(dungeon, levels=(replace(level, links=links, **parts),))


def walks_and_ending(setting, seed):
    game = new_game(setting, seed)
    play_out(game, bots_for(deal_tempers(game, seed), seed))
    return [cell for event in game.events if isinstance(event, events.Moved) for cell in event.path], game.events[-1]


@pytest.mark.parametrize("number", range(1, len(ORIENTATIONS)))
def test_each_orientation_plays_as_if_the_table_were_turned_so(number):
    dungeon, orientation = stock(3, number % 5), ORIENTATIONS[number]

    def move(cell):
        return tuple(SHIFT + part for part in orientation.seen(*cell))

    walks, ending = walks_and_ending(Setting(dungeon, load_rulebook()).turned(orientation), number)
    assert len(walks) > 100
    assert walks_and_ending(Setting(turned(dungeon, move), load_rulebook()), number) == (list(map(move, walks)), ending)


def test_a_playtest_lines_a_party_up_from_both_sides_of_its_stairs_equally(tmp_path):
    delvekit.playtest(stock(2, 4), 8, cores=1, log=(log := tmp_path / "games.jsonl"))
    first_on = {}
    for event in map(json.loads, log.read_text(encoding="utf-8").splitlines()):
        if event["event"] == "Entered" and event["party"] == 1:
            first_on.setdefault(event["game"], tuple(event["cell"]))
    assert list(Counter(first_on.values()).values()) == [4, 4]
