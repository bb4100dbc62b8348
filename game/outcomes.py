"""Plays the typed result of a trap, a container or a special spot."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from delvekit.game import belongings, combat, flag, hazards, wounds
from delvekit.game.choices import DONE, Choice, ComeBack, Decision, Done, PlaceToken, Playing, Question, among
from delvekit.game.encounters import summon
from delvekit.game.events import Changed, Left, Placed, TokenPlaced
from delvekit.game.profiles import Power
from delvekit.game.squares import Square, Squares, each
from delvekit.game.state import Figure, Side, State
from delvekit.rules import effects as fx

_TURNS_OUTSIDE = 2  # one is missed


def befall(state: State, effects: Iterable[fx.Outcome], hero: Figure, square: Square, rank: int = 0) -> Playing[None]:
    """`hero` has set these off at `square`, perhaps by drawing a card of this `rank`."""
    for effect in effects:
        yield from _befall(state, effect, hero, square, rank)
        yield from wounds.settle(state)


def _befall(state: State, effect: fx.Outcome, hero: Figure, square: Square, rank: int) -> Playing[None]:
    party, dice = hero.side, state.dice
    chosen = [other for other in party.standing if not other.passed_over >> square & 1]
    match effect:
        case fx.Nothing() | fx.Wander() | fx.ToPortal() | fx.ToEntrance():
            pass  # only a token wanders, and only a portal leads anywhere
        case fx.Critters(tier):
            yield from summon(state, square, tier)
        case fx.Pit():
            hazards.open_pit(state, square, effect)
        case fx.Explosion(radius, av, die, harm):
            centre = combat.stray_within_sight(state, square, state.play.trap_offset)
            fire = Power("blast", "fireball", av, die, harm, harm="fireball", magic=True)
            combat.burn(state, None, fire, state.near(centre, radius))
        case fx.Gold(amount, per_pip):
            belongings.change_gold(state, party, dice.about("gold").total(amount) + per_pip * rank, "found")
        case fx.Goodies(count, table, name):
            found = dice.about("how many goodies").total(count)
            items = [belongings.roll_item(state, table, name) for _ in range(found)]
            yield from belongings.share_out(state, party, items)
        case fx.NewToken(nearest, farthest):
            band = state.board.discs[hero.square, farthest] & clear_of(state, party.standing, nearest)
            yield from place_token(state, "new-token", state.previous(party), state.hidden_from(party, band))
        case fx.Fee(per_hero):
            heads = sum(not other.passed_over >> square & 1 for other in inside(party))
            belongings.change_gold(state, party, -per_hero * heads, "fee")
        case fx.HealAll(radius):
            _heal_all(state, square, radius)
        case fx.Teleport(distance):
            send(state, inside(party), state.nearest_floor(*state.strayed(square, distance)))
        case fx.SendHome():
            send_home(state, party)
        case fx.Eject():
            yield from _eject(state, party)
        case fx.Improve(stat, steps, heroes):
            able = [other for other in chosen if stat != "specialist av" or _is_specialist(state, other)]
            for other in _some(state, able, heroes) if heroes else [hero]:
                _improve(state, other, stat, steps)
        case fx.Pace(inches, heroes, slower):
            for other in _some(state, chosen, heroes):
                assert other.member
                other.pace += -inches if slower else inches
                belongings.remake(state, other, other.member)
                state.emit(Changed(other.number, "slowed" if slower else "improved", "mv", other.health))
        case fx.LoseGoodie(thrown):
            if (item := belongings.lose_random_item(state, chosen)) and thrown:
                belongings.drop(state, state.nearest_floor(*state.strayed(square, thrown)), [item])
        case fx.Slay():
            wounds.wound(state, hero, 0 if combat.resists(state, hero) else hero.health, "curse")
        case fx.Ordeal(harm_dice, mr):
            for other in _some(state, chosen, 1):
                wounds.wound(state, other, dice.about("wounds").total(harm_dice), "curse")
                if other.health > 0:
                    _improve(state, other, "mr", mr)
        case fx.Shock(radius, harm):
            for other in state.near(square, radius):
                if not other.passed_over >> square & 1 and not combat.resists(state, other):
                    wounds.wound(state, other, harm, "curse")
        case fx.Gamble(die, branches):
            roll = dice.about("which result").roll(die)
            result = next(branch.effect for branch in branches if branch.first <= roll <= branch.last)
            yield from _befall(state, result, hero, square, rank)
        case _:
            assert_never(effect)


def _is_specialist(state: State, hero: Figure) -> bool:
    return bool(hero.member and state.rulebook.classes[hero.member.hero_class].skills)


def _some(state: State, heroes: Sequence[Figure], count: int) -> list[Figure]:
    left = list(heroes)
    return [left.pop(left.index(state.dice.about("which hero").pick(left))) for _ in range(min(count, len(left)))]


def _improve(state: State, hero: Figure, stat: str, steps: int) -> None:
    assert hero.member
    belongings.remake(state, hero, replace(hero.member, improvements=hero.member.improvements + (stat,) * steps))
    state.emit(Changed(hero.number, "improved", stat, hero.health))


def _heal_all(state: State, spot: Square, radius: int) -> None:
    """Dead heroes rise where they lay, if their party is still in the game. Dead critters have left the table."""
    for figure in sorted(state.near(spot, radius, ("standing", "down", "dead")), key=lambda figure: figure.number):
        if figure.passed_over >> spot & 1:
            continue
        if figure.status == "dead":
            lost = figure.square in state.ground.holes or not state.board.walkable >> figure.square & 1
            if figure.band or figure.side.finished or lost or not (room := state.room_near(figure.square)):
                continue
            figure.square = room[0]
            state.emit(Placed(figure.number, state.board.cells[figure.square], "returned"))
        if figure.health < figure.profile.wounds:
            wounds.restore(state, figure)


def inside(party: Side) -> list[Figure]:
    return [hero for hero in party.heroes if hero.status in ("standing", "down")]


def send(state: State, figures: Sequence[Figure], square: Square) -> None:
    """Set figures down on the free squares nearest to this one."""
    for figure in figures:
        state.lift(figure)
    room = state.room_near(square, len(figures), through_doors=True)
    if len(room) < len(figures):  # a crowded vault turns them back
        room = [figure.square for figure in figures]
    for figure, place in zip(figures, room, strict=True):
        figure.hole = figure.hole if place == figure.square else None
        figure.square = place
        state.put(figure, place)
        state.emit(Placed(figure.number, state.board.cells[place], "teleport"))


def send_home(state: State, party: Side) -> None:
    send(state, inside(party), state.board.entrances[party.entrance][0])


def _eject(state: State, party: Side) -> Playing[None]:
    """The flag stays behind, and so do the mostly dead."""
    party.ejected = list(party.standing)
    for hero in party.ejected:
        flag.let_go(state, hero)
        state.set_status(hero, "outside")
        hero.hole = None
        state.emit(Left(hero.number, "ejected"))
    if (yield among("come-back", party, [], [DONE, *_other_entrances(state, party)])) != DONE:
        party.returns_on = party.turns + _TURNS_OUTSIDE


def _other_entrances(state: State, party: Side) -> list[ComeBack]:
    return [ComeBack(number) for number in state.board.entrances if number != party.entrance] or [
        ComeBack(party.entrance)
    ]


def come_back(state: State, party: Side) -> Playing[None]:
    choice = yield among("come-back", party, [], _other_entrances(state, party))
    assert isinstance(choice, ComeBack)
    party.returns_on = None
    heroes, party.ejected = party.ejected, []
    room = state.room_near(state.board.entrances[choice.entrance][0], len(heroes), through_doors=True)
    for hero, square in zip(heroes, room, strict=False):
        hero.square = square
        state.set_status(hero, "standing")
        state.emit(Placed(hero.number, state.board.cells[square], "returned"))


def clear_of(state: State, heroes: Iterable[Figure], inches: int) -> Squares:
    """The squares that are at least so far from all these heroes."""
    near = 0
    for hero in heroes:
        near |= state.board.discs[hero.square, inches - 0.01]
    return ~near


def place_token(state: State, question: Question, player: Side, where: Squares) -> Playing[None]:
    """A hindrance token may be kept for later."""
    where &= state.board.mainland & ~state.taken & ~state.ground.pits
    optional = question == "hinder"

    def fault(choice: Choice) -> str:
        if isinstance(choice, PlaceToken) and choice.square >= 0 and where >> choice.square & 1:
            return ""
        return "" if optional and isinstance(choice, Done) else "The token cannot go there."

    def choices() -> list[Choice]:
        return [*([DONE] if optional else []), *map(PlaceToken, each(where))]

    if where and isinstance(choice := (yield Decision(question, player, [], choices, fault)), PlaceToken):
        state.tokens.append(choice.square)
        player.hindrances -= 1 if optional else 0
        state.emit(TokenPlaced(state.board.cells[choice.square], player.entrance if optional else None))
