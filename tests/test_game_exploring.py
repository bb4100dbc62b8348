"""Tokens, locks, traps, pits, special spots, portals and the vault, each with loaded dice."""

import math

import pytest
from game_table import CHEST, PORTALS, PRIZE, SPOT, STAIRS, Scene, card, goodies

from delvekit.game import events as ev
from delvekit.game.choices import DONE, Climb, ComeBack, Help, PlaceToken, Touch, TryLock
from delvekit.game.wounds import die

TRAPPED = (2, card("K", "hearts"))
STAYS_LOCKED = (6, 1)
ONE_WEST, TWO_WEST = (9, 2), (9, 3)  # of the lock: the clock, and a d4


def chest(scene, hero=None):
    return TryLock(hero or scene.hero, scene.state.containers[scene.square(CHEST)])


def door(scene):
    return TryLock(scene.hero, scene.state.doors[0])


def near(scene, cell, figures):
    return all(math.dist(scene.cell(figure), cell) <= 3 for figure in figures)


def test_a_token_is_tested_once_in_each_turn_that_it_is_seen_and_may_wander():
    scene = Scene({"fighter": (2, 5)})
    scene.token((8, 5))
    scene.token((25, 5))
    scene.play(dice=[1])
    scene.play(dice=[6, 3, 1, 1, 2, 1])
    assert scene.saw(ev.TokenTested, "cell", "result", "to") == [((8, 5), "wanders", (13, 5))]


def test_a_token_seen_on_the_way_is_tested():
    scene = Scene({"fighter": (19, 2)})
    scene.state.ground.open_door(0)
    scene.token((27, 6))
    assert not scene.state.ground.view(scene.square((19, 10))) >> scene.square((27, 6)) & 1
    scene.play(scene.move(scene.hero, (19, 10)), dice=[1])


def test_the_party_modifier_raises_the_tier_and_the_critter():
    scene = Scene({"fighter": (2, 5)})
    scene.party.modifier = 3
    scene.token((12, 5))
    scene.play(dice=[5, 7, 9])
    assert scene.saw(ev.CrittersCame, "name", "tier") == [("Ancient Dragon", "elite")]


def test_each_player_has_two_hindrance_tokens_kept_six_inches_from_every_hero():
    scene = Scene({"fighter": (2, 5)})
    for cell in ((25, 9), (25, 10)):
        scene.play()
        assert all(scene.fault(PlaceToken(scene.square(bad))) for bad in [(7, 5), (25, 0), (2, 16)])
        scene.take(PlaceToken(scene.square(cell)))
    scene.play()
    assert (scene.game.decision.question, len(scene.state.tokens)) == ("move", 2)


def test_on_a_one_a_chest_is_unlocked_and_empty():
    scene = Scene({"thief": (9, 2), "cleric": (11, 2), "fighter": (8, 2)})
    assert scene.fault(chest(scene, scene.heroes[1])) and scene.fault(chest(scene, scene.heroes[2]))
    scene.play(chest(scene), dice=[1])
    assert (scene.saw(ev.Opened, "unlocked"), scene.party.gold, scene.state.containers) == ([True], 0, {})


@pytest.mark.parametrize(("hero", "av"), [("thief", 5), ("fighter", 5), ("mage", 4)])
def test_a_lock_must_be_beaten_and_a_further_try_is_never_trapped(hero, av):
    scene = Scene({hero: (9, 2)})
    scene.play(chest(scene), dice=[2, card(av, "clubs"), 3, 3])
    assert scene.saw(ev.Tried, "succeeded", "total", "difficulty") == [(False, av + 3, av + 3)]
    scene.play(chest(scene), dice=[card(av, "hearts"), 3, 4, card(7, "spades")])
    assert scene.party.gold == 700


@pytest.mark.parametrize(
    ("drawn", "found"),
    [
        (("J", "clubs"), ["Potion of Healing"]),
        (("Q", "hearts"), ["Magic Weapon"]),
        (("Q", "spades"), ["Plate Armour"]),
        (("K", "diamonds"), ["Magic Weapon"] * 2),
        (("K", "clubs"), ["Plate Armour"] * 2),
    ],
)
def test_a_court_card_gives_goodies(drawn, found):
    scene = Scene({"thief": (9, 2)})
    scene.play(chest(scene), dice=[2, card(2, "clubs"), 1, 8, card(*drawn), *[1] * len(found)])
    assert goodies(scene.hero) == found


@pytest.mark.parametrize(("roll", "sprung"), [(7, False), (6, True)])
def test_a_thief_disarms_by_beating_the_card_and_a_d6(roll, sprung):
    scene = Scene({"thief": (9, 2)})
    scene.play(chest(scene), dice=[*TRAPPED, 1, roll, *(1, 1, 1) * sprung, *STAYS_LOCKED])
    assert len(scene.saw(ev.TrapSprung)) == sprung
    assert scene.state.containers


def test_open_lock_springs_a_trap_and_ends_a_shield():
    scene = Scene({"mage": (9, 2)})
    scene.play(scene.use(scene.hero, "Shield", scene.hero))
    scene.play(chest(scene), dice=[*TRAPPED, 1, 1, 1, *STAYS_LOCKED])
    assert scene.saw(ev.TrapSprung) and not scene.hero.shielded_by


def test_an_opened_door_shows_what_is_behind_it_and_lets_a_hero_through():
    scene = Scene({"thief": (19, 5)})
    scene.token((25, 5))
    scene.take(door(scene), dice=[2, card(2, "clubs"), 1, 8, 1])
    scene.play(scene.move(scene.hero, (22, 5)))
    assert (scene.cell(scene.hero), scene.party.gold) == ((22, 5), 0)


@pytest.mark.parametrize(
    ("modifier", "dice", "name"),
    [(0, (2, 17), "Gelatinous Cube"), (0, (4, 10), "Hill Giant"), (1, (8, 2), "Hydra"), (2, (8, 6), "Medusa")],
)
def test_a_sprung_door_is_open_and_critters_come_from_behind_it(modifier, dice, name):
    scene = Scene({"fighter": (19, 5)})
    scene.party.modifier = modifier
    scene.take(door(scene), dice=[*TRAPPED, *dice])
    (critter,) = scene.game.decision.figures
    assert (critter.name, scene.cell(critter)[0], scene.state.ground.closed) == (name, 20, 0)
    scene.take(scene.move(critter, (20, 6), facing=3))
    assert "no action" in scene.fault(scene.blow(scene.hero, critter))
    assert not scene.fault(scene.blow(critter, scene.hero))


@pytest.mark.parametrize(("trap", "av", "lost"), [(7, 5, [2, 2, 0, 0]), (8, 6, [1, 1, 1, 0])])
def test_a_traps_fireball_has_a_radius(trap, av, lost):
    scene = Scene({"fighter": (9, 2), "dwarf fighter": (6, 2), "cleric": (9, 8), "thief": (9, 9)})
    rolls = [6, 10, 1, 1] + ([1] if trap == 8 else [])  # the dwarf tests mr first
    scene.play(chest(scene), dice=[*TRAPPED, trap, *ONE_WEST, *rolls, *STAYS_LOCKED])
    assert [hero.profile.wounds - hero.health for hero in scene.heroes] == lost
    assert {attack for attack, _, _ in scene.attacks} == {av + 6}


def in_a_pit(trap, hero="fighter", *fall):
    scene = Scene({hero: (9, 2), "cleric": (7, 2)})
    scene.play(chest(scene), dice=[*TRAPPED, trap, *TWO_WEST, 6, 1, *fall])
    assert scene.saw(ev.PitOpened, "cells") == [((8, 2), (8, 3), (9, 2), (9, 3))]
    return scene


def test_a_hero_who_defends_leaps_clear_and_a_pit_spares_the_chest():
    scene = Scene({"fighter": (9, 2)})
    scene.play(chest(scene), dice=[*TRAPPED, 3, *ONE_WEST, 1, 1, *STAYS_LOCKED])
    assert scene.saw(ev.PitOpened, "cells") == [((9, 2), (9, 3), (10, 3))]
    assert (scene.saw(ev.Placed, "cause"), scene.hero.hole) == (["dodged"], None)


def test_a_fall_may_wound_and_a_hero_then_has_to_climb_out():
    scene = in_a_pit(3, "fighter", 8, 1)
    fighter, cleric = scene.heroes
    out = Climb(fighter, scene.square((8, 4)))
    scene.begin()
    assert scene.fault(scene.move(fighter, (9, 1))) and scene.fault(scene.move(cleric, (8, 2)))
    scene.play(out, dice=[1, 3])
    assert (fighter.health, scene.cell(fighter)) == (2, (9, 2))
    scene.play(out, dice=[1, 2])
    assert (fighter.hole, scene.cell(fighter)) == (None, (8, 4))
    scene.play(scene.move(cleric, pace="run", climb_to=(8, 2)))
    assert cleric.hole and cleric.health == 2


def test_deep_water_wounds_after_the_first_turn_and_the_drowned_are_lost():
    scene = in_a_pit(6, "fighter + Magic Weapon")
    for health in (3, 2, 1):
        assert scene.hero.health == health
        scene.play()
    assert (scene.hero.status, scene.state.piles, scene.party.deaths) == ("dead", {}, 1)


@pytest.mark.parametrize(("hero", "total", "needed"), [("fighter", 8, 8), ("mage", 4, 6)])
def test_armour_makes_it_harder_to_leave_the_water_and_a_friend_helps(hero, total, needed):
    scene = in_a_pit(6, hero)
    scene.play(Help(scene.heroes[1], scene.hero), Climb(scene.hero, scene.square((7, 3))), dice=[1, 3])
    assert scene.saw(ev.Tried, "total", "difficulty", "succeeded") == [(total, needed, total >= needed)]


@pytest.mark.parametrize(
    ("ground", "width", "dice", "status", "x"),
    [
        ("chasm", 1, (1, 3), "standing", 7),
        ("chasm", 1, (1, 4), "dead", 6),
        ("lava", 2, (1, 1), "standing", 8),
        ("lava", 2, (1, 2), "dead", 7),
        ("deep-water", 1, (1, 4), "standing", 6),
    ],
)
def test_a_tie_clears_a_jump_and_a_miss_falls_in(ground, width, dice, status, x):
    scene = Scene({"fighter": (2, 5), "cleric": (1, 1)}, ground=(ground, width))
    assert scene.fault(scene.move(scene.hero, (5, 5), jump_to=(6 + width, 5)))
    scene.play(scene.move(scene.hero, (5, 5), pace="run", jump_to=(6 + width, 5)), dice=dice)
    assert (scene.hero.status, scene.cell(scene.hero)) == (status, (x, 5))


def at_the_altar(first="fighter"):
    return Scene({first: (14, 2), "thief": (16, 2), "cleric": (2, 9)})


def touch(scene, drawn, *dice, steps=(), hero=None):
    scene.play(Touch(hero or scene.hero, scene.square(SPOT)), *steps, dice=[card(*drawn), *dice])


@pytest.mark.parametrize(
    ("drawn", "dice", "check"),
    [
        (("A", "hearts"), [3], lambda s: goodies(s.party.standing[0]) == ["Potion of Healing"] * 3),
        (("K", "hearts"), [], lambda s: s.party.gold == 500),
        (("J", "hearts"), [9, 1], lambda s: near(s, (2, 2), s.heroes)),
        (("A", "clubs"), [4], lambda s: s.party.gold == 4000),
        (("K", "clubs"), [2], lambda s: (s.hero.health, s.hero.profile.wounds) == (4, 4)),
        (("Q", "clubs"), [], lambda s: s.hero.profile.melee.av == 6),
        (("J", "clubs"), [2], lambda s: [hero.profile.move for hero in s.heroes] == [6, 8, 8]),
        (("A", "spades"), [], lambda s: s.hero.status == "down"),
        (("K", "spades"), [], lambda s: near(s, STAIRS[1], s.heroes)),
        (("Q", "spades"), [2, 2], lambda s: (s.hero.health, s.hero.profile.mr) == (1, 1)),
        (("Q", "spades"), [3, 2], lambda s: (s.heroes[1].status, s.heroes[1].profile.mr) == ("down", 0)),
        (("J", "spades"), [], lambda s: [hero.health for hero in s.heroes] == [2, 1, 2]),
        (("A", "diamonds"), [], lambda s: (s.hero.profile.melee.die, s.hero.profile.defence_die) == (10, 10)),
        (("Q", "diamonds"), [3, 1, 6, 1, 9], lambda s: len(s.saw(ev.GoodieMoved)) == 2),
        (("Q", "diamonds"), [4, 3], lambda s: s.saw(ev.CrittersCame, "name") == ["Hydra"]),
    ],
)
def test_what_a_special_spot_does_once_for_a_party(drawn, dice, check):
    scene = at_the_altar()
    scene.party.gold = 2000
    touch(scene, drawn, *dice)
    assert check(scene)
    assert scene.party.spots_used == {scene.square(SPOT)} and not scene.rival.spots_used


def test_mr_saves_from_the_ace_of_spades_and_the_spot_is_spent():
    scene = at_the_altar("mage")
    touch(scene, ("A", "spades"), 3)
    scene.begin()
    assert scene.hero.health == 2 and scene.fault(Touch(scene.heroes[1], scene.square(SPOT)))


@pytest.mark.parametrize(("suit", "rank", "gold", "health"), [("hearts", "K", 1000, 2), ("spades", "J", 2000, 1)])
def test_after_a_black_number_another_hero_may_try_and_the_first_is_passed_over(suit, rank, gold, health):
    scene = at_the_altar()
    fighter, thief, _ = scene.heroes
    scene.party.gold, spot = 2000, scene.square(SPOT)
    scene.take(Touch(fighter, spot), dice=[card(5, "clubs")])
    assert scene.fault(Touch(thief, spot))
    scene.play()
    scene.begin()
    assert scene.fault(Touch(fighter, spot))
    touch(scene, (rank, suit), hero=thief)
    assert (scene.party.gold, fighter.health, thief.health) == (gold, 3, health)


def test_a_red_number_brings_a_token_out_of_sight_which_the_way_there_does_not_set_off():
    scene = Scene({"elf fighter": (18, 6)})
    scene.state.ground.open_door(0)
    scene.take(
        scene.move(scene.hero, (15, 3), (15, 1)), Touch(scene.hero, scene.square(SPOT)), dice=[card(5, "hearts")]
    )
    assert scene.game.decision.player is scene.rival
    assert scene.fault(PlaceToken(scene.square((21, 1)))) and scene.fault(PlaceToken(scene.square((5, 5))))
    scene.play(PlaceToken(scene.square((25, 5))))
    assert not scene.saw(ev.TokenTested) and scene.rival.hindrances == 2


def test_the_queen_of_hearts_heals_critters_and_raises_the_dead_nearby():
    scene = at_the_altar()
    _, thief, cleric = scene.heroes
    hydra = scene.critter("Hydra", (10, 5))
    hydra.health = cleric.health = 1
    die(scene.state, thief)
    touch(scene, ("Q", "hearts"))
    assert (hydra.health, thief.status, cleric.health) == (3, "standing", 1)


def test_the_king_of_diamonds_steals_a_goodie_and_teaches_a_specialist():
    scene = at_the_altar("fighter + Magic Cloak")
    touch(scene, ("K", "diamonds"), 2)
    assert (goodies(scene.hero), scene.heroes[1].profile.power("backstab").av) == ([], 6)


def test_the_jack_of_diamonds_speeds_two_heroes_and_throws_a_goodie():
    scene = at_the_altar("fighter + Magic Cloak")
    touch(scene, ("J", "diamonds"), 2, 2, 9, 1)
    assert [hero.profile.move for hero in scene.heroes] == [10, 10, 8]
    assert (goodies(scene.hero), list(scene.state.piles)) == ([], [scene.square((2, 2))])


def test_a_party_put_outside_misses_a_turn_and_returns_without_those_who_went_home():
    scene = Scene({"fighter": (14, 2), "thief": (1, 0)}, scenario="basic")
    fighter, thief = scene.heroes
    scene.take(scene.move(thief, STAIRS[1], leave=True))
    touch(scene, ("Q", "diamonds"), 6, steps=[ComeBack(3)])
    scene.begin()
    assert scene.party.turns == 3 and scene.fault(ComeBack(1))
    scene.play(ComeBack(3))
    assert (scene.party.standing, scene.cell(fighter)) == ([fighter], STAIRS[3])


def test_a_party_put_outside_may_go_home():
    scene = Scene({"fighter": (14, 2)}, scenario="basic")
    scene.take(Touch(scene.hero, scene.square(SPOT)), dice=[card("Q", "diamonds"), 6])
    scene.game.take(DONE)
    scene.play()
    assert scene.party.finished and scene.party.alive


@pytest.mark.parametrize(
    ("dice", "cell"),
    [([1], PORTALS[0]), ([2], PORTALS[1]), ([3], PORTALS[2]), ([4, 9, 1], (5, 10)), ([5, 3], STAIRS[3]), ([6], (0, 0))],
)
def test_a_portal_takes_every_figure_within_three_inches(dice, cell):
    scene = Scene({"fighter": (17, 10), "thief": (15, 10), "cleric": (14, 10)})
    orc = scene.critter("Orcs", (18, 8))
    scene.play(Touch(scene.hero, scene.square(PORTALS[0])), dice=dice)
    assert near(scene, cell, [*scene.heroes[:2], orc]) and scene.cell(scene.heroes[2]) == (14, 10)
    assert len(scene.saw(ev.Placed)) == (0 if dice == [1] else 3)


def test_the_vaults_token_is_tested_on_arrival_and_its_prize_waits_for_an_empty_room():
    scene = Scene({"fighter": (17, 10)})
    scene.token((3, 14))
    scene.play(Touch(scene.hero, scene.square(PORTALS[0])), dice=[3, 2, 1, 1, 1])
    (rat,) = scene.state.critters.standing
    prize = Touch(scene.hero, scene.square(PRIZE))
    scene.begin(6, 1)
    scene.take(scene.move(scene.hero, (2, 16)))
    assert "guard" in scene.fault(prize)
    scene.put(rat, (10, 5))
    scene.play(prize, dice=[2, 1, 1, 1, 6, 1, 9])
    assert (scene.party.gold, len(goodies(scene.hero)), scene.state.prizes) == (1600, 2, [])
