"""What a player would call sensible, one habit at a time."""

import pytest
from game_table import CHEST, EAST, WEST, Scene

import delvekit
from delvekit.game import events as ev
from delvekit.game.bots import RandomBot
from delvekit.game.bots.sensible import SensibleBot
from delvekit.game.bots.sharing import use_of
from delvekit.game.choices import Blast, Give, Heal, Move, TryLock
from delvekit.game.combat import covered
from delvekit.game.dice import Roller
from delvekit.game.matches import bots_for, deal_tempers, new_game, play_out
from delvekit.game.tempers import assumptions
from delvekit.playtesting import trial_of
from delvekit.rules.parties.goodies import read_item

TEMPERS = list(assumptions().tempers)
every_temper = pytest.mark.parametrize("temper", TEMPERS)


def choices(scene, temper, until=lambda choice: False, turns=1):
    """What party 1's bot chooses for its heroes. The rival and the critters stand still."""
    bot, made = SensibleBot(assumptions().tempers[temper], 1), []
    scene.dice.roll = Roller(1).roll
    while (decision := scene.game.decision) and scene.party.turns <= turns:
        if decision.player is not scene.party or scene.state.active is not scene.party:
            scene.do_nothing()
            continue
        made.append(choice := bot.choose(scene.state, decision))
        if until(choice):
            break
        scene.game.take(choice)
    return made


def of_kind(kind, made):
    return [choice for choice in made if isinstance(choice, kind)]


def fall(scene, hero):
    hero.health, hero.fell_on = 0, scene.party.turns
    scene.state.set_status(hero, "down")


@every_temper
def test_the_cleric_goes_to_the_fallen_before_the_scratched(temper):
    scene = Scene({"cleric": (3, 5), "fighter": (4, 5), "archer": (8, 8)})
    cleric, fighter, archer = scene.heroes
    fighter.health -= 1
    fall(scene, archer)
    assert choices(scene, temper, lambda choice: isinstance(choice, Heal))[-1] == Heal(cleric, archer)


@every_temper
def test_the_wounded_are_healed_when_there_is_peace(temper):
    scene = Scene({"cleric": (3, 5), "fighter": (4, 5)})
    cleric, fighter = scene.heroes
    fighter.health -= 1
    assert Heal(cleric, fighter) in choices(scene, temper)


@every_temper
def test_the_thief_is_first_at_a_lock(temper):
    beside = {"fighter": (CHEST[0] - 1, CHEST[1]), "mage": (CHEST[0] + 1, CHEST[1]), "thief": (CHEST[0], 6)}
    scene = Scene(beside, scenario="basic")
    first = choices(scene, temper, lambda choice: isinstance(choice, TryLock))[-1]
    assert (first.figure.name, first.lock.squares) == ("thief", (scene.square(CHEST),))


@every_temper
@pytest.mark.parametrize("friend", [(3, 9), (11, 5), (12, 6)])
def test_no_fireball_falls_on_a_friend(temper, friend):
    scene = Scene({"mage": (3, 5), "fighter": friend})
    for cell in ((12, 4), (12, 5), (13, 5), (13, 4), (13, 6)):
        scene.critter("Orcs", cell)
    blasts = of_kind(Blast, choices(scene, temper, lambda choice: isinstance(choice, Blast)))
    assert blasts or friend != (3, 9), "a crowd with no friend near it is what a fireball is for"
    for blast in blasts:
        assert not covered(scene.state, blast.centre, blast.power.side) & scene.party.squares


@pytest.mark.parametrize("temper", ["greedy", "careful"])
def test_the_cleric_leaves_the_front_to_the_fighter(temper):
    scene = Scene({"cleric": (6, 5), "fighter": (5, 5)})
    cleric, fighter = scene.heroes
    ogre = scene.critter("Ogres", (10, 5), WEST)
    choices(scene, temper, lambda choice: not isinstance(choice, Move))
    beside = scene.state.ground.beside(ogre.square)
    assert (beside >> fighter.square & 1, beside >> cleric.square & 1) == (1, 0)


def test_a_goodie_goes_to_one_who_can_use_it_and_lacks_its_like():
    scene = Scene({"mage": (3, 5), "fighter + Winged Boots": (4, 5), "archer": (5, 5)})
    bow = next(row for row in scene.state.rulebook.goodies["offensive"].rows if tuple(row.classes) == ("archer",))

    def taker(name):
        item = read_item(name, scene.state.rulebook)
        return max((Give(item, hero) for hero in scene.heroes), key=use_of).hero.name

    assert taker(bow.name) == "archer"
    assert taker("Winged Boots") != "fighter"


@every_temper
def test_a_flag_bearer_is_chased_and_struck(temper):
    scene = Scene({"fighter": (2, 5)}, {"mage": (18, 9)}, scenario="capture-the-flag")
    fighter, bearer = scene.heroes
    scene.state.flag, scene.state.bearer, scene.state.sites = None, bearer, {}
    bearer.facing = EAST
    choices(scene, temper, turns=3)
    assert (fighter.number, bearer.number) in [
        (event.attacker, event.target) for event in scene.game.events if isinstance(event, ev.Attacked)
    ]


@every_temper
@pytest.mark.parametrize(("gold", "leaves"), [(5000, True), (0, False)])
def test_a_party_that_is_well_ahead_leaves(temper, gold, leaves):
    scene = Scene({"fighter": (3, 3), "cleric": (4, 3), "thief": (4, 4)}, scenario="snatch-and-grab")
    scene.party.gold = gold
    choices(scene, temper, turns=2)
    assert (scene.ending == ("party-out", 1)) == leaves


def test_tempers_are_dealt_at_random_to_every_entrance():
    setting = trial_of(delvekit.generate(delvekit.Settings(players=2, seed=1))).setting()
    game = new_game(setting, 1)
    dealt = {pair for seed in range(40) for pair in deal_tempers(game, seed).items()}
    assert dealt == {(entrance, temper) for entrance in (1, 2) for temper in TEMPERS} and len(TEMPERS) >= 3


def test_a_sensible_bot_beats_random_play_nine_times_in_ten():
    setting = trial_of(delvekit.generate(delvekit.Settings(players=2, seed=1))).setting()
    wins = 0
    for seed in range(20):
        game = new_game(setting, seed)
        fool, sage = game.state.parties[seed % 2].entrance, game.state.parties[1 - seed % 2].entrance
        play_out(game, bots_for(deal_tempers(game, seed), seed) | {fool: RandomBot(seed)})
        wins += game.events[-1].winner == sage
    assert wins >= 18
