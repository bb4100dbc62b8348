"""Setting up, the order of a turn, and the end of the game."""

from collections.abc import Sequence
from dataclasses import replace

from delvekit.game import flag, hazards, wounds
from delvekit.game.acting import act, critters_on, waits
from delvekit.game.choices import Playing
from delvekit.game.encounters import look_around
from delvekit.game.events import Entered, GameEnded, Healed, Initiative, Left, TurnBegan
from delvekit.game.moving import move_figures
from delvekit.game.outcomes import clear_of, come_back, inside, place_token
from delvekit.game.state import Figure, GameOver, Side, State
from delvekit.rules import effects as fx
from delvekit.rules.parties.model import Party

_QUIET_ROUNDS = 12  # without a roll, after which time is called: nobody is getting anywhere


def set_up(state: State, parties: Sequence[Party]) -> None:
    """The dice give out the entrances, and say who starts. `parties` sit in clockwise order."""
    if state.setting.scenario.candidates == "flag":
        flag.hide(state)
    elif state.setting.scenario.exit_options:
        flag.choose_exit(state)
    if not state.setting.scenario.candidates:
        state.sites = {}
    free = list(state.board.entrances)
    entrances = [free.pop(free.index(state.dice.about("entrance", party.name).pick(free))) for party in parties]
    first = state.dice.about("who starts").pick(range(len(parties)), lambda place: parties[place].name)
    for seat in range(len(parties)):
        party, entrance = parties[(first + seat) % len(parties)], entrances[(first + seat) % len(parties)]
        side = Side(entrance, party.name, seat, party.standing(state.rulebook).modifier, state.play.hindrance_tokens)
        side.place = (first + seat) % len(parties)
        state.parties.append(side)
        _line_up(state, side, party)


def _line_up(state: State, side: Side, party: Party) -> None:
    """On the stairs, with those who open locks in front."""
    top, profile_of = state.board.entrances[side.entrance][0], state.setting.hero_profile
    room = state.room_near(top, len(party.living), through_doors=True)
    members = sorted(party.living, key=lambda m: (profile_of(m).picks is not None, profile_of(m).twice == "melee"))
    for member, square in zip(members, room, strict=False):
        profile, name = profile_of(member), member.name or state.rulebook.classes[member.hero_class].name
        hero = Figure(len(state.figures), name, side, profile, profile.wounds, replace(member, name=""))
        hero.facing = state.board.facing(top, room[-1])
        state.figures.append(hero)
        side.heroes.append(hero)
        side.standing.append(hero)
        state.put(hero, square)
        cell = state.board.cells[square]
        kind = member.hero_class
        state.emit(Entered(hero.number, name, kind, side.entrance, cell, hero.facing, hero.health, profile.move))


def play(state: State) -> Playing[None]:
    try:
        last_roll, rolls = 0, 0
        while state.round < state.setting.last_round and state.round - last_roll < _QUIET_ROUNDS:
            state.round += 1
            for party in state.parties:
                if not party.finished:
                    yield from take_turn(state, party)
            if state.dice.rolls > rolls:
                last_roll, rolls = state.round, state.dice.rolls
        raise time_called(state)
    except GameOver as end:
        announce(state, end)


def time_called(state: State) -> GameOver:
    return GameOver("time", richest(state) if len(state.parties) > 1 else None)  # alone, only the goal wins


def announce(state: State, end: GameOver) -> None:
    scores = {party.entrance: state.score(party) for party in state.parties}
    state.emit(GameEnded(state.round, end.ending, end.winner.entrance if end.winner else None, scores))


def begin_turn(state: State, party: Side) -> Playing[list[Figure]]:
    """Gives the critters that the party is already fighting."""
    state.active, state.trail, state.tested = party, 0, []
    state.turn += 1
    party.turns += 1
    state.emit(TurnBegan(state.round, party.entrance))
    if party.returns_on == party.turns:
        yield from come_back(state, party)
    old_foes = critters_on(state, party)
    for figure in (*party.standing, *old_foes):
        figure.begin_turn()
    return old_foes


def take_turn(state: State, party: Side) -> Playing[None]:
    old_foes = yield from begin_turn(state, party)
    if party.standing:
        yield from _move_and_act(state, party, old_foes)
    yield from end_turn(state, party)
    if party.hindrances and party.standing:
        heroes = [hero for side in state.parties for hero in inside(side)]
        yield from place_token(state, "hinder", party, clear_of(state, heroes, state.play.hindrance_distance))


def _move_and_act(state: State, party: Side, old_foes: list[Figure]) -> Playing[None]:
    yield from look_around(state)
    heroes_first = not old_foes or initiative(state, party)
    if not heroes_first:
        yield from move_figures(state, "move", state.previous(party), old_foes)
    yield from move_figures(state, "move", party, party.standing)
    if heroes_first and old_foes:
        yield from move_figures(state, "move", state.previous(party), [f for f in old_foes if f.status == "standing"])
    if state.setting.scenario.candidates == "flag":
        for hero in party.standing:
            flag.pass_by(state, hero, 1 << hero.square)
    yield from look_around(state)
    if (yield from act(state)):
        return
    if late := [hero for hero in party.standing if not hero.moved and (hero.acted or waits(hero))]:
        yield from move_figures(state, "late-move", party, late)
        yield from look_around(state)
        if critters_on(state, party):
            yield from act(state)


def initiative(state: State, party: Side) -> bool:
    heroes = critters = 0
    while heroes == critters:
        heroes, critters = (state.dice.about("initiative", side.name).roll(6) for side in (party, state.critters))
    state.emit(Initiative(party.entrance, heroes > critters))
    return heroes > critters


def end_turn(state: State, party: Side) -> Playing[None]:
    for figure in (*party.standing, *critters_on(state, party)):
        hazards.drown(state, figure)
        if spell := figure.quickened:
            wounds.wound(state, figure, spell.wounds_again if figure.quickened_again else spell.wounds, "quickening")
            figure.quickened = spell if figure.quickened_next else None
        if figure.unaware_of and figure.fooled_on != state.turn:
            figure.unaware_of = None
    if state.hurt:
        yield from wounds.settle(state)
    for hero in party.heroes:
        if hero.status == "down" and wounds.turns_left(hero) <= 0:
            wounds.die(state, hero)
    wounds.retire_the_beaten(state)
    if state.bands:
        _tend_critters(state, party)
    _judge(state)


def _tend_critters(state: State, party: Side) -> None:
    sight = state.sight_of(party)
    for band in list(state.bands):
        for critter in list(band.figures):
            profile, lost = critter.profile, critter.profile.wounds - critter.health
            if profile.regenerates and 0 < lost < profile.regenerates.wounds:
                critter.health = profile.wounds
                state.emit(Healed(None, critter.number, "healed", critter.health))
            if is_fleeing(state, critter) and band.quarry is party and not sight >> critter.square & 1:
                flee(state, critter)
        if not band.figures:
            state.bands.remove(band)
        elif band.quarry is party:
            band.unseen_turns = 0 if any(sight >> one.square & 1 for one in band.figures) else band.unseen_turns + 1
        if band.unseen_turns >= state.play.trail_lost_after or (band.quarry and not band.quarry.standing):
            band.quarry = None


def is_fleeing(state: State, critter: Figure) -> bool:
    tax = critter.profile.tax
    return bool(tax and critter.profile.wounds - critter.health >= tax.flees_after and critter is not state.evil)


def flee(state: State, critter: Figure) -> None:
    assert critter.band
    critter.band.figures.remove(critter)
    state.set_status(critter, "outside")
    state.emit(Left(critter.number, "fled"))


def richest(state: State) -> Side | None:
    """A tie, or no survivor, leaves it undecided."""
    ranked = sorted((party for party in state.parties if party.alive), key=state.score, reverse=True)
    tied = len(ranked) > 1 and state.score(ranked[0]) == state.score(ranked[1])
    return ranked[0] if ranked and not tied else None


def _judge(state: State) -> None:
    playing = [party for party in state.parties if not party.finished]
    match state.setting.scenario.effect:
        case fx.MostGold("first-out") if any(party.finished and party.alive for party in state.parties):
            raise GameOver("party-out", richest(state))
        case fx.MostGold("no-tokens") if state.setting.has_tokens:
            fighting = any(band.quarry for band in state.bands)
            if not fighting and not any(state.board.mainland >> token & 1 for token in state.tokens):
                raise GameOver("no-tokens", richest(state))
        case fx.LastStanding() if len(playing) == 1:
            raise GameOver("last-standing", playing[0])
    if not playing:
        for_gold = isinstance(state.setting.scenario.effect, fx.MostGold)
        raise GameOver("nobody-left", richest(state) if for_gold and len(state.parties) > 1 else None)
