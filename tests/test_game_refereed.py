"""Whole games by bots, watched by a referee who knows only the dungeon and the events."""

from functools import cache
from random import Random

import pytest
from game_referee import Foul, Referee
from game_table import Scene, dungeon_of
from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.game import events as ev
from delvekit.game.bots import RandomBot
from delvekit.game.choices import DONE, Blast, Climb, ComeBack, Escape, Heal, Loot, Move, PlaceToken, Strike, Touch
from delvekit.game.matches import bots_for, deal_tempers, new_game, play_out
from delvekit.game.narration import Narrator
from delvekit.game.setting import Setting
from delvekit.generator.dungeoncrawl import generate
from delvekit.layouts.model import Settings
from delvekit.rules.rulebook import load_rulebook

SCENARIOS = ("basic", "capture-the-flag", "death-match", "crusade", "snatch-and-grab")
VARIANTS = [
    *((scenario, "A", False) for scenario in SCENARIOS),
    *(("capture-the-flag", option, option in "CD") for option in "BCDE"),
    *(("snatch-and-grab", option, False) for option in "BCDE"),
]


@cache
def generated(scenario):
    return generate(Settings(players=2, seed=3, scenario=scenario, portals=3, vault=True), None)


@cache
def setting_for(scenario, option="A", hidden=False):
    return Setting(generated(scenario), load_rulebook(), (), option, hidden_flag=hidden)


@cache
def small_setting(scenario):
    """A random bot lists every move before it picks one, so its games are kept small and short."""
    ground = (("chasm", "lava", "deep-water", "shallow-water", "chasm")[SCENARIOS.index(scenario)], 2)
    setting = Setting(dungeon_of(scenario, ground, ((3, 9), (12, 6), (24, 4))), load_rulebook())
    setting.last_round = 6
    return setting


def sensible_game(setting, seed):
    game = new_game(setting, seed)
    return play_out(game, bots_for(deal_tempers(game, seed), seed))


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_sensible_bots_play_by_the_rules(variant):
    setting, turns, seed = setting_for(*variant), 0, 0
    while turns < 300:
        seed += 1
        events = sensible_game(setting, f"{variant}/{seed}").events
        turns += Referee(setting.dungeon).watch(events)
        assert all(map(Narrator().say, events))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_random_bots_play_by_the_rules(scenario):
    setting = small_setting(scenario)
    game = play_out(new_game(setting, scenario), dict.fromkeys((1, 2, 3), RandomBot(scenario)))
    assert Referee(setting.dungeon).watch(game.events)


def test_a_game_replays_from_its_seed_whatever_its_setting_has_been_through():
    used, fresh = setting_for("crusade"), Setting(generated("crusade"), load_rulebook())
    other = sensible_game(used, "other").events
    assert sensible_game(used, "again").events == sensible_game(fresh, "again").events != other


def snapshot(game):
    state = game.state
    figures = [[getattr(figure, name) for name in figure.__slots__] for figure in state.figures]
    return figures, len(game.events), state.dice.rolls, game.decisions, game.decision, state.taken, list(state.tokens)


def wild_choice(state, random):
    figure, other, square = *random.choices(state.figures, k=2), random.randrange(-2, len(state.board.cells) + 2)
    power = random.choice((figure.profile.melee, *other.profile.powers))
    return random.choice(
        [
            *(kind(figure, square) for kind in (Touch, Loot, Climb)),
            *(Strike(figure, power, (other,) * count) for count in (0, 1, 9)),
            Move(figure, (square,), 0),
            Move(figure, (), 4),
            Move(figure, (), 0, "run", jump_to=square),
            Move(figure, (), 0, "run", climb_to=square),
            Move(figure, (), 0, leave=True),
            Blast(figure, power, square),
            Heal(figure, other),
            Escape(figure),
            PlaceToken(square),
            ComeBack(square),
            DONE,
        ]
    )


def test_all_that_is_offered_is_legal_and_anything_refused_changes_nothing():
    game, random = new_game(setting_for("death-match"), 1), Random(1)
    bots, refused = bots_for(deal_tempers(game, 1), 1), 0
    while (decision := game.decision) and game.decisions < 400:
        listed = decision.question != "move" or random.random() < 0.1
        offered = decision.choices() if listed else []
        assert not any(map(decision.fault, offered)) and bool(offered) == listed
        before = snapshot(game)
        for choice in (wild_choice(game.state, random) for _ in range(8)):
            if decision.fault(choice):
                refused += 1
                with pytest.raises(DelvekitError):
                    game.take(choice)
            elif listed and not isinstance(choice, Move):
                assert choice in offered
        assert snapshot(game) == before
        game.take(bots[decision.player.entrance].choose(game.state, decision))
    assert refused > 100


def test_nothing_is_taken_after_the_end():
    game = Scene({"fighter": (2, 5)}).game
    while game.decision:
        game.take(DONE)
    with pytest.raises(DelvekitError, match="over"):
        game.take(DONE)


START = [ev.Entered(0, "A", "thief", 1, (19, 5), 0, 2, 8), ev.Entered(1, "B", "mage", 1, (18, 5), 0, 2, 8)]
END = ev.GameEnded(1, "time", None, {1: 0})


@pytest.mark.parametrize(
    ("events", "foul"),
    [
        ([ev.Moved(0, ((20, 5),), 0, "walk"), END], "closed door"),
        ([ev.Moved(0, ((19, 4), (20, 4)), 0, "walk"), END], "through a wall"),
        ([ev.Moved(0, ((18, 5),), 0, "walk"), END], "two figures"),
        ([ev.Moved(0, tuple((x, 5) for x in range(18, 9, -1)), 0, "walk"), END], "too long"),
        ([ev.Placed(0, (10, 13), "teleport"), END], "in a wall"),
        ([ev.GoldChanged(1, 200, 200, "reward"), END], "from nowhere"),
        ([replace(END, scores={1: 5})], "scores"),
        ([], "no end"),
    ],
)
def test_the_referee_sees_fouls(events, foul):
    with pytest.raises(Foul, match=foul):
        Referee(dungeon_of()).watch([*START, ev.TurnBegan(1, 1), *events])
