"""A host's own features, from the file to the dungeon."""

from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner
from feature_dungeons import EXAMPLE, features, rolled

import delvekit
from delvekit import DelvekitError, Settings
from delvekit.cli import main
from delvekit.generator.features.rolling import roll_features
from delvekit.rules.features.own import load_features

LEVER = '[[feature]]\nname = "Lever"\nbattle_level = 3\ntext = "Pull it."\n'


def read(tmp_path, text, table="d66"):
    (tmp_path / "own.toml").write_bytes(text.encode())
    return load_features(tmp_path / "own.toml", table)


def test_the_example_reads_as_its_comments_say():
    lever, mud, throne = load_features(EXAMPLE, "d66")
    assert (lever.rolls, lever.place, lever.battle_level) == ((66,), "wall", "3")
    assert [row[0] for row in lever.tables[0].rows] == ["1", "2-4", "5-6"]
    assert (mud.rolls, mud.size, mud.blocks, mud.hidden_on, mud.tables[0].die) == ((16, 24), (2, 1), False, 3, 3)
    assert (throne.rolls, throne.place) == ((), "centre")


def test_own_features_take_over_their_rolls():
    own = load_features(EXAMPLE, "d66")
    rolls = roll_features(3000, Settings(own_features=own), Random)
    names = {roll: {each.feature.name for each in rolls.features if each.roll == roll} for roll in (15, 16, 24, 66)}
    assert names == {15: {"Trapdoor"}, 16: {"Sucking Mud"}, 24: {"Sucking Mud"}, 66: {"Rusty Lever"}}
    assert rolls.centrepiece.feature.name == "Throne of the Goblin King"


def test_own_features_are_laid_by_their_own_rules():
    dungeons = [rolled(seed, own_features=load_features(EXAMPLE, "d66")) for seed in range(15)]
    laid = Counter((m.name, len(m.cells), m.blocks) for dungeon in dungeons for m in features(dungeon))
    assert laid["Rusty Lever", 1, True] and laid["Sucking Mud", 2, False]
    assert laid["Throne of the Goblin King", 4, True] == 15
    assert all(delvekit.check(dungeon).sound for dungeon in dungeons)


def test_a_shipped_name_rewrites_that_feature_and_the_short_table_has_its_own_open_rolls(tmp_path):
    (skull,) = read(tmp_path, LEVER.replace("Lever", "SKULL"))
    assert (skull.name, skull.rolls, skull.text) == ("Skull", (41, 42), "Pull it.")
    assert read(tmp_path, LEVER, "d36")[0].rolls == (16,)


def test_a_file_as_people_type_it_reads_as_the_clean_one(tmp_path):
    clean = LEVER + 'place = "wall"\nsize = "2x1"\nblocks = false\nroll = 43\n'
    typed = '\ufeff[[Feature]]\nName = " Lever "\n"Battle Level" = "3"\nTEXT = """Pull\nit."""\n'
    typed += 'Place = "Wall"\nsize = "2 × 1"\nblocks = "No"\nroll = "43"\n'
    assert read(tmp_path, typed.replace("\n", "\r\n")) == read(tmp_path, clean)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no features"),
        (LEVER.replace("battle_level = 3\n", ""), "no battle_level"),
        (LEVER.replace('text = "Pull it."\n', ""), "card would be empty"),
        (LEVER + LEVER.replace("Lever", "lever"), "already one called"),
        (LEVER + "plaec = 'wall'", "Did you mean 'place'"),
        (LEVER + "roll = 17", "17 is not on the d66 table"),
        (LEVER + "size = '9x1'", "size"),
        (LEVER + "icon = 'skul'", "Did you mean 'skull'"),
        (LEVER + "place = 'doorway'\nblocks = true", "cut off the way"),
        (LEVER + "blocks = true\nplace = 'exit'", "cut off the way"),
        (LEVER + "blocks = true\nplace = 'corridor'", "cut off the way"),
        (LEVER + "place = 'centre'\nroll = 11", "not rolled for"),
        (LEVER + "[feature.results]\n1-4 = 'A'\n6 = 'B'", "a roll of 5 has 0 results"),
        (LEVER + "[feature.results]\n1-4 = 'A'\n4-6 = 'B'", "a roll of 4 has 2 results"),
        (LEVER + "die = 'd3'\n[feature.results]\n1-4 = 'A'", "a D3 cannot roll 4"),
        (LEVER * 101, "from 1 to 100"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, words):
    with pytest.raises(DelvekitError, match=words):
        read(tmp_path, text)


def test_a_saved_dungeon_needs_the_file_no_more_and_a_bad_file_writes_nothing(tmp_path):
    own, out = tmp_path / "own.toml", tmp_path / "dungeon.json"
    command = ["generate", "--players", "2", "--seed", "1", "--feature-file", str(own), "--out", str(out)]
    own.write_text(LEVER + "roll = 7")
    assert CliRunner().invoke(main, command).exit_code == 1 and not out.exists()
    own.write_bytes(EXAMPLE.read_bytes())
    assert CliRunner().invoke(main, command).exit_code == 0
    own.unlink()
    dungeon = delvekit.load(out)
    assert dungeon.settings.feature_file == "own.toml" and delvekit.check(dungeon).fair
    assert "Throne of the Goblin King" in {marker.name for marker in features(dungeon)}
