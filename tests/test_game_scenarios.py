"""How each scenario ends and is scored, and how house rules and the templates reach the engine."""

from pathlib import Path

import pytest
from game_table import CHEST, HEADS, HEROES_FIRST, REWARD, SITES, STAIRS, TAILS, Scene, card, dungeon_of
from hand_built import showcase

from delvekit.game import events as ev
from delvekit.game.choices import DONE, TryLock
from delvekit.game.unplayed import not_played
from delvekit.game.wounds import wound
from delvekit.rules import rulebook as rulebooks
from delvekit.rules.house_rules import with_house_rules

FLAG = "capture-the-flag"
HOUSE_RULES = Path(__file__).parents[1] / "docs/examples/house-rules.toml"


def pass_to_the_end(scene):
    while scene.game.decision:
        scene.game.take(DONE)


@pytest.mark.parametrize(("rival_gold", "winner"), [(100, 1), (200, None), (300, 2)])
def test_basic_ends_when_the_last_token_outside_the_vault_is_cleared(rival_gold, winner):
    scene = Scene({"mage": (17, 5)}, scenario="basic", tokens=((25, 5), (2, 16)))
    scene.rival.gold = rival_gold
    scene.state.ground.open_door(0)
    scene.play(dice=[2, 1, 1, 1])
    assert not scene.ending
    (rat,) = scene.state.critters.standing
    scene.play(scene.use(scene.hero, "Lightning Strike", rat), dice=[*HEROES_FIRST, 8, 1, *REWARD])
    assert scene.ending == ("no-tokens", winner)


@pytest.mark.parametrize("scenario", ["basic", FLAG, "death-match", "crusade", "snatch-and-grab"])
def test_when_time_runs_out_gold_less_deaths_decides_every_scenario(scenario):
    scene = Scene({"fighter": (2, 5), "mage": (3, 5)}, scenario=scenario, sites=((25, 9),))
    scene.party.gold, scene.rival.gold = 900, 500
    wound(scene.state, scene.heroes[1], 2, "test")
    pass_to_the_end(scene)
    assert scene.game.events[-1] == ev.GameEnded(13, "time", 2, {1: 400, 2: 500})


def test_a_party_that_is_wiped_out_cannot_win_on_gold():
    scene = Scene({"fighter": (2, 5)}, scenario="basic")
    scene.party.gold = 9000
    wound(scene.state, scene.hero, 3, "test")
    pass_to_the_end(scene)
    assert scene.ending == ("time", 2) and ev.WipedOut(1) in scene.game.events


def test_snatch_and_grab_ends_when_all_of_a_party_are_out_even_if_it_is_behind():
    scene = Scene({"fighter": (2, 0), "mage": (0, 2)}, scenario="snatch-and-grab")
    scene.rival.gold = 100
    for hero in scene.heroes:
        assert not scene.ending
        scene.play(scene.move(hero, STAIRS[1], leave=True))
    assert scene.ending == ("party-out", 2)


@pytest.mark.parametrize(("option", "exits"), [("A", [1]), ("B", [2, 3]), ("C", [1]), ("D", [1, 2, 3]), ("E", [2])])
def test_exit_options(option, exits):
    scene = Scene({"fighter": (2, 5)}, scenario="snatch-and-grab", exit_option=option)
    scene.state.lift(scene.rival.heroes[0])
    for number, cell in STAIRS.items():
        scene.put(scene.hero, cell)
        assert bool(scene.fault(scene.move(scene.hero, leave=True))) == (number not in exits)


def test_the_flag_is_picked_up_in_passing_and_only_its_bearer_may_leave():
    scene = Scene({"fighter": (12, 9), "mage": (1, 0)}, scenario=FLAG, exit_option="C")
    scene.play(scene.move(scene.hero, (5, 9)), dice=[1])
    assert scene.state.bearer is scene.hero and scene.saw(ev.ExitChosen, "entrance") == [1]
    scene.begin()
    assert scene.fault(scene.move(scene.heroes[1], STAIRS[1], leave=True))
    scene.play(scene.move(scene.hero, STAIRS[1], pace="run", leave=True))
    assert scene.ending == ("flag-out", 1)


@pytest.mark.parametrize("coin", [HEADS, TAILS])
def test_a_hidden_flag_takes_a_coin_and_the_last_site_has_it(coin):
    scene = Scene({"fighter": (7, 10)}, scenario=FLAG, hidden_flag=True)
    scene.play(scene.move(scene.hero, (9, 10)), dice=[coin])
    assert bool(scene.state.bearer) == (coin == HEADS)
    scene.put(scene.hero, SITES[1])
    scene.play()
    assert scene.state.bearer is scene.hero and len(scene.saw(ev.SiteReached)) == (coin == TAILS)


@pytest.mark.parametrize(("taker", "back", "stolen"), [("fighter", 8, True), ("elf thief", 8, False)])
def test_a_hit_steals_the_flag_unless_the_blow_back_kills_the_taker(taker, back, stolen):
    scene = Scene({"fighter": (9, 10)}, {taker: (10, 9), "mage": (30, 0)}, scenario=FLAG)
    bearer, rival, _ = scene.heroes
    scene.play()
    scene.play(scene.blow(rival, bearer), scene.blow(bearer, rival), dice=[6, 1, back, 1], party=2)
    assert scene.state.bearer is (rival if stolen else bearer)


def test_the_flag_changes_hands_once_a_turn():
    scene = Scene({"fighter": (7, 10)}, {"fighter": (10, 8)}, scenario=FLAG)
    bearer, rival = scene.heroes
    scene.play(scene.move(bearer, (9, 10), (9, 9), (8, 9)))
    scene.state.flag_moved_on = scene.state.turn + 1  # as if it were picked up in the rival's turn
    scene.play(scene.move(rival, (9, 8)), scene.blow(rival, bearer), dice=[8, 1], party=2)
    assert scene.state.bearer is bearer


def test_critters_leave_the_flag_where_its_bearer_falls():
    scene = Scene({"elf mage": (9, 10), "fighter": (2, 5)}, scenario=FLAG)
    scene.play(scene.blow(scene.critter("Orcs", (10, 9)), scene.hero), dice=[6, 1])
    assert (scene.state.bearer, scene.state.flag) == (None, scene.hero.square)


@pytest.mark.parametrize(("back", "ending"), [(1, ("last-standing", 1)), (6, ("nobody-left", None))])
def test_a_death_match_goes_to_the_last_party_standing(back, ending):
    scene = Scene({"elf cleric": (4, 5)}, {"elf thief": (5, 5)})
    cleric, thief = scene.heroes
    scene.play(scene.blow(cleric, thief), scene.blow(thief, cleric), dice=[6, 1, back, 1])
    assert scene.ending == ending


def crusade(*dice):
    scene = Scene({"elf mage": (17, 5)}, scenario="crusade", sites=((25, 5), (21, 0)))
    scene.state.ground.open_door(0)
    scene.play(dice=dice)
    return scene


def test_a_lair_holds_high_critters_on_tails_and_the_last_holds_the_great_evil():
    scene = crusade(TAILS, 3)
    assert scene.saw(ev.CrittersCame, "name") == ["Hydra"] and not scene.state.evil
    scene.put(scene.hero, (21, 9))
    scene.play(dice=[8, *HEROES_FIRST])
    evil = scene.state.evil
    assert (evil.profile.melee.av, evil.profile.dv, evil.profile.move) == (8, 8, 10)
    scene.put(evil, (21, 7))
    scene.begin(*HEROES_FIRST)
    assert "common critters" in scene.fault(scene.use(scene.hero, "Hocus Pocus", evil))


@pytest.mark.parametrize("by_a_trap", [False, True])
def test_the_party_that_kills_the_great_evil_wins_even_as_it_dies(by_a_trap):
    scene = crusade(HEADS, 8)
    scene.begin(*HEROES_FIRST)
    wound(scene.state, scene.state.evil, 3, "test", None if by_a_trap else scene.party)
    wound(scene.state, scene.hero, 1, "test")
    scene.play()
    assert scene.ending == ("evil-killed", 1) and scene.game.events[-1].scores[1] == -500


def test_the_crusade_ends_if_the_great_evil_dies_in_its_own_fireball():
    scene = crusade(HEADS, 4)
    evil = scene.state.evil
    evil.health, demon = 1, scene.critter("Minor Demon", (27, 5))
    scene.put(scene.hero, (23, 5))
    scene.state.sites = {}
    scene.play(scene.use(demon, "Fireball", (24, 5)), dice=[*HEROES_FIRST, 8, 1, 10, 1])
    assert scene.ending == ("evil-killed", 1)


def house(tmp_path, text):
    (tmp_path / "rules.toml").write_text(text)
    return with_house_rules(tmp_path / "rules.toml")


def test_house_critters_and_rewards_are_played():
    scene = Scene({"mage": (2, 5)}, rulebook=with_house_rules(HOUSE_RULES))
    scene.token((12, 5))
    scene.play(dice=[2, 1, 4, 1])
    wolves = scene.state.critters.standing
    assert [(wolf.name, wolf.profile.move) for wolf in wolves] == [("Dire Wolves 1", 12), ("Dire Wolves 2", 12)]
    scene.play(scene.use(scene.hero, "Fireball", (12, 5)), dice=[*HEROES_FIRST, 8, 1, 1, *REWARD])
    assert scene.party.gold == 250


def test_a_house_goodie_counts_and_a_house_trap_of_mere_words_is_rolled_again():
    scene = Scene({"fighter + Lucky Saucepan": (9, 2)}, rulebook=with_house_rules(HOUSE_RULES))
    chest = scene.state.containers[scene.square(CHEST)]
    scene.play(TryLock(scene.hero, chest), dice=[2, card("K", "hearts"), 2, 8, 1, 1, 1, 1, 6, 1])
    assert scene.attacks == [(7, 8, "miss")]


def test_what_is_only_words_is_listed():
    assert list(not_played(dungeon_of(), rulebooks.load_rulebook())) == []
    listed = list(not_played(showcase(), with_house_rules(HOUSE_RULES)))
    names = ["Secret doors", "traps chart, roll 2", "Pack hunter", "Mimic", "K of hearts"]
    assert len(listed) == len(names) and all(name in line for name, line in zip(names, listed, strict=True))


def test_a_house_row_changes_the_odds_unless_it_belongs_to_another_chart(tmp_path):
    rows = '[[encounter]]\nroll = 1\ntext = "Mid critters"\n[[encounter]]\nroll = 6\ntext = "Pit"\n'
    rulebook = house(tmp_path, rows)
    (line,) = not_played(dungeon_of(), rulebook)
    assert "encounter chart, roll 6" in line
    scene = Scene({"mage": (2, 5)}, rulebook=rulebook)
    scene.token((12, 5))
    scene.play(dice=[6, 1])
    scene.play(dice=[1, 10])
    assert scene.saw(ev.CrittersCame, "name") == ["Hill Giant"]


def test_a_special_that_is_struck_out_is_not_played_and_a_borrowed_one_is_listed(tmp_path):
    leap = "Leaps at the throat for 2 wounds"
    rulebook = house(
        tmp_path, f'[[high]]\nname = "Vampire Bunny"\nspecial = ""\n[[low]]\nname = "Orcs"\nspecial = "{leap}"'
    )
    assert Scene({"mage": (2, 5)}, rulebook=rulebook).critter("Vampire Bunny", (9, 9)).profile.melee.wounds == 1
    (line,) = not_played(dungeon_of(), rulebook)
    assert "Orcs" in line


def test_a_figure_in_a_template_changes_both_card_and_play(monkeypatch):
    read = rulebooks.read_template

    def edited(path, shape):
        tables = read(path, shape)
        if "spells" in tables:
            tables["spells"]["lightning-strike"]["effect"]["wounds"] = 3
            tables["spells"]["open-lock"]["effect"]["reach"] = 4
        if "play" in tables:
            tables["play"]["death_cost"] = 700
        return tables

    monkeypatch.setattr(rulebooks, "read_template", edited)
    rulebook = rulebooks.load_rulebook.__wrapped__()
    assert (rulebook.spells["lightning-strike"].text, rulebook.spells["open-lock"].range) == (
        "3 wounds to one target.",
        "4″",
    )
    assert "700 for every death" in " ".join(rulebook.scoring)
    scene = Scene({"mage": (6, 2)}, rulebook=rulebook)
    dragon, scene.party.deaths = scene.critter("Dragon", (15, 5)), 1
    scene.take("act")
    assert TryLock(scene.hero, scene.state.containers[scene.square(CHEST)]) in scene.game.decision.choices()
    scene.play(scene.use(scene.hero, "Lightning Strike", dragon), dice=[8, 1])
    assert (dragon.health, scene.state.score(scene.party)) == (1, -700)
