"""Moving, fighting, spells and healing, each with loaded dice."""

import pytest
from game_table import CRITTERS_FIRST, EAST, HEADS, HEROES_FIRST, NORTH, REWARD, SOUTH, TAILS, WEST, Scene, goodies

from delvekit.game import events as ev
from delvekit.game.choices import Heal, Loot, PlaceToken
from delvekit.game.combat import dv_of
from delvekit.game.wounds import wound

MISS = (1, 6)


def fell(scene, hero):
    """By the end of this turn."""
    wound(scene.state, hero, hero.health, "test")


def test_the_example_of_play():
    """Section 10. Its pictures are not to scale, so the squares are chosen to give what its words say."""
    file = {"halfling thief": (8, 5), "fighter": (6, 5), "cleric": (5, 5), "mage": (4, 5), "archer": (3, 5)}
    scene = Scene({"fighter": (21, 9)}, file)
    bob, thief, fighter, cleric, mage, _ = scene.heroes
    for hero in scene.rival.heroes:
        hero.facing = EAST
    scene.token((26, 9))
    scene.play(scene.move(bob, (22, 9)), dice=[1])
    assert scene.saw(ev.TokenTested, "result") == ["nothing"]
    assert scene.fault(PlaceToken(scene.square((13, 5))))
    scene.take(PlaceToken(scene.square((14, 5))), dice=[2, 2, 8, 2, 3])  # critters, low, goblins, and 2d4 of them

    assert scene.game.decision.player is scene.party
    first, second, third, left, right = goblins = list(scene.game.decision.figures)
    assert [bool(goblin.profile.power("shot")) for goblin in goblins] == [False, False, False, True, True]
    scene.take(scene.move(first, (13, 6), (9, 6), (8, 7), (7, 7), facing=SOUTH), dice=[2, 2])
    scene.take(scene.move(second, (13, 5), (9, 5), facing=WEST))
    scene.take(scene.move(third, (13, 4), (9, 4), facing=WEST))
    scene.take(scene.move(left, (13, 5), facing=WEST))
    scene.take(scene.move(right, (14, 3), facing=WEST))
    free = [event for event in scene.game.events if isinstance(event, ev.Attacked)]
    assert [(one.attacker, one.attack, one.defence, one.free) for one in free] == [(thief.number, 4, 5, True)]

    scene.play(
        scene.move(fighter, (6, 7), facing=EAST),
        scene.move(cleric, (5, 7), (6, 8), facing=EAST),
        scene.use(mage, "Fireball", (13, 4)),
        scene.blow(fighter, first),
        scene.blow(cleric, first),
        scene.blow(thief, second),
        scene.blow(first, cleric),
        scene.blow(second, thief),
        scene.blow(third, thief),
        scene.use(left, "arrow", mage),
        scene.use(right, "arrow", mage),
        dice=[*MISS, *MISS, 6, 1, 6, 2, 4, 1, 6, 6, 6, 5, 1, 5, 1, *MISS],
        party=2,
    )
    assert scene.attacks[3:7] == [(6, 4, "hit"), (4, 3, "hit"), (11, 9, "hit"), (11, 9, "hit")]
    assert scene.saw(ev.Attacked, "target", "result")[7:9] == [(first.number, "hit")] * 2
    assert scene.state.critters.standing == [second, third]
    assert (thief.health, mage.status, scene.rival.deaths) == (1, "down", 1)
    assert (scene.game.decision.question, scene.game.decision.player) == ("hinder", scene.rival)


@pytest.mark.parametrize(("race", "move"), [("human", 8), ("elf", 10), ("dwarf", 6), ("halfling", 6)])
def test_each_race_has_its_move(race, move):
    scene = Scene({f"{race} fighter": (0, 5)})
    assert not scene.fault(scene.move(scene.hero, (move, 5)))
    assert scene.fault(scene.move(scene.hero, (move + 1, 5))) == "That is too far."


def test_a_diagonal_costs_one_and_a_half():
    scene = Scene({"dwarf fighter": (0, 1)})
    assert not scene.fault(scene.move(scene.hero, (4, 5)))
    assert scene.fault(scene.move(scene.hero, (5, 5)))


def test_running_doubles_the_move_and_costs_the_action_and_free_attacks():
    scene = Scene({"fighter": (0, 5)})
    rat = scene.critter("Giant Rats", (17, 5))
    assert scene.fault(scene.move(scene.hero, (16, 5), (16, 4), pace="run"))
    scene.take(scene.move(scene.hero, (16, 5), pace="run"))
    assert "no action" in scene.fault(scene.blow(scene.hero, rat))
    scene.play()
    scene.play(scene.move(scene.hero, (16, 4), pace="run"), scene.move(rat, (19, 5)), dice=[*HEROES_FIRST, 1, 8])
    assert scene.saw(ev.Attacked, "attacker") == [rat.number]


@pytest.mark.parametrize(("pace", "squares"), [("walk", 4), ("run", 8)])
def test_wading_halves_the_move(pace, squares):
    scene = Scene({"fighter": (5, 5)}, ground=("shallow-water", 12))
    assert not scene.fault(scene.move(scene.hero, (5 + squares, 5), pace=pace))
    assert scene.fault(scene.move(scene.hero, (6 + squares, 5), pace=pace))


def test_walls_doors_foes_and_fighting_friends_bar_the_way():
    scene = Scene({"fighter": (19, 5), "cleric": (18, 5), "mage": (19, 7)})
    scene.critter("Giant Rats", (18, 8))
    for corners in ([(20, 5)], [(19, 4), (20, 4)], [(19, 8)], [(17, 7), (19, 9)], [(18, 5)]):
        assert scene.fault(scene.move(scene.hero, *corners))
    assert not scene.fault(scene.move(scene.hero, (17, 5)))


@pytest.mark.parametrize(
    ("facing", "corners", "attacks"),
    [
        (WEST, [(4, 4)], 0),
        (WEST, [(5, 4)], 1),
        (WEST, [(8, 4)], 2),
        (NORTH, [(8, 4)], 2),  # three squares are left
        (SOUTH, [(8, 4)], 0),
    ],
)
def test_leaving_a_square_of_a_zone_gives_a_free_attack_and_two_at_most(facing, corners, attacks):
    scene = Scene({"fighter": (2, 4)})
    scene.critter("Goblins", (5, 5), facing)
    scene.play(scene.move(scene.hero, *corners), dice=MISS * attacks)
    assert scene.saw(ev.Attacked, "free") == [True] * attacks
    assert scene.cell(scene.hero) == corners[-1]


def test_a_hero_felled_in_passing_gets_no_further():
    scene = Scene({"elf mage": (2, 4), "fighter": (0, 9)})
    scene.critter("Goblins", (5, 5))
    scene.play(scene.move(scene.hero, (8, 4)), dice=[6, 1])
    assert (scene.hero.status, scene.cell(scene.hero)) == ("down", (4, 4))


def test_a_hero_felled_over_a_chasm_lies_on_its_edge():
    scene = Scene({"elf mage + Winged Boots": (3, 4), "fighter": (0, 9)}, ground=("chasm", 2))
    scene.critter("Goblins", (8, 5))
    scene.play(scene.move(scene.hero, (10, 4), pace="fly"), dice=[6, 1])
    assert (scene.hero.status, scene.cell(scene.hero)) == ("down", (5, 4))


def test_jumping_out_of_a_zone_gives_a_free_attack():
    scene = Scene({"fighter": (5, 5)}, ground=("chasm", 1))
    scene.critter("Goblins", (4, 5), EAST)
    scene.play(scene.move(scene.hero, pace="run", jump_to=(7, 5)), dice=[*MISS, 8, 1])
    assert (scene.saw(ev.Attacked, "free"), scene.cell(scene.hero)) == ([True], (7, 5))


@pytest.mark.parametrize(("dice", "mover"), [((3, 3, *HEROES_FIRST), 1), (CRITTERS_FIRST, 2)])
def test_initiative_says_who_moves_first_and_a_tie_is_rolled_again(dice, mover):
    scene = Scene({"fighter": (2, 5)})
    scene.critter("Goblins", (12, 5))
    scene.play()
    scene.begin(*dice)
    assert (scene.game.decision.question, scene.game.decision.player.entrance) == ("move", mover)
    assert not scene.dice.script


def test_blows_land_together_and_ties_go_to_the_defender():
    scene = Scene({"elf mage": (4, 5), "cleric": (5, 4)})
    mage, cleric = scene.heroes
    rat = scene.critter("Giant Rats", (5, 5))
    cleric.facing = SOUTH
    blows = (scene.blow(mage, rat), scene.blow(cleric, rat), scene.blow(rat, mage))
    scene.play(*blows, dice=[4, 1, 6, 1, 1, 2, *REWARD])
    assert scene.attacks == [(7, 3, "hit"), (7, 4, "hit"), (5, 5, "miss")]
    assert (mage.status, rat.status, scene.party.gold) == ("down", "dead", 200)


@pytest.mark.parametrize("moves", [False, True])
def test_a_fighter_who_stands_still_attacks_twice_and_never_behind(moves):
    scene = Scene({"fighter": (4, 5 + 2 * moves)})
    rat, behind = scene.critter("Giant Rats", (5, 4), EAST), scene.critter("Giant Rats", (3, 4))
    scene.take(scene.move(scene.hero, (4, 5)))
    assert bool(scene.fault(scene.blow(scene.hero, rat, rat))) == moves
    assert not scene.fault(scene.blow(scene.hero, rat))
    assert scene.fault(scene.blow(scene.hero, behind))


def test_an_archer_has_a_least_range_a_greatest_range_and_an_arc():
    scene = Scene({"archer": (0, 5)})
    near, fair, far, beyond, aside = (scene.critter("Orcs", at) for at in [(2, 5), (3, 5), (18, 5), (19, 5), (4, 9)])
    aims = [(near,), (beyond,), (fair, aside), (fair, far, far), (fair, far), (aside, aside)]
    assert [bool(scene.fault(scene.use(scene.hero, "arrow", *aim))) for aim in aims] == [True] * 4 + [False] * 2


@pytest.mark.parametrize(("roll", "coin", "hurt"), [(1, TAILS, 1), (1, HEADS, 0)])
def test_an_arrow_that_misses_may_hit_the_nearest_friend(roll, coin, hurt):
    scene = Scene({"archer": (0, 5), "fighter": (3, 6), "cleric": (5, 5), "mage": (4, 7)})
    scene.play(scene.use(scene.hero, "arrow", scene.critter("Orcs", (9, 5))), dice=[roll, 6, coin])
    assert scene.attacks == [(4, 9, "miss")]
    assert [hero.profile.wounds - hero.health for hero in scene.heroes] == [0, hurt, 0, 0]


def test_a_stray_arrow_must_beat_its_victims_av():
    scene = Scene({"archer": (0, 5)})
    giant, orc = scene.critter("Hill Giant", (4, 5)), scene.critter("Orcs", (9, 5))
    scene.play(scene.use(scene.hero, "arrow", orc, orc), dice=[3, 6, TAILS, 4, 6, TAILS])
    assert giant.health == 1


def test_a_fireball_burns_friend_and_foe_in_its_square_and_stops_at_walls():
    scene = Scene({"mage": (12, 1), "dwarf fighter": (18, 1), "fighter": (17, 1)})
    troll, sheltered = scene.critter("Trolls", (19, 2)), scene.critter("Orcs", (20, 1))
    scene.critter("Orcs", (13, 2))
    assert scene.fault(scene.use(scene.hero, "Fireball", (13, 2)))
    scene.play(scene.use(scene.hero, "Fireball", (19, 1)), dice=[8, 2, 1, 1])
    assert [figure.health for figure in (*scene.heroes[1:], troll, sheltered)] == [2, 3, 0, 1]


@pytest.mark.parametrize(("dice", "health"), [([8, 2], 2), ([8, 3, 1, *REWARD], 0)])
def test_lightning_does_two_wounds_unless_mr_saves(dice, health):
    scene = Scene({"mage": (0, 5), "fighter": (3, 5)})
    golem = scene.critter("Rock Golem", (19, 5))
    scene.play(scene.use(scene.hero, "Lightning Strike", golem), dice=dice)
    assert golem.health == health


@pytest.mark.parametrize(("rolls", "name"), [((4, 20, 1), "Giant Rat"), ((5, 3), "Ogre"), ((6, 3), "Hydra")])
def test_hocus_pocus_changes_a_critter_after_its_blow_and_not_its_reward(rolls, name):
    scene = Scene({"mage": (4, 5)})
    orc = scene.critter("Orcs", (5, 5))
    assert scene.fault(scene.use(scene.hero, "Hocus Pocus", scene.critter("Orcs", (8, 5))))
    scene.play(scene.use(scene.hero, "Hocus Pocus", orc), scene.blow(orc, scene.hero), dice=[*MISS, 8, 1, *rolls])
    assert scene.attacks[0] == (5, 8, "miss")
    assert (orc.name, orc.health, orc.band.tier) == (name, orc.profile.wounds, "low")


def test_a_flier_that_is_transformed_is_seen_to_land():
    scene = Scene({"mage": (4, 5)}, ground=("chasm", 3))
    bat = scene.critter("Giant Bat", (6, 5))
    scene.play(scene.use(scene.hero, "Hocus Pocus", bat), dice=[8, 1, 1, 1])
    assert scene.saw(ev.Placed, "cell") == [scene.cell(bat)] == [(5, 5)]


def test_quickening_lasts_the_next_turn_and_costs_one_wound_and_then_two():
    scene = Scene({"mage": (0, 4), "dwarf fighter": (0, 5)})
    mage, fighter = scene.heroes
    scene.play(scene.use(mage, "Quickening", fighter))
    assert (fighter.health, dv_of(scene.state, fighter)) == (4, 5)
    scene.begin()
    assert dv_of(scene.state, fighter) == 6
    assert not scene.fault(scene.move(fighter, (12, 5)))
    scene.play(scene.use(mage, "Quickening", fighter))
    assert fighter.health == 3
    scene.play()
    assert fighter.health == 1
    scene.play()
    assert (fighter.health, dv_of(scene.state, fighter)) == (1, 5)


def test_the_quickened_attack_twice_as_often_and_suffer_one_free_attack_but_cannot_cast():
    scene = Scene({"mage": (2, 4)})
    mage = scene.hero
    scene.play(scene.use(mage, "Quickening", mage))
    scene.begin()
    orc = scene.critter("Orcs", (5, 5), NORTH)
    scene.take(scene.move(mage, (6, 4), facing=SOUTH), dice=MISS)
    assert scene.fault(scene.use(mage, "Lightning Strike", orc))
    assert not scene.fault(scene.blow(mage, orc, orc))


def test_a_shield_gives_one_dv_and_then_two_until_the_next_spell():
    scene = Scene({"mage": (3, 5), "cleric": (4, 5)})
    mage, cleric = scene.heroes
    orc = scene.critter("Orcs", (5, 5))
    scene.play(scene.use(mage, "Shield", cleric), scene.blow(orc, cleric), dice=[1, 1])
    assert scene.attacks == [(5, 6, "miss")]
    scene.play(scene.move(mage, (0, 5)), scene.blow(orc, cleric), dice=[*HEROES_FIRST, 1, 1])
    assert scene.attacks == [(5, 7, "miss")]
    scene.play(scene.use(mage, "Quickening", mage), scene.blow(orc, cleric), dice=[*HEROES_FIRST, 1, 1])
    assert scene.attacks == [(5, 5, "miss")]


def test_a_shield_fails_in_the_turn_that_a_fireball_fells_its_mage():
    scene = Scene({"mage": (3, 5), "cleric": (4, 5)})
    mage, cleric = scene.heroes
    orc, demon = scene.critter("Orcs", (5, 5)), scene.critter("Minor Demon", (2, 10))
    steps = (scene.use(mage, "Shield", cleric), scene.blow(orc, cleric), scene.use(demon, "Fireball", (2, 5)))
    scene.play(*steps, dice=[8, 10, 1, 2, 1])
    assert scene.attacks == [(13, 3, "hit"), (6, 5, "hit")]


def test_banishing_is_one_roll_against_all_the_undead_in_sight():
    scene = Scene({"cleric": (0, 5)})
    cast = {"Skeleton": (5, 5), "Ghost": (6, 5), "Ghoul": (7, 5), "Orcs": (8, 5), "Zombies": (25, 1)}
    critters = [scene.critter(name, cell) for name, cell in cast.items()]
    scene.play(scene.use(scene.hero, "banishment"), dice=[5, 1, 2, 1, 1])
    assert scene.attacks == [(10, 4, "hit"), (10, 7, "hit"), (10, None, "resisted")]
    assert [critter.health for critter in critters] == [0, 1, 2, 1, 1]


@pytest.mark.parametrize(("coin", "health"), [(HEADS, 2), (TAILS, 1)])
def test_a_waiting_thief_backstabs_against_half_the_die(coin, health):
    scene = Scene({"thief": (8, 5)})
    demon = scene.critter("Greater Demon", (5, 5))
    scene.play("sneak", scene.move(scene.hero, (6, 5)), scene.use(scene.hero, "backstab", demon), dice=[8, 5, coin])
    assert (scene.attacks, demon.health) == ([(13, 12, "hit")], health)


def test_a_thief_who_crossed_the_zone_cannot_backstab():
    scene = Scene({"thief": (5, 3)})
    orc = scene.critter("Orcs", (5, 5))
    scene.take(scene.move(scene.hero, (5, 4), (6, 4)), dice=MISS)
    assert "seen that coming" in scene.fault(scene.use(scene.hero, "backstab", orc))


@pytest.mark.parametrize(("rolls", "noticed"), [((2,), False), ((3,), True), ((2, 3), True), ((2, None), True)])
def test_a_missed_backstab_may_go_unnoticed_for_a_turn(rolls, noticed):
    scene = Scene({"thief": (6, 5), "fighter": (5, 4)})
    thief, giant = scene.hero, scene.critter("Hill Giant", (5, 5))
    for turn, roll in enumerate(rolls):
        steps, dice = ([scene.use(thief, "backstab", giant)], [1, 10, roll]) if roll else ([], [])
        scene.play(*steps, dice=[*HEROES_FIRST * turn, *dice])
    scene.begin(*HEROES_FIRST)
    scene.take(scene.move(giant, facing=NORTH))
    assert bool(scene.fault(scene.blow(giant, thief))) != noticed


def test_a_rival_does_not_overlook_a_thief_for_ever():
    scene = Scene({"thief": (6, 5)}, {"fighter": (5, 5)})
    thief, rival = scene.heroes
    scene.play(scene.use(thief, "backstab", rival), dice=[1, 8, 1])
    assert rival.unaware_of is thief
    scene.play(party=2)
    assert not rival.unaware_of


def test_a_sneaking_thief_sets_off_the_tokens_that_they_see():
    scene = Scene({"thief": (8, 5)})
    scene.critter("Orcs", (2, 9))
    scene.take("sneak")
    scene.token((14, 5))
    scene.dice.script += [2, 1, 1, 1]
    scene.take(scene.move(scene.hero, (9, 5)))
    (rat,) = scene.game.decision.figures
    scene.play(scene.move(rat, (10, 5), facing=WEST), scene.blow(rat, scene.hero), dice=[4, 1])
    assert scene.hero.health == 1


def test_a_cleric_heals_in_full_and_both_may_then_walk():
    scene = Scene({"cleric": (4, 5), "fighter": (5, 5), "mage": (7, 5)})
    cleric, fighter, mage = scene.heroes
    fighter.health = mage.health = 1
    assert scene.fault(Heal(cleric, mage)) and scene.fault(Heal(fighter, fighter))
    scene.take(Heal(cleric, fighter))
    assert scene.fault(scene.move(fighter, (5, 9), pace="run"))
    scene.play(scene.move(fighter, (5, 9)), scene.move(cleric, (4, 9)))
    assert fighter.health == 3


def test_a_wound_spoils_healing():
    scene = Scene({"cleric": (4, 5), "fighter": (3, 5)})
    cleric, fighter = scene.heroes
    fighter.health = 1
    scene.play(Heal(cleric, fighter), scene.blow(scene.critter("Orcs", (5, 5)), cleric), dice=[6, 1])
    assert (scene.saw(ev.Healed, "result"), fighter.health) == (["spoiled"], 1)


def test_a_cleric_who_kept_an_action_revives_at_once_and_the_death_still_costs():
    scene = Scene({"elf mage": (4, 5), "cleric": (3, 5)})
    mage, cleric = scene.heroes
    scene.play(scene.blow(scene.critter("Orcs", (5, 5)), mage), "revive", Heal(cleric, mage), dice=[6, 1])
    assert (mage.status, scene.state.score(scene.party)) == ("standing", -500)


@pytest.mark.parametrize("turns", range(1, 6))
@pytest.mark.parametrize("spare", [0, 1])
def test_later_the_cleric_must_roll_above_the_turns_since(turns, spare):
    scene = Scene({"mage": (4, 5), "cleric": (3, 5)})
    mage, cleric = scene.heroes
    fell(scene, mage)
    for _ in range(turns):
        scene.play()
    scene.play(Heal(cleric, mage), dice=[turns + spare])
    assert (mage.status, scene.party.deaths) == ("standing" if spare else "dead", 1)


@pytest.mark.parametrize(("turns", "status"), [(5, "down"), (6, "dead")])
def test_the_mostly_dead_die_after_five_turns_and_either_can_be_looted(turns, status):
    scene = Scene({"mage + Magic Cloak": (4, 5), "fighter": (3, 5)})
    mage, fighter = scene.heroes
    fell(scene, mage)
    for _ in range(turns):
        scene.play()
    assert mage.status == status
    scene.play(Loot(fighter, mage.square))
    assert (goodies(mage), goodies(fighter), fighter.profile.dv) == ([], ["Magic Cloak"], 6)


def test_a_body_cannot_be_looted_in_the_turn_that_it_falls():
    scene = Scene({"elf mage + Magic Cloak": (4, 4), "fighter": (3, 3)})
    scene.critter("Orcs", (5, 5))
    scene.take(scene.move(scene.hero, (4, 3)), dice=[6, 1])
    assert "nothing to loot yet" in scene.fault(Loot(scene.heroes[1], scene.hero.square))


@pytest.mark.parametrize(("facing", "health"), [(WEST, 2), (EAST, 3)])
def test_a_rival_gets_one_blow_back_if_attacked_from_their_zone(facing, health):
    scene = Scene({"fighter": (4, 5)}, {"elf thief": (5, 5), "cleric": (30, 0)})
    fighter, thief, _ = scene.heroes
    thief.facing = facing
    back = [scene.blow(thief, fighter)] if facing == WEST else []
    scene.play(scene.blow(fighter, thief), *back, dice=[8, 1, *(6, 1) * len(back)])
    assert (thief.status, fighter.health) == ("down", health)
    assert [event for event in scene.game.events if isinstance(event, ev.RivalsMet)] == [ev.RivalsMet(1, 2)]


@pytest.mark.parametrize("strikes", [False, True])
def test_a_rival_may_take_a_free_attack_or_keep_the_peace(strikes):
    scene = Scene({"fighter": (4, 5)}, {"cleric": (5, 5)})
    fighter, cleric = scene.heroes
    scene.play(scene.move(fighter, (2, 5)), *[scene.blow(cleric, fighter)] * strikes, dice=(8, 1) * strikes)
    assert (fighter.health, scene.cell(fighter)) == (3 - strikes, (2, 5))
