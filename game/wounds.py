"""Wounds, falling, death and healing. Blows only mark wounds; `settle` then fells everyone at once."""

from delvekit.game import belongings, flag
from delvekit.game.choices import Playing
from delvekit.game.events import Died, Fell, Healed, WipedOut, Wounded
from delvekit.game.state import Figure, GameOver, Side, State
from delvekit.rules import effects as fx

REVIVAL_DIE = 6


def wound(state: State, figure: Figure, wounds: int, cause: str, by: Side | None = None) -> None:
    if wounds:
        if figure.health > 0:
            figure.hit_by = by
        figure.health -= wounds
        figure.wounded_on = state.turn
        state.hurt.append(figure)
        state.emit(Wounded(figure.number, wounds, max(0, figure.health), cause))


def settle(state: State) -> Playing[None]:
    flag.settle_theft(state)
    hurt, state.hurt = list(dict.fromkeys(state.hurt)), []
    beaten = []
    for figure in hurt:
        if figure.status == "standing" and figure.health <= 0:
            if figure.band:
                die(state, figure)
                beaten.append(figure)
            elif figure.hole and figure.hole.water:
                die(state, figure, lost=True)
            else:
                _fall(state, figure)
    if state.evil and state.evil in beaten:  # only now, as those who fell with it count too
        raise GameOver("evil-killed", _victor(state.evil) or state.active)
    for critter in beaten:
        assert critter.band
        victor = _victor(critter)
        if victor and (critter.taxes or critter.seized):
            belongings.change_gold(state, victor, critter.taxes, "refund")
            yield from belongings.share_out(state, victor, critter.seized)
        if critter.band in state.bands and not critter.band.figures:
            state.bands.remove(critter.band)
            if victor and victor.standing:
                yield from belongings.reward(state, victor, critter.band.tier)


def _victor(critter: Figure) -> Side | None:
    """If a trap or another critter killed it, the party that it was fighting."""
    assert critter.band
    return critter.hit_by if critter.hit_by and critter.hit_by.entrance else critter.band.quarry


def _fall(state: State, hero: Figure) -> None:
    hero.side.deaths += 1
    hero.health, hero.fell_on, hero.quickened, hero.quickened_next = 0, hero.side.turns, None, None
    state.set_status(hero, "down")
    end_shield(state, hero)
    state.emit(Fell(hero.number, state.board.cells[hero.square]))
    flag.let_go(state, hero)


def die(state: State, figure: Figure, *, lost: bool = False) -> None:
    """For good. One who is `lost`, to water, lava or a chasm, takes their goodies along."""
    if figure.band:
        figure.band.figures.remove(figure)
    else:
        figure.side.deaths += 1 if figure.status == "standing" else 0
        belongings.drop(state, figure.square, () if lost else belongings.items_of(figure))
        belongings.set_items(state, figure, ())
    figure.health, figure.hole, figure.shielded_by = 0, None, None
    state.set_status(figure, "dead")
    end_shield(state, figure)
    state.emit(Died(figure.number, state.board.cells[figure.square]))
    flag.let_go(state, figure)


def end_shield(state: State, caster: Figure) -> None:
    if caster.profile.power("shield"):
        for figure in state.figures:
            if figure.shielded_by is caster and figure.status != "outside":
                figure.shielded_by = None


def turns_down(hero: Figure) -> int:
    return hero.side.turns - hero.fell_on


def turns_left(hero: Figure) -> int:
    """How many more of their party's turns, after the latest, one who is mostly dead can last."""
    return REVIVAL_DIE - 1 - turns_down(hero)


def heal(state: State, healer: Figure, patient: Figure) -> None:
    """A wound to either in this turn's blows has already been ruled out."""
    if not healer.profile.heals:
        if not (potion := belongings.item_with(healer, fx.Heals)):
            return  # the Taxman took it
        belongings.spend_charge(state, healer, potion.goodie.name)
    turns = turns_down(patient) if patient.status == "down" else 0
    if turns and state.dice.about("revival", patient).roll(REVIVAL_DIE) <= turns:
        state.emit(Healed(healer.number, patient.number, "too-late", 0))
        die(state, patient)
    else:
        restore(state, patient, healer)


def restore(state: State, figure: Figure, healer: Figure | None = None) -> None:
    figure.health, revived = figure.profile.wounds, figure.status != "standing"
    if revived:
        figure.acted = figure.moved = True
        state.set_status(figure, "standing")
    state.emit(
        Healed(healer.number if healer else None, figure.number, "revived" if revived else "healed", figure.health)
    )


def retire_the_beaten(state: State) -> None:
    """With nobody on their feet inside, the mostly dead have no hope, and the party's game is over."""
    for party in state.parties:
        if not party.standing and not party.finished and party.returns_on is None:
            party.finished = True
            for hero in party.heroes:
                if hero.status == "down":
                    die(state, hero)
            if not party.alive:
                state.emit(WipedOut(party.entrance))
