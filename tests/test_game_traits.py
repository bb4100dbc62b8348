"""What critters are, and what goodies give."""

import pytest
from game_table import CHEST, HEROES_FIRST, REWARD, STAIRS, TAILS, Scene, card, goodies

from delvekit.game import events as ev
from delvekit.game.choices import Escape, Heal, Move, TryLock
from delvekit.game.wounds import wound


def met(*dice):
    """The critters that a token brings, given the rolls from the tier on."""
    scene = Scene({"fighter": (2, 5)})
    scene.token((12, 5))
    scene.play(dice=[2, *dice])
    return scene.state.critters.standing


def test_up_to_half_have_bows_which_shoot_twice_with_their_own_figures():
    assert [bool(orc.profile.power("shot")) for orc in met(1, 9, 1, 2)] == [False, False, True]
    scene = Scene({"fighter": (2, 5)})
    orc = scene.critter("Orcs", (12, 5), bow=True)
    scene.play(scene.use(orc, "arrow", scene.hero, scene.hero), dice=[6, 1, 1, 1])
    assert scene.attacks == [(10, 6, "hit"), (5, 6, "miss")]


def test_adventurers_are_humans_of_different_classes_with_a_goodie_each():
    lost = met(5, 1, 1, 1, 1, 6, 1, 1, 9)
    assert [(one.member.hero_class, one.profile.dv, goodies(one)) for one in lost] == [
        ("fighter", 6, ["Magic Cloak"]),
        ("cleric", 5, ["Ring of Protection"]),
    ]


def test_a_champion_brings_an_escort_and_a_chart_may_jump():
    assert [one.name for one in met(1, 20, 11, 1, 1)] == ["Orc Champion 1", "Orc 2", "Orc 3"]


@pytest.mark.parametrize(
    ("name", "ground", "crosses"),
    [
        ("Giant Bat", "chasm", True),
        ("Orcs", "chasm", False),
        ("Water Elemental", "deep-water", True),
        ("Water Elemental", "lava", False),
        ("Fire Elemental", "lava", True),
    ],
)
def test_fliers_and_elementals_cross_what_others_cannot(name, ground, crosses):
    scene = Scene({"fighter": (0, 5)}, ground=(ground, 2))
    critter = scene.critter(name, (9, 5))
    scene.play()
    scene.begin(*HEROES_FIRST)
    assert bool(scene.fault(scene.move(critter, (4, 5)))) != crosses


def test_a_ghost_drifts_through_walls():
    scene = Scene({"fighter": (0, 5)})
    ghost = scene.critter("Ghost", (18, 1))
    scene.play()
    scene.begin(*HEROES_FIRST)

    assert scene.fault(Move(ghost, (scene.square((27, 1)),), 0))
    scene.play(Move(ghost, (scene.square((26, 1)),), 0))
    assert scene.saw(ev.Moved, "path", "pace") == [(((26, 1),), "drift")]


@pytest.mark.parametrize(("dice", "health"), [([1, 8], 3), ([8, 1, 1, 1], 2), ([8, 1, 2, 1], 1)])
def test_poison_is_rolled_after_a_wound(dice, health):
    scene = Scene({"fighter": (4, 5)})
    scene.play(scene.blow(scene.critter("Monstrous Spider", (5, 5)), scene.hero), dice=dice)
    assert scene.hero.health == health


def test_a_tongue_drags_its_victim_to_a_stronger_bite():
    scene = Scene({"fighter": (2, 5)})
    frog = scene.critter("Giant Cave Frog", (8, 5))
    scene.play(scene.use(frog, "tongue", scene.hero), dice=[6, 1])
    assert (scene.cell(scene.hero), scene.hero.health) == ((7, 5), 3)
    for total in (7, 5):
        scene.play(scene.blow(frog, scene.hero), dice=[*HEROES_FIRST, 1, 8])
        assert scene.attacks == [(total, 13, "miss")]


def test_a_troll_dies_only_of_two_wounds_in_one_turn():
    scene = Scene({"fighter": (4, 5)})
    troll = scene.critter("Trolls", (5, 5))
    scene.play(scene.blow(scene.hero, troll), dice=[8, 1])
    assert troll.health == 2
    scene.play(scene.blow(scene.hero, troll, troll), dice=[*HEROES_FIRST, 8, 1, 8, 1, *REWARD])
    assert troll.status == "dead"


@pytest.mark.parametrize(
    ("hero", "power", "name", "immune"),
    [
        ("mage", "Lightning Strike", "Earth Elemental", True),
        ("mage", "Fireball", "Earth Elemental", False),
        ("mage", "Fireball", "Fire Giant", True),
        ("mage", "Lightning Strike", "Fire Giant", False),
        ("mage", "Lightning Strike", "Vampire Bats", False),
        ("fighter", "blow", "Vampire Bats", True),
        ("archer", "arrow", "Vampire Bats", True),
        ("fighter + Poisoned Weapon (hand weapon)", "blow", "Vampire Bats", True),
        ("fighter + Silver Weapon (hand weapon)", "blow", "Vampire Bats", False),
        ("fighter + Silver Weapon (bow)", "blow", "Vampire Bats", True),
        ("fighter + Magic Weapon", "blow", "Vampire Bats", False),
        ("archer + Magic Bow", "arrow", "Vampire Bats", False),
        ("archer + Magic Bow", "blow", "Vampire Bats", True),
    ],
)
def test_immunities(hero, power, name, immune):
    scene = Scene({hero: (4, 5)})
    critter = scene.critter(name, (5 if power == "blow" else 9, 5))
    aim = scene.cell(critter) if power == "Fireball" else critter
    scene.play(scene.use(scene.hero, power, aim), dice=[1] if immune else [1, 6])
    assert scene.saw(ev.Attacked, "result") == ["immune" if immune else "miss"]


def test_a_critter_casts_the_spells_that_it_knows_and_one_a_turn():
    scene = Scene({"fighter": (2, 5)})
    wight, lich = scene.critter("Wight", (9, 5)), scene.critter("Lich", (9, 7))
    assert ([power.name for power in wight.profile.powers], len(lich.profile.powers)) == (["Lightning Strike"], 5)
    assert scene.fault(scene.use(wight, "Lightning Strike", scene.hero, scene.hero))
    scene.play(scene.use(wight, "Lightning Strike", scene.hero), dice=[2, 1])
    assert (scene.attacks, scene.hero.health) == ([(7, 6, "hit")], 1)


def test_a_death_gaze_fells_the_nearest():
    scene = Scene({"dwarf fighter": (4, 5), "mage": (3, 5)})
    medusa = scene.critter("Medusa", (14, 5))
    assert "nearest" in scene.fault(scene.use(medusa, "death gaze", scene.heroes[1]))
    scene.play(scene.use(medusa, "death gaze", scene.hero), dice=[2, 1])
    assert scene.hero.status == "down"


@pytest.mark.parametrize(("name", "roll", "wounds"), [("Young Dragon", 8, 1), ("Ancient Dragon", 10, 2)])
def test_breath_covers_six_squares_by_six_and_is_not_magic(name, roll, wounds):
    scene = Scene({"dwarf mage": (2, 3), "fighter": (7, 8), "cleric": (8, 8)})
    scene.play(scene.use(scene.critter(name, (18, 5)), "fiery breath", (4, 5)), dice=[roll, 1, 1])
    assert [hero.profile.wounds - hero.health for hero in scene.heroes] == [wounds, wounds, 0]


def test_the_ooze_reaches_four_inches_and_the_bunny_does_two_wounds():
    scene = Scene({"fighter": (4, 5)})
    ooze, bunny = scene.critter("Icky Ooze Blob", (8, 5)), scene.critter("Vampire Bunny", (5, 4))
    scene.play(scene.blow(ooze, scene.hero), scene.blow(bunny, scene.hero), dice=[1, 8, 8, 1])
    assert scene.hero.health == 1


@pytest.mark.parametrize("escapes", [False, True])
def test_the_taxman_takes_gold_and_a_goodie_and_keeps_them_if_he_gets_away(escapes):
    scene = Scene({"fighter + Magic Cloak": (4, 5)})
    taxman, scene.party.gold = scene.critter("Taxman", (5, 5)), 1200
    scene.play(scene.blow(taxman, scene.hero, scene.hero), dice=[8, 1, 8, 1])
    assert (scene.saw(ev.GoldChanged, "amount"), goodies(scene.hero), scene.hero.health) == ([-1000, -200], [], 3)
    scene.begin(*HEROES_FIRST)
    scene.put(taxman, (25, 1))
    wound(scene.state, taxman, 2 if escapes else 4, "test", scene.party)
    scene.play(dice=() if escapes else REWARD)
    assert (scene.party.gold, goodies(scene.hero)) == ((0, []) if escapes else (1400, ["Magic Cloak"]))
    assert not scene.state.bands


def test_critters_unseen_for_two_turns_wait_for_whoever_sees_them_next():
    scene = Scene({"fighter": (4, 5)})
    orc = scene.critter("Orcs", (25, 1))
    scene.play()
    scene.play(dice=HEROES_FIRST)
    scene.play()
    assert orc.band.quarry is None
    scene.put(scene.rival.heroes[0], (25, 8))
    scene.begin(party=2)
    assert (scene.game.decision.player, scene.game.decision.figures) == (scene.party, [orc])


def test_bonuses_add_up_but_not_two_of_a_kind():
    gear = "Plate Armour + Magic Shield + Magic Shield + Magic Weapon + Girdle of Giant Strength + Magic Bow"
    scene = Scene({f"fighter + {gear}": (4, 5)})
    giant = scene.critter("Hill Giant", (5, 5))
    scene.play(scene.blow(scene.hero, giant), scene.blow(giant, scene.hero), dice=[1, 12, 12, 1])
    assert scene.attacks == [(9, 19, "miss"), (18, 7, "hit")]


@pytest.mark.parametrize(
    ("goodie", "dice"),
    [("Poisoned Weapon (hand weapon)", [8, 1, 8, 1]), ("Big Honking Sword of Righteous Vindictiveness", [8, 1])],
)
def test_weapons_that_do_a_second_wound(goodie, dice):
    scene = Scene({f"fighter + {goodie}": (4, 5)})
    hydra = scene.critter("Hydra", (5, 5))
    scene.play(scene.blow(scene.hero, hydra), dice=dice)
    assert hydra.health == 1


@pytest.mark.parametrize("goodie", ["Ring of Lightning", "Wand of Fireballs"])
def test_a_ring_or_a_wand_spends_its_charges(goodie):
    scene = Scene({f"thief + {goodie} (2 left)": (0, 5)})
    cube = scene.critter("Gelatinous Cube", (19, 5))
    for turn in range(2):
        aim = cube if "Ring" in goodie else (18, 4)
        scene.play(scene.use(scene.hero, goodie, aim), dice=[*HEROES_FIRST * turn, 6, 1])
        assert scene.attacks == [(10, 4, "hit")]
    assert (cube.health, goodies(scene.hero), len(scene.hero.profile.powers)) == (1, [], 1)


@pytest.mark.parametrize(
    ("dice", "health"), [([8, 1, 10, 10, 1], 1), ([8, 1, 10, 1], 3), ([1, 8, 3, 3, 10], 4), ([1, 8, 3, 1, 9, 9, 1], 1)]
)
def test_the_potion_of_massive_whupass_may_stray_and_mr_only_softens_it(dice, health):
    scene = Scene({"fighter + Potion of Massive Whupass": (0, 5)})
    taxman = scene.critter("Taxman", (10, 5))
    scene.play(scene.use(scene.hero, "Potion of Massive Whupass", (10, 5)), dice=dice)
    assert (taxman.health, goodies(scene.hero)) == (health, [])


def test_a_potion_revives_a_neighbour_once():
    scene = Scene({"archer + Potion of Healing": (4, 5), "cleric": (5, 5)})
    archer, cleric = scene.heroes
    wound(scene.state, cleric, 2, "test")
    scene.play()
    scene.play(Heal(archer, cleric), dice=[2])
    assert (cleric.health, goodies(archer)) == (2, [])


@pytest.mark.parametrize(("ground", "crosses"), [("deep-water", True), ("lava", True), ("chasm", False)])
def test_boots_of_water_walking(ground, crosses):
    scene = Scene({"thief + Boots of Water Walking": (4, 5)}, ground=(ground, 3))
    assert bool(scene.fault(scene.move(scene.hero, (10, 5)))) != crosses


def test_winged_boots_cross_a_chasm_but_allow_no_attack():
    scene = Scene({"fighter + Winged Boots": (4, 5)}, ground=("chasm", 3))
    orc = scene.critter("Orcs", (11, 5))
    assert scene.fault(scene.move(scene.hero, (10, 5))) and scene.fault(scene.move(scene.hero, (7, 5), pace="fly"))
    scene.take(scene.move(scene.hero, (10, 5), pace="fly"))
    assert "flying" in scene.fault(scene.blow(scene.hero, orc))


def test_the_escape_key_serves_only_a_mage_and_only_once():
    scene = Scene({"mage + Escape Key": (15, 9), "thief + Escape Key": (25, 9)})
    mage, thief = scene.heroes
    assert scene.fault(Escape(thief))
    scene.play(Escape(mage))
    assert all(scene.state.board.inches(hero.square, scene.square(STAIRS[1])) <= 1 for hero in scene.heroes)
    assert goodies(mage) == []


def test_a_fighter_disarms_with_the_thiefs_gauntlets_and_still_bashes():
    scene = Scene({"fighter + Gauntlets of the Thief": (9, 2)})
    chest = scene.state.containers[scene.square(CHEST)]
    scene.play(TryLock(scene.hero, chest), dice=[2, card(5, "hearts"), 1, 6, 1, 8, card(1, "clubs")])
    assert scene.saw(ev.Tried, "task", "total") == [("disarm", 10), ("container", 13)]


def test_the_weasel_adds_to_a_backstab_and_keeps_its_coin():
    scene = Scene({"thief + Backstabbing Weasel": (6, 5)})
    taxman = scene.critter("Taxman", (5, 5))
    scene.play(scene.use(scene.hero, "backstab", taxman), dice=[8, 1, TAILS])
    assert (scene.attacks, taxman.health) == ([(14, 8, "hit")], 1)
