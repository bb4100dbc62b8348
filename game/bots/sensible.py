"""The sensible bot: runs one party, and the critters of the next."""

from collections.abc import Iterator
from random import Random

from delvekit.game import flag
from delvekit.game.belongings import item_with, items_of
from delvekit.game.bots import errands, fighting
from delvekit.game.bots.chores import chores
from delvekit.game.bots.marching import Errand, field_of, march
from delvekit.game.bots.targets import can_harm
from delvekit.game.bots.tempers import Temper
from delvekit.game.choices import DONE, Choice, Decision, Escape, Give, Move, PlaceToken, Strike
from delvekit.game.moving import move_fault
from delvekit.game.outcomes import clear_of, inside
from delvekit.game.squares import Square, each
from delvekit.game.state import Figure, Side, State
from delvekit.rules import effects as fx

_GRUDGE = 1  # rounds after a rival's attack in which it is a foe
_PATIENCE = 2  # turns without a blow or a step, after which a party tries something else
_HINDER_WITHIN = 9  # inches
_FAR_AHEAD = 1000  # inches: one who has the flag, or is leaving, waits for nobody


class SensibleBot:
    def __init__(self, temper: Temper, seed: int | str) -> None:
        self.temper, self._random = temper, Random(f"bot/{seed}")
        self._plans: dict[Decision, Iterator[Choice]] = {}
        self._errand: Errand | None = None
        self._shunned: list[Square] = []
        self._idle, self._last_seen = 0, (0, 0, 0)

    def choose(self, state: State, decision: Decision) -> Choice:
        """A step of many choices is planned lazily, so that each choice sees what the last one did."""
        if plan := self._plans.get(decision):
            return next(plan, DONE)
        if decision.question not in ("move", "late-move", "act", "sneak", "backstab"):
            return self._answer(state, decision)
        critters = decision.figures[0].band
        plan = _run_critters(state, decision) if critters else self._run_party(state, decision)
        if len(self._plans) > 8:
            self._plans = dict(list(self._plans.items())[-4:])
        self._plans[decision] = plan
        return next(plan, DONE)

    def _foes(self, state: State, party: Side) -> list[Figure]:
        """Those in sight whom the party means to fight."""
        if not (others := state.standing ^ party.squares) or not (seen := others & state.sight_of(party)):
            return []
        foes = [other for other in state.figures_on(seen) if other.band or self._hates(state, party, other.side)]
        return foes if any(can_harm(hero, foe) for hero in party.standing for foe in foes) else []

    def _hates(self, state: State, party: Side, rival: Side) -> bool:
        goal = state.setting.scenario.effect
        if isinstance(goal, fx.LastStanding) or state.round - party.attacked_in.get(rival.entrance, -9) <= _GRUDGE:
            return True
        if self._idle > 2 * _PATIENCE:  # they are in the way
            return True
        if isinstance(goal, fx.CarryOut):
            return state.bearer.side in (rival, party) if state.bearer else self.temper.picks_fights
        whole = all(hero.health == hero.profile.wounds for hero in party.heroes)
        return (
            self.temper.picks_fights
            and whole
            and isinstance(goal, fx.MostGold)
            and state.score(rival) > state.score(party)
        )

    def _run_party(self, state: State, decision: Decision) -> Iterator[Choice]:
        party = decision.player
        if decision.question == "move":
            progress = (state.blows if self._foes(state, party) else 0, party.squares, party.gold)
            self._idle = self._idle + 1 if progress == self._last_seen else 0
            self._last_seen = progress
            yield from self._moves(state, party, list(decision.figures))
        elif decision.question == "late-move":
            yield from self._moves(state, party, list(decision.figures), late=True)
        elif decision.question == "sneak":
            foes = self._foes(state, party)
            yield from filter(None, (fighting.sneak(state, thief, foes) for thief in list(decision.figures)))
        elif decision.question == "backstab":
            yield from fighting.fight_actions(state, decision.figures, self._foes(state, party))
        else:
            yield from self._actions(state, party)

    def _moves(self, state: State, party: Side, heroes: list[Figure], *, late: bool = False) -> Iterator[Choice]:
        foes = self._foes(state, party)
        fallen = any(hero.status == "down" for hero in party.heroes)
        if (bearer := state.bearer) and bearer in heroes and state.board.mainland >> bearer.square & 1:
            yield from self._leave(state, party, [bearer])
        elif state.flag is not None:
            yield from self._snatch(state, heroes)
        elif not foes and not (fallen and self._can_revive(party)) and errands.should_leave(state, party, self.temper):
            if all(state.board.mainland >> hero.square & 1 for hero in party.standing):
                yield from self._leave(state, party, heroes)
                return
        heroes = [
            hero
            for hero in heroes
            if not hero.moved
            and hero.status == "standing"
            and hero is not state.bearer
            or not state.board.mainland >> hero.square & 1
            and not hero.moved
            and hero.status == "standing"
        ]
        if foes and not late and self._idle < _PATIENCE:
            yield from fighting.fight_moves(state, heroes, foes, cleric_fights=self.temper.cleric_fights)
        elif heroes:
            yield from self._travel(state, party, heroes, late)

    def _can_revive(self, party: Side) -> bool:
        return any(fighting.patient_of(hero) for hero in party.standing)

    def _snatch(self, state: State, heroes: list[Figure]) -> Iterator[Move]:
        """Whoever can pass the flag this turn does, fight or no fight."""
        assert state.flag is not None
        near = state.ground.within(state.flag, 1)
        for hero in sorted(heroes, key=lambda hero: -hero.profile.move - hero.profile.dv):
            if (
                state.flag is None
                or hero.hole
                or state.board.inches(hero.square, state.flag) > 2 * hero.profile.move + 1
            ):
                continue
            move = fighting.approach(state, hero, near, [], run=not hero.acted)
            if move and near >> move.path[-1] & 1:
                yield move
                return

    def _leave(self, state: State, party: Side, heroes: list[Figure]) -> Iterator[Move]:
        if not self._errand or self._errand.kind != "exit":
            self._errand = errands.way_out(state, party)
        if not (errand := self._errand):
            return
        field = field_of(state, errand, party.standing)
        for hero in sorted(heroes, key=lambda hero: field.cost_to(hero.square)):
            if hero.hole or hero.status != "standing":
                continue
            if hero.square in errand.squares:
                yield Move(hero, (), hero.facing, leave=True)
                continue
            for move in march(state, party.standing, [hero], errand, _FAR_AHEAD, hurry=True):
                out = Move(hero, move.path, move.facing, move.pace, leave=True)
                yield out if move.path and move.path[-1] in errand.squares and not move_fault(state, out) else move

    def _travel(self, state: State, party: Side, heroes: list[Figure], late: bool) -> Iterator[Move]:
        for healer in () if late else heroes:
            if (patient := fighting.patient_of(healer)) and not healer.hole:
                bedside = state.ground.within(patient.square, 1)
                if not bedside >> healer.square & 1:
                    walk = fighting.approach(state, healer, bedside, [], near_only=True)
                    far = march(state, [healer], [healer], Errand("patient", (patient.square,)), _FAR_AHEAD, hurry=True)
                    yield from [walk] if walk else far if patient.status == "down" else []
                if healer.status == "standing" and (bedside >> healer.square & 1 or patient.status == "down"):
                    if patient.status == "down" or self.temper.rests or not state.setting.scenario.candidates == "flag":
                        heroes = (
                            []
                            if patient.status == "down" or self.temper.rests
                            else [h for h in heroes if h not in (healer, patient)]
                        )
                        break
        mainland = state.board.mainland
        for on_mainland in (1, 0):
            company = [hero for hero in party.standing if mainland >> hero.square & 1 == on_mainland]
            movers = [hero for hero in heroes if hero in company]
            if movers and (errand := self._errand_of(state, party, company)):
                racing = errand.kind in ("flag", "exit") or bool(state.bearer)
                spread = _FAR_AHEAD if state.bearer else self.temper.spread
                yield from march(
                    state, company, movers, errand, spread, hurry=racing and not self.temper.rests or bool(state.bearer)
                )

    def _errand_of(self, state: State, party: Side, company: list[Figure]) -> Errand | None:
        if not state.board.mainland >> company[0].square & 1:
            return errands.choose_errand(state, party, company, self.temper, ())
        if state.bearer and state.bearer.side is party:
            self._errand = (
                self._errand if self._errand and self._errand.kind == "exit" else errands.way_out(state, party)
            )
            return self._errand
        if self._errand and self._idle >= _PATIENCE and state.turn != self._errand.chosen_on:
            self._shunned = [*self._shunned[-3:], self._errand.squares[0]]
            self._errand = None
        if not self._errand or not (
            self._errand.chosen_on == state.turn
            and self._errand.kind in ("rival", "exit")
            or errands.still_stands(state, party, self._errand)
        ):
            self._errand = errands.choose_errand(state, party, company, self.temper, self._shunned)
            if not self._errand:
                self._shunned = []
                done = isinstance(state.setting.scenario.effect, fx.MostGold)
                self._errand = errands.way_out(state, party) if done else None
            if self._errand:
                self._errand.chosen_on = state.turn
        return self._errand

    def _actions(self, state: State, party: Side) -> Iterator[Choice]:
        for hero in party.standing:
            homeward = state.bearer in party.standing or errands.should_leave(state, party, self.temper)
            if (
                item_with(hero, fx.SendHome)
                and homeward
                and state.board.entrances[party.entrance][0] in flag.exits(state, party)
            ):
                yield Escape(hero)
                break
        if any(hero.hole for hero in party.standing):
            yield from fighting.rescues(
                state, party.standing, self._errand and field_of(state, self._errand, party.standing)
            )
        if not self._foes(state, party) or self._idle >= _PATIENCE or state.bearer in party.standing:
            for chore in chores(state, party, self._errand, self.temper, stuck=self._idle > 0):
                yield chore
                if any(band.quarry is party for band in state.bands) and self._foes(state, party):
                    break
        if foes := self._foes(state, party):
            yield from fighting.fight_actions(state, party.standing, foes, thief_waits=any(foe.band for foe in foes))

    def _answer(self, state: State, decision: Decision) -> Choice:
        if decision.question == "hinder":
            return self._hindrance(state, decision)
        choices = [choice for choice in decision.choices() if choice != DONE]
        if decision.question == "give":
            return max((choice for choice in choices if isinstance(choice, Give)), key=_use_of)
        if decision.question == "strike-back":
            return fighting.strike_back([choice for choice in choices if isinstance(choice, Strike)])
        if decision.question == "free-attack":
            return choices[0] if self._hates(state, decision.player, state.active) else DONE
        return self._random.choice(choices)

    def _hindrance(self, state: State, decision: Decision) -> Choice:
        """On a rival who is winning or weak. Where gold wins, critters are also a gift, which the greedy take."""
        party, goal = decision.player, state.setting.scenario.effect
        rivals = [rival for rival in state.parties if rival is not party and rival.standing]
        if isinstance(goal, fx.MostGold) and self.temper.hinders_itself:
            fit = all(hero.health == hero.profile.wounds for hero in party.heroes) and state.round > 2
            victims = [party] if fit and not any(band.quarry is party for band in state.bands) else []
        elif isinstance(goal, fx.CarryOut):
            victims = [state.bearer.side] if state.bearer and state.bearer.side is not party else []
        else:
            victims = [rival for rival in rivals if any(hero.status == "down" for hero in rival.heroes)]
        if not victims:
            return DONE
        victim = max(victims, key=state.score)
        mark = state.bearer if state.bearer in victim.standing else victim.standing[0]
        assert mark
        heroes = [hero for side in state.parties for hero in inside(side)]
        where = (
            state.sight_of(victim)
            & state.board.discs[mark.square, _HINDER_WITHIN + 6]
            & clear_of(state, heroes, state.play.hindrance_distance)
        )
        places = [place for square in each(where) if not decision.fault(place := PlaceToken(square))]
        return min(places, key=lambda place: state.board.inches(place.square, mark.square), default=DONE)


def _use_of(gift: Give) -> tuple[bool, bool, int, int]:
    """To one who can use it and lacks its like. Armour goes to the cleric, weapons to the strong, potions to others."""
    hero, goodie = gift.hero, gift.item.goodie
    assert hero.member
    held = [item.goodie for item in items_of(hero) if item.suits(hero.member.hero_class)]
    spare = any(other.name == goodie.name or other.slot == goodie.slot not in ("carried", "ring") for other in held)
    if isinstance(goodie.power, fx.Heals):
        need = 0 if hero.profile.heals else hero.profile.dv
    elif isinstance(goodie.power, fx.Bolt | fx.Grenade):
        need = -hero.profile.melee.av - (9 if hero.profile.forces_by_spell or hero.profile.twice else 0)
    elif any(effect.stat in ("dv", "wounds", "mr") and effect.add > 0 for effect in goodie.effects):
        need = 9 if hero.profile.heals else -hero.profile.dv
    elif any(effect.stat == "move" for effect in goodie.effects):
        need = -hero.profile.move
    else:
        need = hero.profile.melee.av
    return gift.item.suits(hero.member.hero_class), not spare, need, -len(held)


def _run_critters(state: State, decision: Decision) -> Iterator[Choice]:
    """They go for the party whose turn it is, and for any other hero who is at their throats."""
    critters = list(decision.figures)
    close = state.figures_on(fighting.around(state, critters) & ~state.critters.squares & ~state.active.squares)
    if not (foes := [*state.active.standing, *close]):
        return
    if decision.question == "move":
        yield from fighting.fight_moves(state, critters, foes)
    else:
        yield from fighting.rescues(state, critters)
        yield from fighting.fight_actions(state, critters, foes)
