"""Testing tokens and lairs, and bringing critters onto the table."""

from dataclasses import replace
from functools import cache

from delvekit.game.belongings import roll_item, rolled_effects
from delvekit.game.choices import Playing
from delvekit.game.events import Changed, CrittersCame, Entered, Placed, RivalsMet, SiteReached, TokenTested
from delvekit.game.moving import move_figures
from delvekit.game.profiles import Profile, effects_of
from delvekit.game.squares import Square
from delvekit.game.state import Band, Figure, State
from delvekit.game.wounds import end_shield
from delvekit.rules import effects as fx
from delvekit.rules.critters import Critter, Jump
from delvekit.rules.parties.model import Member
from delvekit.rules.rulebook import load_rulebook

Recruit = tuple[str, Profile, Member | None]


def look_around(state: State) -> Playing[None]:
    """Test whatever the active party sees, or saw on its way. Each token is tested once in a turn."""
    party, view = state.active, state.ground.view
    # The trail is used up, or it would see through a door that opens later, and find a token that is put down later.
    seen_from, state.trail = state.trail | party.squares, 0
    if not party.standing:
        return
    for rival in state.parties:
        if rival is not party and rival.entrance not in party.met and state.sight_of(party) & rival.squares:
            party.met.add(rival.entrance)
            rival.met.add(party.entrance)
            state.emit(RivalsMet(party.entrance, rival.entrance))
    for band in list(state.bands):
        if not band.quarry and any(view(critter.square) & seen_from for critter in band.figures):
            yield from rouse(state, band)
    for token in [token for token in state.tokens if view(token) & seen_from]:
        if state.tested.count(token) < state.tokens.count(token):
            yield from try_token(state, token)
    if isinstance(quest := state.setting.scenario.effect, fx.KillEvil):
        for lair in list(state.sites):
            if view(lair) & seen_from:
                yield from open_lair(state, lair, quest)


def try_token(state: State, token: Square) -> Playing[None]:
    cell = state.board.cells[token]
    match rolled_effects(state, "encounter")[0]:
        case fx.Critters(tier):
            state.tokens.remove(token)
            state.emit(TokenTested(cell, "critters"))
            yield from summon(state, token, tier)
        case fx.Wander(distance):
            state.tokens.remove(token)
            state.tokens.append(to := state.nearest_floor(*state.strayed(token, distance)))
            state.tested.append(to)
            state.emit(TokenTested(cell, "wanders", state.board.cells[to]))
        case _:
            state.tested.append(token)
            state.emit(TokenTested(cell, "nothing"))


def open_lair(state: State, lair: Square, quest: fx.KillEvil) -> Playing[None]:
    here = not state.evil and (len(state.sites) == 1 or state.dice.about("is the great evil here?").heads())
    state.emit(SiteReached(state.active.entrance, state.sites.pop(lair), state.board.cells[lair], here))
    if not here:
        yield from summon(state, lair, quest.guards)
        return
    name, profile, member = _recruits(state, _critter_of(state, quest.tier), 1)[0]
    name = singular(name)
    melee = replace(profile.melee, av=profile.melee.av + quest.bonus)
    profile = replace(profile, melee=melee, dv=profile.dv + quest.bonus, move=profile.move + quest.move)
    band = _muster(state, lair, quest.tier, f"Great evil ({name})", [(f"The great evil ({name})", profile, member)])
    state.evil = band.figures[0]
    yield from rouse(state, band)


def summon(state: State, square: Square, tier: fx.Tier | None) -> Playing[None]:
    if not tier:
        rolled = rolled_effects(state, "tier")[0]
        tier = rolled.tier if isinstance(rolled, fx.Critters) and rolled.tier else "low"
    while isinstance(critter := state.dice.row(state.rulebook.critters[tier], state.active.modifier), Jump):
        tier = critter.to
    recruits = _recruits(state, critter, state.dice.about("how many").total(critter.group))
    if critter.escort:
        _, escort = state.rulebook.home_of(critter.escort.name)
        recruits += _recruits(state, escort, state.dice.about("how many followers").total(critter.escort.group))
    yield from rouse(state, _muster(state, square, tier, critter.name, recruits))


def _critter_of(state: State, tier: fx.Tier) -> Critter:
    """From this chart and no other, unless house rules have left it none."""
    chart = state.rulebook.critters[tier]
    if not any(isinstance(chart.row_for(total), Critter) for total in chart.totals(0)):
        rows = [row for other in state.rulebook.critters for row in state.rulebook.critters_of(other)]
        return state.dice.about("which critter").pick(rows, lambda row: row.name)
    while isinstance(row := state.dice.row(chart), Jump):
        pass
    return row


@cache
def _singulars() -> dict[str, str]:
    rulebook = load_rulebook()
    return {row.name: row.singular for tier in rulebook.critters for row in rulebook.critters_of(tier) if row.singular}


def singular(kind: str) -> str:
    """It goes by the name and not the row, since a host may copy the Orcs and call them something else."""
    return _singulars().get(kind, kind)


def _recruits(state: State, critter: Critter, count: int) -> list[Recruit]:
    effects, setting = effects_of(critter, state.rulebook), state.setting
    like_heroes = next((effect for effect in effects if isinstance(effect, fx.AsHeroes)), None)
    if critter.stats and not like_heroes:
        bows = sum(count // effect.one_in for effect in effects if isinstance(effect, fx.Bows))
        return [(critter.name, setting.critter_profiles[critter, n >= count - bows], None) for n in range(count)]
    recruits: list[Recruit] = []
    classes: list[str] = []
    like_heroes = like_heroes or fx.AsHeroes("human", 0)
    for _ in range(count):
        classes = classes or list(state.rulebook.classes)
        classes.remove(calling := state.dice.about("which class").pick(classes))
        member = Member("", calling, like_heroes.race, tuple(roll_item(state) for _ in range(like_heroes.goodies)))
        recruits.append((f"Lost {calling}", setting.hero_profile(member), member))
    return recruits


def _muster(state: State, square: Square, tier: fx.Tier, name: str, recruits: list[Recruit]) -> Band:
    """They start on the token and the squares nearest to it. Any that find no room stay away."""
    band, party = Band(tier, None), state.active
    room = state.room_near(square, len(recruits)) or state.room_near(square, len(recruits), through_doors=True)
    state.emit(CrittersCame(party.entrance, name, len(room), tier, state.board.cells[square]))
    for number, (place, (kind, profile, member)) in enumerate(zip(room, recruits, strict=False), 1):
        title = f"{singular(kind)} {number}" if len(recruits) > 1 else singular(kind)
        figure = Figure(len(state.figures), title, state.critters, profile, profile.wounds, member, band)
        figure.facing = state.board.facing(place, party.heroes[0].square)
        state.figures.append(figure)
        state.critters.standing.append(figure)
        band.figures.append(figure)
        state.put(figure, place)
        cell = state.board.cells[place]
        state.emit(Entered(figure.number, title, kind, None, cell, figure.facing, figure.health, profile.move))
    state.bands += [band] if band.figures else []
    return band


def rouse(state: State, band: Band) -> Playing[None]:
    """New critters move at once."""
    band.quarry, band.unseen_turns = state.active, 0
    for critter in band.figures:
        critter.begin_turn()
    yield from move_figures(state, "move", state.previous(state.active), band.figures)


def transform(state: State, critter: Figure, spell: fx.Transform) -> None:
    roll = state.dice.about("tier of the new form").roll(spell.tier_die)
    result = next(branch.effect for branch in spell.branches if branch.first <= roll <= branch.last)
    assert isinstance(result, fx.Critters) and result.tier
    end_shield(state, critter)
    name, critter.profile, critter.member = _recruits(state, _critter_of(state, result.tier), 1)[0]
    name, critter.health = singular(name), critter.profile.wounds
    state.emit(Changed(critter.number, "transformed", name, critter.health, critter.profile.move))
    critter.name = name
    aloft = not state.board.walkable >> critter.square & 1 or critter.square in state.ground.holes
    if aloft and not critter.hole:  # it may no longer fly
        free = state.board.walkable & ~state.taken & ~state.ground.pits
        in_sight = free & state.ground.view(critter.square)
        state.put(critter, state.nearest_floor(*state.board.cells[critter.square], in_sight or free))
        state.emit(Placed(critter.number, state.board.cells[critter.square], "dodged"))
