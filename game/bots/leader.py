"""The one who decides for a party: whom it fights, where it goes, and when it leaves."""

from collections.abc import Generator, Iterator

from delvekit.game import flag
from delvekit.game.belongings import item_with
from delvekit.game.bots import errands, fighting
from delvekit.game.bots.chores import chores
from delvekit.game.bots.marching import ALONE, AT_THE_DOOR, Errand, door_ahead, field_of, march, opener_of, watched
from delvekit.game.bots.targets import can_harm
from delvekit.game.choices import Choice, Decision, Escape, Move
from delvekit.game.exploring import reach_of
from delvekit.game.moving import move_fault
from delvekit.game.squares import Square, set_of
from delvekit.game.state import Figure, Lock, Side, State
from delvekit.game.tempers import Temper
from delvekit.rules import effects as fx

_GRUDGE = 1  # rounds after a rival's attack in which it is a foe
_PATIENCE = 2  # turns without a blow or a step, after which a party tries something else
_MOST_SHUNNED = 4
_TOO_CLOSE = 4  # inches, within which another party's critters are a threat
_CLOSE_RACE = 14  # inches from the flag, by the ruler, at which a rival may get there next


class Leader:
    def __init__(self, temper: Temper) -> None:
        self._temper = temper
        self._errand: Errand | None = None
        self._shunned: list[Square] = []  # errands that led nowhere
        self._idle_turns, self._last_progress = 0, (0, 0, 0)

    def plan(self, state: State, decision: Decision) -> Iterator[Choice]:
        party, heroes = decision.player, list(decision.figures)
        foes = self._foes(state, party)
        if decision.question == "act":
            return self._actions(state, party, foes)
        if decision.question == "sneak":
            return filter(None, (fighting.sneak(state, thief, foes) for thief in heroes))
        if decision.question == "backstab":
            return fighting.fight_actions(state, heroes, foes)
        if decision.question == "move":
            progress = (state.blows if foes else 0, party.squares, party.gold)
            self._idle_turns = self._idle_turns + 1 if progress == self._last_progress else 0
            self._last_progress = progress
        moves = self._moves(state, party, heroes, foes, late=decision.question == "late-move")
        return (move for move in moves if move.figure in decision.figures)  # one who only turned has had their move

    def hates(self, state: State, party: Side, rival: Side) -> bool:
        goal, in_the_way = state.setting.scenario.effect, self._idle_turns > 2 * _PATIENCE
        wronged = rival.entrance in party.attacked_in and state.round - party.attacked_in[rival.entrance] <= _GRUDGE
        if wronged or in_the_way or isinstance(goal, fx.LastStanding):
            return True
        if isinstance(goal, fx.CarryOut):
            return state.bearer.side in (rival, party) if state.bearer else self._temper.picks_fights
        ahead = isinstance(goal, fx.MostGold) and state.score(rival) > state.score(party)
        return ahead and self._temper.picks_fights and errands.is_whole(party)

    def _foes(self, state: State, party: Side) -> list[Figure]:
        """Those in sight whom the party means to fight."""
        if not (seen := (state.standing ^ party.squares) & state.sight_of(party)):
            return []
        hated = close = 0
        for band in state.bands:
            if band.quarry in (party, None) or state.evil in band.figures:
                hated |= set_of([critter.square for critter in band.figures])
        for hero in party.standing if seen & ~hated else ():
            close |= state.board.discs[hero.square, _TOO_CLOSE]
        # With critters of its own to fight, a party has no eyes for anyone far off but the flag's bearer.
        heeded = close | (1 << state.bearer.square if state.bearer else 0) if seen & hated else seen
        hated |= state.critters.squares & close
        for rival in state.parties:
            if rival.squares & seen and self.hates(state, party, rival):
                hated |= rival.squares & heeded
        foes = state.figures_on(seen & hated)
        return foes if any(can_harm(hero, foe) for hero in party.standing for foe in foes) else []

    def _moves(self, state: State, party: Side, heroes: list[Figure], foes: list[Figure], late: bool) -> Iterator[Move]:
        afield = not party.squares & ~state.board.mainland
        if state.flag is not None:
            yield from _snatch(state, heroes, state.flag, foes, self._temper)
        elif afield and state.bearer and state.bearer in heroes:
            yield from self._carry(state, state.bearer, foes)
        elif afield and not foes and not _rescue_is_on(party) and errands.should_leave(state, party, self._temper):
            yield from self._leave(state, party, heroes)
            return
        heroes = [hero for hero in heroes if not hero.moved and hero.status == "standing"]
        far_rivals = foes and _rescue_is_on(party) and not any(foe.band for foe in foes)
        if far_rivals and not party.squares & fighting.around(state, foes):
            foes = []  # the fallen come first
        if foes and not late and self._idle_turns < _PATIENCE:
            yield from fighting.fight_moves(state, heroes, foes, cleric_fights=self._temper.cleric_fights)
        elif heroes and not (yield from self._see_to_the_hurt(state, heroes, late)):
            yield from self._travel(state, party, [hero for hero in heroes if not hero.moved])

    def _carry(self, state: State, bearer: Figure, foes: list[Figure]) -> Iterator[Move]:
        """The bearer dashes for the stairs when the way is safe, or ends outside. If not, they keep with the party."""
        top_steps = set_of(flag.exits(state, bearer.side))
        for friend in state.figures_on(top_steps & bearer.side.squares):
            if friend is not bearer and not friend.moved and not top_steps & ~state.taken:
                yield from filter(None, [fighting.approach(state, friend, ~top_steps, (), near_only=True)])
        for move in self._leave(state, bearer.side, [bearer]):
            passed = set_of((bearer.square, *move.path))
            risky = passed & (watched(state) | fighting.zones_of(state, [foe for foe in foes if foe.band]))
            if move.leave or not risky or len(bearer.side.standing) == 1:
                yield move

    def _leave(self, state: State, party: Side, heroes: list[Figure]) -> Iterator[Move]:
        if not (errand := self._way_out(state, party)):
            return
        field = field_of(state, errand, party.standing)
        for hero in sorted(heroes, key=lambda hero: field.cost_to(hero.square)):
            if hero.status != "standing" or hero.hole:
                continue
            if hero.square in errand.squares:
                yield Move(hero, (), hero.facing, leave=True)
                continue
            for move in march(state, party.standing, [hero], errand, ALONE, hurry=True):
                out = Move(hero, move.path, move.facing, move.pace, leave=True)
                yield out if move.path and move.path[-1] in errand.squares and not move_fault(state, out) else move

    def _way_out(self, state: State, party: Side) -> Errand | None:
        if not self._errand or self._errand.kind != "exit":
            self._errand = Errand("exit", tuple(exits)) if (exits := flag.exits(state, party)) else None
        return self._errand

    def _see_to_the_hurt(self, state: State, heroes: list[Figure], late: bool) -> Generator[Move, None, bool]:
        """Gives whether the party halts. If it does not, the healer and the patient are taken off `heroes`."""
        for healer in heroes:
            if healer.hole or healer.acted or not (patient := fighting.patient_of(healer)):
                continue
            bedside, fallen = state.ground.within(patient.square, 1), patient.status == "down"
            if not late and not bedside >> healer.square & 1:
                if walk := fighting.approach(state, healer, bedside, (), near_only=True):
                    yield walk
                elif fallen:
                    yield from march(state, [healer], [healer], Errand("patient", (patient.square,)), ALONE, hurry=True)
            if fallen or bedside >> healer.square & 1:
                heroes[:] = [hero for hero in heroes if hero not in (healer, patient)]
                return self._idle_turns < _PATIENCE and (fallen or (self._temper.rests and not state.bearer))
        return False

    def _travel(self, state: State, party: Side, heroes: list[Figure]) -> Iterator[Move]:
        """Those in a vault go their own way."""
        mainland = state.board.mainland
        outside = [hero for hero in party.standing if mainland >> hero.square & 1]
        if inside := [hero for hero in party.standing if hero not in outside]:
            errand = errands.choose_errand(state, party, inside, self._temper, ())
            yield from march(state, inside, heroes, errand, ALONE) if errand else ()
        if heroes and outside and (errand := self._errand_of(state, party, outside)):
            if errand.kind == "exit" and not state.bearer:
                yield from self._leave(state, party, heroes)
                return
            chasing = bool(state.bearer and state.bearer.side is not party)
            spread = ALONE if self._idle_turns else self._temper.spread * (2 if chasing else 1)
            yield from march(state, outside, heroes, errand, spread)

    def _errand_of(self, state: State, party: Side, company: list[Figure]) -> Errand | None:
        if state.bearer and state.bearer.side is party:
            return self._way_out(state, party)
        if self._errand and self._idle_turns == 1 and (door := _door_in_the_way(state, company, self._errand)):
            self._errand = Errand("door", door.squares, chosen_on=state.turn)
        if (errand := self._errand) and (errand.chosen_on == state.turn or self._idle_turns < _PATIENCE):
            fresh = errand.chosen_on == state.turn and errand.kind in ("rival", "exit", "spot", "portal")
            if fresh or errands.still_stands(state, errand):
                return errand
        elif errand:
            self._shunned = [*self._shunned, errand.squares[0]][-_MOST_SHUNNED:]
        self._errand = errands.choose_errand(state, party, company, self._temper, self._shunned)
        if not self._errand:
            self._shunned = []
            return self._way_out(state, party) if isinstance(state.setting.scenario.effect, fx.MostGold) else None
        self._errand.chosen_on = state.turn
        return self._errand

    def _actions(self, state: State, party: Side, foes: list[Figure]) -> Iterator[Choice]:
        for hero in party.standing:
            if hero.profile.forces_by_spell and item_with(hero, fx.SendHome) and self._wants_to_be_home(state, party):
                yield Escape(hero)
                foes = self._foes(state, party)
                break
        if any(hero.hole for hero in party.standing):
            field = field_of(state, self._errand, party.standing) if self._errand else None
            yield from fighting.rescues(state, party.standing, field)
        if not foes or self._idle_turns >= _PATIENCE:
            for chore in chores(state, party, self._errand, self._temper, stuck=self._idle_turns > 0):
                yield chore
                if (foes := self._foes(state, party)) and self._idle_turns < _PATIENCE:
                    break
        if foes:
            yield from fighting.fight_actions(state, party.standing, foes, thief_waits=any(foe.band for foe in foes))

    def _wants_to_be_home(self, state: State, party: Side) -> bool:
        """To go out, or to get clear of a fight that is being lost."""
        homeward = state.bearer in party.standing or errands.should_leave(state, party, self._temper)
        losing = sum(hero.status == "down" for hero in party.heroes) > 1 and self._foes(state, party)
        at_home = party.squares & state.board.stairs
        out_there = state.board.entrances[party.entrance][0] in flag.exits(state, party)
        return not at_home and bool(losing or (homeward and out_there))


def _door_in_the_way(state: State, company: list[Figure], errand: Errand) -> Lock | None:
    """A door at which some of the party wait, while whoever could open it has gone another way."""
    field, opener = field_of(state, errand, company), opener_of(company)
    for door in filter(None, (door_ahead(state, field, hero.square, AT_THE_DOOR) for hero in company)):
        if opener and not reach_of(state, door) >> opener.square & 1:
            return door
    return None


def _rescue_is_on(party: Side) -> bool:
    return any(hero.status == "down" for hero in party.heroes) and any(map(fighting.patient_of, party.standing))


def _snatch(state: State, heroes: list[Figure], square: Square, foes: list[Figure], temper: Temper) -> Iterator[Move]:
    """One hero darts out for the flag if that is safe, or if a rival is about to. The cleric is the last to be sent."""
    inches, near = state.board.inches, state.ground.within(square, 1)
    runners = [hero for hero in heroes if not hero.hole and inches(hero.square, square) <= 2 * hero.profile.move + 1]
    if not runners:
        return
    rivals = (hero for party in state.parties if party is not heroes[0].side for hero in party.standing)
    pressed = temper.picks_fights and any(inches(rival.square, square) <= _CLOSE_RACE for rival in rivals)
    danger = 0 if pressed else watched(state) | fighting.around(state, foes)
    for hero in sorted(runners, key=lambda hero: (hero.profile.heals, -hero.profile.dv - hero.health)):
        move = fighting.approach(state, hero, near, foes, run=True)
        if move and near >> move.path[-1] & 1 and not danger & set_of((hero.square, *move.path)):
            yield move
            return
