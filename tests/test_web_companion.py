"""The companion for the table, through its routes. The sums in these tests are worked from the rule texts."""

import io
import re
import shutil
import sqlite3
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from companion_table import Phone, any_tap

from delvekit import DelvekitError
from delvekit.cli import main
from delvekit.web.companion import network
from delvekit.web.server import create_app, create_phone_app
from delvekit.web.workers import Workers

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"
GOBLINS = (3, 1, 8, 1, 1)  # a token, the low tier, goblins, and two of them
EIGHT_GOBLINS = (3, 1, 8, 4, 4)
TROLLS = (3, 6, 2, 2)  # two, who have two wounds each and so are told apart
GRENADE = "Potion of Massive Whupass"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = tmp_path_factory.mktemp("companion") / "games.sqlite"
    with closing(Workers()) as workers:
        yield create_app(workers, games=games), games


@pytest.fixture
def games(server):
    """One server does for all, but each test starts with no file."""
    server[1].unlink(missing_ok=True)
    return server[1]


@pytest.fixture
def client(server, games):
    return server[0].test_client()


def ask_to_start(client, query="", *files):
    own = [(io.BytesIO((EXAMPLES / name).read_bytes()), Path(name).name) for name in files]
    route = f"/api/games?players=2&seed=7&dice=1&{query}"
    return client.post(route, data={"own": own}, content_type="multipart/form-data")


def start(client, *how):
    return Phone(client, ask_to_start(client, *how).json["key"])


@pytest.fixture
def phone(client):
    return start(client)


def beside(phone):
    return Phone(phone.client, phone.route.rpartition("/")[2])


def reopened(phone, games):
    """The same game, from a server that has only a copy of the file."""
    copy = Path(shutil.copy(games, games.with_name("copy.sqlite")))
    return Phone(create_app(Workers(), games=copy).test_client(), phone.route.rpartition("/")[2])


def test_entrances_are_dealt_and_the_previous_player_runs_the_critters(phone):
    first, second = (party["entrance"] for party in phone.view["parties"])
    assert first != second and (phone.view["active"], phone.view["runner"]) == (first, second)
    phone.tap("EndTurn")
    assert (phone.view["round"], phone.view["active"], phone.view["runner"]) == (1, second, first)
    assert "Round 2" in phone.tap("EndTurn")


def test_a_trapped_chest_is_one_step(phone):
    thief, fighter = phone.hero("thief"), phone.hero("fighter")
    locked_and_fumbled, small_fireball = (4, (9, "hearts"), 6, 1), (7, 3, 2)
    words = phone.tap("TryLock", *locked_and_fumbled, *small_fireball, figure=thief, thing="container")
    assert "6 against 15" in words and "Measure 1″ towards 3 o’clock" in words
    assert "within 3″" in phone.view["asking"]["about"]["words"]
    for answer in ([fighter], 6, 5, 1, 8, 7):  # 11 beats the fighter's 10, 13 beats the lock's 10, and the 7 of hearts
        phone.answer(answer)
    assert (phone.figure(fighter)["left"], phone.party["gold"], len(phone.view["steps"])) == (1, 700, 2)


def test_a_lock_that_is_tried_again_has_no_new_trap(phone):
    thief = phone.hero("thief")
    assert "fails" in phone.tap("TryLock", 2, (13, "clubs"), 6, 1, figure=thief, thing="door")
    assert "opens the door" in phone.tap("TryLock", (1, "hearts"), 1, 1, figure=thief, thing="door", again=0)
    assert phone.post({"do": "TryLock", "figure": thief, "thing": "door", "again": 0}).status_code == 400


def test_blows_land_together_and_the_last_critter_pays(phone):
    phone.tap("TryToken", *GOBLINS)
    (first, second), mage = phone.critters, phone.hero("mage")
    phone.tap("Attack", 8, 1, 1, figure=mage, power="Fireball", targets=[first, second])
    assert "a hit, 9 against 3" in phone.tap("Attack", 6, 1, figure=first, power="blow", targets=[mage])
    phone.tap("LandBlows", 3, 3, 1, 9, 0)  # 600 gold, and one defensive goodie for the first hero
    taker = next(figure for figure in phone.view["figures"] if figure["goodies"])
    assert (phone.critters, phone.party["gold"], phone.figure(mage)["left"]) == ([], 600, 1)
    assert taker["kind"] == "dwarf cleric" and "dv5" in taker["numbers"]


def taps_in(view, *ranks):
    """By the figure, its attack, whether that is a free one, and its first target."""
    rows = [row for grid in view["grids"] if grid["rank"] in ranks for row in grid["rows"]]
    taps = [cell["tap"] for row in rows for cell in row["cells"]]
    return {(tap["figure"], tap["power"], tap.get("free", False), tap["targets"][0]) for tap in taps}


def test_every_attack_and_free_attack_in_a_fight_is_one_tap(phone):
    phone.tap("TryToken", *TROLLS)
    heroes = [one["number"] for one in phone.view["figures"] if one["party"] == phone.view["active"]]
    pairs = [pair for hero in heroes for troll in phone.critters for pair in ((hero, troll), (troll, hero))]
    wanted = {(by, "blow", True, at) for by, at in pairs}
    for by, at in pairs:
        harmful = (one for one in phone.figure(by)["powers"] if one["kind"] not in ("banish", "quicken", "shield"))
        wanted |= {(by, power["name"], False, at) for power in harmful}
    assert len(wanted) == 50 and wanted <= taps_in(phone.view, "usual", "other")
    assert sorted(row["power"] for row in phone.view["grids"][0]["rows"]) == [
        "Lightning Strike",
        "arrow",
        *["blow"] * 3,
    ]
    fighter = phone.name("fighter")
    assert "Troll 2 takes 1 wound" in phone.press(phone.cell("Attack", fighter, "blow", "Troll 2"), 8, 1)
    assert "Troll 2 is dead" in phone.press(phone.cell("Free attacks on", fighter, "blow", "Troll 2"), 8, 1)


def test_eight_goblins_share_two_cells_and_strike_in_turn(phone):
    phone.tap("TryToken", *EIGHT_GOBLINS)
    ours, theirs = phone.view["grids"][:2]
    assert {cell["label"]: cell["note"] for cell in ours["rows"][0]["cells"]} == {"Goblin": "×4", "Goblin archer": "×4"}
    assert len(theirs["rows"]) == 3
    fighter = phone.name("fighter")
    for number, done in ((1, False), (2, True)):  # a fighter who has not moved strikes twice
        assert f"Goblin {number} takes" in phone.press(phone.cell("Attack", fighter, "blow", "Goblin"), 8, 1)
        assert [row["done"] for row in phone.view["grids"][0]["rows"] if row["label"] == fighter] == [done]
    for number in (1, 2, 3):  # the beaten strike too
        assert f"Goblin {number} attacks" in phone.press(phone.cell("The critters", "Goblin", "blow", fighter), 1, 8)
    assert phone.tap("LandBlows") == "Goblin 1 and Goblin 2 are dead."


def test_a_blast_costs_a_tap_for_each_that_it_catches_and_its_dice_stand(phone):
    phone.tap("TryToken", *EIGHT_GOBLINS)
    mage, thief = phone.name("mage"), phone.name("thief")
    assert phone.press(phone.cell("Other", mage, "Fireball", "All")).count("attacks Goblin") == 8
    phone.tap("Undo", step=phone.view["steps"][-1]["number"])
    phone.press(phone.cell("Other", mage, "Fireball", "Goblin"))
    first = phone.rolls
    phone.press(phone.cell("Other", mage, "Fireball", "Goblin"))  # the same blast
    phone.press(again := phone.mention(thief))
    assert phone.rolls[:2] == first and len(phone.view["steps"]) == 3
    assert re.findall(r"attacks (.+?) \(", phone.words) == ["Goblin 1", "Goblin 2", thief]
    assert phone.view["steps"][-1]["told"][-1]["words"].startswith("Of 3 caught, ")
    assert phone.post(again["tap"]).status_code == 400

    late = phone.mention("Goblin archer")  # other blows may come between, but not their landing
    phone.press(phone.cell("The critters", "Goblin", "blow", mage))
    phone.press(phone.mention("Goblin", step=-2))
    assert "attacks Goblin 3" in str(phone.view["steps"][-2]["told"])
    phone.tap("Hinder")
    assert "moved on" in phone.post(late["tap"]).json["error"]


def test_a_shot_costs_a_tap_for_each_in_its_way(phone):
    phone.tap("TryToken", *TROLLS)
    thief = phone.name("thief")
    assert "a hit, 9 against 8" in phone.press(phone.cell("Attack", phone.name("archer"), "arrow", "Troll 1"), 4, 3)
    phone.post(phone.mention(thief)["tap"])
    phone.answer(2)  # tails: the arrow strays
    assert "a miss, 8 against 8" in phone.words and f"{thief} takes 1 wound (stray arrow)" in phone.words
    assert "a hit, 9 against 8" in phone.press(phone.mention(thief))
    assert phone.figure(phone.hero("thief"))["left"] == 2


def test_a_grenade_catches_the_target_that_it_hits_and_asks_nothing(phone):
    phone.tap("TryToken", *TROLLS)
    for calling, dice, caught in (("fighter", (8, 1, 1, 8), 1), ("cleric", (1, 8, 3, 2, 1), 0)):
        phone.tap("AddGoodie", figure=phone.hero(calling), goodie=GRENADE)
        words = phone.press(phone.cell("Other", phone.name(calling), GRENADE, "Troll 1"), *dice)
        assert words.count(f"Troll 1 ({GRENADE})") == caught and phone.mention("Troll 2")["tap"]


def test_a_first_blow_at_any_rival_is_one_tap_and_so_is_the_blow_back(client):
    phone = start(client, "scenario=capture-the-flag")
    bearer = phone.hero("fighter")
    phone.tap("TakeFlag", figure=bearer)
    assert not phone.figure(bearer)["acted"]  # it is picked up in passing
    phone.tap("EndTurn")
    ours = {one["number"] for one in phone.view["figures"] if one["party"] == phone.view["active"]}
    theirs = {one["number"] for one in phone.view["figures"]} - ours
    wanted = {tap for a in ours for b in theirs for tap in ((a, "blow", False, b), (b, "blow", True, a))}
    assert wanted <= taps_in(phone.view, "rival")
    thief, holder = phone.name("thief"), phone.figure(bearer)
    phone.press(phone.cell("Start a fight", thief, "blow", holder["name"]), 6, 1)
    assert phone.figure(phone.hero("thief"))["marks"] == ["Takes the flag when the blows land"]
    back = phone.view["grids"][1]
    assert back["player"] == holder["party"] and {row["power"] for row in back["rows"]} == {"blow"}
    assert [row["figure"] for row in back["rows"] if not row["done"]] == [bearer]
    assert f"attacks {thief}" in phone.press(phone.cell(back["title"], holder["name"], "blow", thief), 1, 6)
    assert all(row["done"] for row in phone.view["grids"][1]["rows"])


def test_the_flag_is_handed_over_or_put_down_without_undoing(client, phone):
    assert phone.post({"do": "SetBearer", "figure": 0}).status_code == 400  # this game has no flag
    phone = start(client, "scenario=capture-the-flag")
    ours = phone.hero("fighter")
    rival = next(one["number"] for one in phone.view["figures"] if one["party"] != phone.view["active"])
    phone.press(phone.figure(rival)["flag"])
    assert [one["number"] for one in phone.view["figures"] if one["has_flag"]] == [rival]
    phone.tap("Attack", 8, 1, figure=ours, power="blow", targets=[rival])
    phone.tap("LandBlows")
    assert phone.figure(ours)["has_flag"]  # a correction is not the flag's one move of the turn
    assert phone.press(phone.figure(ours)["flag"]) == "The flag lies on the floor."
    assert "has the flag" in phone.tap("TakeFlag", figure=ours)


def test_a_portal_takes_the_party_in_one_tap_and_each_exception_in_one_more(phone):
    phone.tap("TryToken", *TROLLS)
    thief, mage = phone.hero("thief"), phone.name("mage")
    touches = [group["offers"] for group in phone.figure(thief)["deeds"] if group["offers"][0]["tap"]["do"] == "Touch"]
    assert [len(offers) for offers in touches] == [1] * len(touches)
    first, second, *_ = (offer for (offer,) in touches if offer["tap"]["thing"] == "portal")
    party = [one["name"] for one in phone.view["figures"] if one["party"] == phone.view["active"]]
    assert f"{', '.join(party[:-1])} and {party[-1]} are whisked away" in phone.press(first, 2)
    phone.press(phone.mention(mage))
    words = phone.press(phone.mention("Troll 1"))
    assert "and Troll 1 are whisked away" in words and mage not in words
    assert "nobody moves" in phone.press(second, 2) and not phone.view["steps"][-1]["mentions"]


def test_one_critter_is_named_in_the_singular_but_a_hosts_own_as_written(client, tmp_path):
    (rules := tmp_path / "rules.toml").write_text(
        '[[low]]\nname = "Goblins"\nav = 4\n[[low]]\nroll = 4\nname = "Boss"\nlike = "Orcs"\ngroup = 1', "utf-8"
    )
    phone = start(client, "", rules)
    for dice in (GOBLINS, (3, 1, 15, 1), (3, 1, 4)):
        phone.tap("TryToken", *dice)
    names = [phone.figure(number)["name"] for number in phone.critters]
    assert names == ["Goblin 1", "Goblin 2", "Lizardman 1", "Lizardman 2", "Boss"]


def test_namesakes_are_told_apart_and_spare_goodies_can_be_handed_on_after_the_end(client):
    phone = start(client, "", "party.toml")
    ours, theirs = (
        next(one["number"] for one in phone.view["figures"] if one["name"] == f"Dorrum ({party})")
        for party in ("The Late Shift", "Blue Moon")
    )
    words = phone.tap("Attack", 1, 8, figure=ours, power="blow", targets=[theirs])
    assert "Dorrum (The Late Shift) attacks Dorrum (Blue Moon)" in words
    phone.tap("AddGoodie", figure=ours, goodie="Robe of the Magi")
    phone.tap("EndGame")
    mage = next(one["number"] for one in phone.view["figures"] if one["name"] == "Łucja")
    assert mage in phone.figure(ours)["goodies"][-1]["suits"] and ours not in phone.figure(ours)["goodies"][-1]["suits"]
    phone.tap("MoveGoodie", goodie="Robe of the Magi", owner=ours, to=mage)
    members = tomllib.loads(client.get(f"{phone.route}/parties/{phone.figure(ours)['party']}.toml").text)["members"]
    assert [(one["name"], one.get("goodies")) for one in members[1:]] == [
        ("Dorrum", None),
        ("Łucja", ["Robe of the Magi"]),
    ]
    assert phone.post({"do": "SetWounds", "figure": ours, "left": 1}).status_code == 400


def test_of_two_goodies_alike_only_one_is_in_use(phone):
    thief = phone.hero("thief")
    for _ in range(2):
        phone.tap("AddGoodie", figure=thief, goodie="Magic Cloak")
    assert [goodie["in_use"] for goodie in phone.figure(thief)["goodies"]] == [True, False]


def test_two_bands_of_a_kind_have_different_names(phone):
    phone.tap("TryToken", *GOBLINS)
    phone.tap("TryToken", *GOBLINS)
    assert len({phone.figure(number)["name"] for number in phone.critters}) == 4
    assert len({cell["label"] for cell in phone.view["grids"][0]["rows"][0]["cells"]}) == 4


def test_the_mostly_dead_count_down_and_die(phone):
    mage = phone.hero("mage")
    phone.tap("SetWounds", figure=mage, left=0)
    assert (phone.figure(mage)["marks"], phone.party["score"]) == (["Mostly dead: 5 turns left"], -500)
    for _ in range(4):
        phone.tap("EndTurn")
    assert "revives" in phone.tap("Heal", 3, figure=phone.hero("cleric"), patient=mage)
    phone.tap("Undo", step=phone.view["steps"][-1]["number"])
    for _ in range(6):
        phone.tap("EndTurn")
    assert phone.figure(mage)["marks"] == ["Mostly dead: this turn is the last"]
    assert "is dead" in phone.tap("EndTurn")


def test_a_wound_in_the_same_turn_spoils_healing(phone):
    phone.tap("TryToken", *GOBLINS)
    fighter = phone.hero("fighter")
    phone.tap("Attack", 6, 1, figure=phone.critters[0], power="blow", targets=[fighter])
    assert "kept from healing" in phone.tap("Heal", figure=phone.hero("cleric"), patient=fighter)


def test_a_pit_holds_a_hero_until_they_climb_or_are_whisked_away(phone):
    fighter = phone.hero("fighter")
    phone.tap("Jump", 1, 8, 1, 8, figure=fighter, inches=2, over="pit")
    assert phone.figure(fighter)["marks"] == ["In a pit"] and not phone.figure(fighter)["powers"]
    assert "is out" in phone.tap("Climb", 1, 4, figure=fighter, helped=True)  # 5 + 1 + 2 ties with 4 + 4
    phone.tap("ClimbIn", figure=fighter)
    phone.tap("Touch", (13, "spades"), figure=phone.hero("mage"), thing="spot", number=1)
    assert phone.figure(fighter)["marks"] == []


def test_a_roll_can_be_overruled_and_any_step_undone(phone):
    dealt = phone.view
    phone.tap("TryToken", *GOBLINS)
    phone.tap("Hinder")
    token = phone.view["steps"][1]["number"]
    phone.tap("Overrule", step=token, ask=4, face=4)
    assert (len(phone.critters), phone.party["hindrances"]) == (5, 2)
    phone.tap("Undo", step=token)
    assert phone.look() == dealt | {"seen": phone.view["seen"]}


def test_house_rules_are_played_and_their_words_are_shown(client):
    phone = start(client, "", "house-rules.toml")
    phone.tap("TryToken", *GOBLINS)
    assert "av4" in phone.figure(phone.critters[0])["numbers"]
    words = phone.tap("TryLock", 2, (2, "hearts"), 2, figure=phone.hero("fighter"), thing="door")
    assert "A net drops" in words and len(phone.critters) == 2
    assert "kindly ghost" in phone.tap("Touch", (13, "hearts"), figure=phone.hero("mage"), thing="spot", number=1)
    assert "fee" not in phone.words


def test_a_tap_that_is_sent_twice_or_by_two_phones_happens_once(phone):
    other = beside(phone)
    assert phone.post({"do": "Hinder"}, id="once").json["new"]
    assert not phone.post({"do": "Hinder"}, id="once").json["new"]
    assert not other.post({"do": "Hinder"}).json["new"]
    assert other.party["hindrances"] == 1


def test_different_taps_at_once_are_all_kept(phone):
    def set_gold(amount):
        tap = {"do": "SetTally", "party": phone.view["active"], "tally": "gold", "count": amount}
        return phone.client.application.test_client().post(phone.route, json={"id": str(amount), "seen": 0, "tap": tap})

    with ThreadPoolExecutor(6) as pool:
        assert sorted(response.json["new"] for response in pool.map(set_gold, [*range(6)] * 2)) == [0] * 6 + [1] * 6
    assert phone.look()["seen"] == 6


def test_a_tap_waits_behind_a_question_and_none_falls_into_the_next_turn(phone):
    other, asleep = beside(phone), beside(phone)
    phone.tap("TryToken", 3)
    other.tap("Hinder")
    assert other.party["hindrances"] == 2
    for face in GOBLINS[1:]:
        phone.answer(face)
    assert phone.party["hindrances"] == 1
    phone.tap("EndTurn")
    assert "moved on" in asleep.post({"do": "EndGame"}).json["error"]


@pytest.mark.parametrize(
    "tap",
    [
        {"do": "Begin"},
        {"do": "Undo", "step": 0},
        {"do": "Overrule", "step": 0, "ask": 0, "face": 99},
        {"do": "Answer", "step": 0, "ask": 0, "chosen": [1]},
        {"do": "Mention", "step": 0, "figure": 1},
        {"do": "SetBearer"},
        {"do": "SetWounds", "figure": 999, "left": 1},
        {"do": "SetWounds", "figure": 0, "left": 99},
        {"do": "Touch", "figure": 0, "thing": "portal", "number": 99},
        {"do": "Attack", "figure": 0, "power": "blow", "targets": [1]},
        {"do": "MoveGoodie", "goodie": "Magic Cloak", "owner": 0, "to": 1},
    ],
)
def test_a_bad_tap_changes_nothing(phone, tap):
    before = phone.view
    assert phone.post(tap).status_code == 400
    assert phone.look() == before


def test_the_end_hands_out_files_that_record_would_have_written(client, tmp_path):
    phone = start(client, "scenario=capture-the-flag", "party.toml")
    if phone.party["name"] != "The Late Shift":
        phone.tap("EndTurn")
    heroes = {
        figure["own_name"]: figure["number"]
        for figure in phone.view["figures"]
        if figure["turn_of"] == phone.view["active"]
    }
    mage, file = heroes["Łucja"], f"{phone.route}/parties/{phone.view['active']}.toml"
    phone.tap("SetWounds", figure=heroes["Brakka"], left=0)
    phone.tap("Heal", figure=mage, patient=heroes["Brakka"])
    phone.tap("Remove", figure=heroes["Dorrum"])
    phone.tap("AddGoodie", figure=mage, goodie="Wand of Fireballs")
    phone.tap(
        "Attack",
        figure=mage,
        power="Wand of Fireballs",
        targets=[phone.view["figures"][0]["number"] if mage > 4 else 5],
    )
    phone.tap("TakeFlag", figure=mage)
    assert client.get(file).status_code == 400
    assert "The Late Shift wins" in phone.tap("GoOut", figure=mage)

    (path := tmp_path / "party.toml").write_bytes(client.get(file).data)
    party = tomllib.loads(path.read_text(encoding="utf-8"))
    brakka, dorrum, lucja = party["members"]
    assert (party["games"], brakka.get("rnd"), dorrum["dead"], lucja["rnd"]) == (1, None, True, 1)
    assert (lucja["equipment"], lucja["goodies"]) == (["magic cloak"], ["Wand of Fireballs (9 left)"])
    assert (party["log"][0]["won"], party["log"][0]["gold"]) == (True, -1000)
    assert CliRunner().invoke(main, ["record", str(path), "--survived", "all"]).exit_code == 0


@pytest.mark.parametrize("query", ["scenario=crusade", "players=1", "scenario=capture-the-flag&hidden-flag=1&exit=C"])
def test_whatever_is_offered_can_be_tapped_and_comes_back_from_the_file(client, games, query):
    phone, random = start(client, query, "party-veterans.toml"), Random(query)
    while phone.view["asking"] or not phone.view["ended"]:
        time_is_up = phone.view["seen"] > 100 and not phone.view["asking"]
        assert phone.post({"do": "EndGame"} if time_is_up else any_tap(phone.view, random)).status_code == 200
    assert all(party["news"] for party in phone.view["parties"])
    assert reopened(phone, games).look(999) == phone.look(999)
    assert all(part.get("purpose", "words") for step in phone.view["steps"] for part in step["told"])


def test_a_game_of_version_1_still_opens(client, games):
    shutil.copy(Path(__file__).parent / "fixtures" / "saved-games-1.sqlite", games)
    (game,) = client.get("/api/games").json
    view = Phone(client, game["key"]).look(999)
    assert "Not done" not in [step["title"] for step in view["steps"]] and not view["asking"]
    assert (view["round"], [party["score"] for party in view["parties"]]) == (10, [6300, 1300])
    Phone(client, game["key"]).tap("Undo", step=view["steps"][-1]["number"])
    with closing(sqlite3.connect(games)) as file:  # so an older Delvekit says that it is newer, and not damaged
        assert file.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_game_of_version_2_still_opens(client, games):
    shutil.copy(Path(__file__).parent / "fixtures" / "saved-games-2.sqlite", games)
    (game,) = client.get("/api/games").json
    phone = Phone(client, game["key"])
    assert "Not done" not in [step["title"] for step in phone.look(999)["steps"]] and not phone.view["asking"]
    assert [one["left"] for one in phone.view["figures"]] == [2, 1, 2, 3, 2, 3, 1, 2, 3, 2, 1, 1, 1]
    assert [one["number"] for one in phone.view["figures"] if one["has_flag"]] == [0]


def test_a_file_that_is_newer_or_not_ours_is_left_alone(phone, client, games):
    with closing(sqlite3.connect(games)) as file:
        file.execute("PRAGMA user_version = 3")
    assert "newer" in client.get(phone.route).json["error"]
    games.write_text("My notes. " * 50)
    assert "not Delvekit's" in ask_to_start(client).json["error"]
    assert games.read_text() == "My notes. " * 50


def test_phones_reach_their_own_game_and_nothing_else(phone, games):
    door = create_phone_app("127.0.0.1", games, "http://127.0.0.1:8421/").test_client()
    assert door.get(phone.route).json["link"] == f"http://127.0.0.1:8421/play/{phone.route.rpartition('/')[2]}"
    others = ["/", "/edit", "/api/games", "/api/options", "/api/kit.zip", "/static/index.html", phone.route[:-1]]
    assert {door.get(route).status_code for route in others} == {404}
    assert door.post(f"{phone.route}/delete").status_code == door.post("/api/games").status_code == 404


def test_only_the_hosts_machine_lists_or_starts_games(phone, client):
    visitor = {"REMOTE_ADDR": "192.0.2.7"}
    assert client.get("/api/games", environ_base=visitor).status_code == 403
    assert client.post("/api/games", environ_base=visitor).status_code == 403
    assert phone.view["link"] is None and client.get(f"{phone.route}/qr.svg").status_code == 404
    client.post(f"{phone.route}/delete")
    assert (client.get("/api/games").json, client.get(phone.route).status_code) == ([], 404)


def test_phones_are_offered_a_home_address_and_never_a_public_one(monkeypatch):
    monkeypatch.setattr(network, "own_addresses", lambda: ["127.0.0.1", "172.17.0.1", "192.168.1.20"])
    assert network.home_address() == "192.168.1.20"
    monkeypatch.setattr(network, "own_addresses", lambda: ["127.0.0.1", "203.0.113.9"])
    with pytest.raises(DelvekitError, match="no home network"):
        network.home_address()
