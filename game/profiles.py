"""What a figure can do. Heroes and critters are brought to one form, so that one set of combat rules serves both."""

from dataclasses import dataclass, field, replace
from typing import Literal

from msgspec import structs

from delvekit.game.board import FLYING, ON_FOOT, Footing, Gait
from delvekit.game.ground import Way
from delvekit.rules import effects as fx
from delvekit.rules.critters import Critter
from delvekit.rules.dice import Dice
from delvekit.rules.parties.figures import CombatRoll, figures
from delvekit.rules.parties.goodies import in_use
from delvekit.rules.parties.model import Item, Member
from delvekit.rules.rulebook import Rulebook

PowerKind = Literal[
    "melee",
    "shot",
    "backstab",
    "bolt",
    "blast",
    "grenade",
    "banish",
    "gaze",
    "tongue",
    "transform",
    "quicken",
    "shield",
]
_WALKS: dict[fx.Liquid, set[Footing]] = {"water": {"shallow-water", "deep-water"}, "lava": {"lava"}}


@dataclass(frozen=True, slots=True)
class Power:
    """One way to attack, or one spell."""

    kind: PowerKind
    name: str
    av: int = 0
    die: int = 0
    wounds: int = 1
    reach: int | None = 1  # with none, anything in sight
    nearest: int = 0
    side: int = 0  # of the square that it covers
    harm: str = ""  # what a critter may be immune to
    magic: bool = False  # so mr applies
    spell: bool = False
    poison: fx.Poison | None = None
    goodie: str = ""  # whose charge it spends
    rule: fx.Typed | None = None  # the rest of its figures


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    move: int
    dv: int
    defence_die: int
    wounds: int
    mr: int
    melee: Power
    powers: tuple[Power, ...] = ()  # all but `melee`
    attacks: int = 1
    twice: str = ""  # the kind of attack that is made twice if the figure has not moved
    way: Way = field(default=Way(ON_FOOT))
    winged: bool = False  # may fly, but not fight as it does
    through_walls: bool = False
    immune: frozenset[str] = frozenset()
    undead: bool = False
    regenerates: fx.Regenerates | None = None
    tax: fx.Tax | None = None
    heals: bool = False
    armoured: bool = False
    picks: CombatRoll | None = None  # locks, and disarms traps
    forces: CombatRoll | None = None  # locks, and springs traps
    forces_by_spell: bool = False
    lock_reach: int = 1
    critter: Critter | None = None  # its row of the charts

    def power(self, kind: PowerKind) -> Power | None:
        for power in self.powers:
            if power.kind == kind:
                return power
        return None


def hero_profile(member: Member, rulebook: Rulebook) -> Profile:
    own, calling, items = figures(member, rulebook), rulebook.classes[member.hero_class], in_use(member)
    play, powers = rulebook.play, list[Power]()
    if roll := own.skills.get("shoot"):
        powers.append(_armed(_bow(rulebook, *roll), items, "shoot"))
    if roll := own.skills.get("backstab"):
        powers.append(_armed(Power("backstab", "backstab", *roll, harm="weapon"), items, "melee"))
    if roll := own.skills.get("banish"):
        powers.append(Power("banish", "banishment", *roll, play.banish_wounds, None, magic=True))
    forces, lock_reach = own.melee if calling.bashes else None, 1
    if roll := own.skills.get("cast"):
        powers += _spells(rulebook, *roll)
        unlock = next(spell.effect for spell in rulebook.spells.values() if isinstance(spell.effect, fx.Unlock))
        forces, lock_reach = CombatRoll(unlock.av, unlock.die), 1 if "thieve" in own.skills else unlock.reach
    gait = ON_FOOT
    for item in items:
        name = item.goodie.name
        match item.goodie.power:
            case fx.Bolt() as bolt:
                powers.append(replace(_bolt(name, bolt), goodie=name))
            case fx.Grenade(reach, _, side, av, die, wounds) as rule:
                grenade = Power("grenade", name, av, die, wounds, reach, 0, side, "fireball", True, rule=rule)
                powers.append(replace(grenade, goodie=name))
            case fx.Walks() as walks:
                gait = _walking(gait, walks)
    return Profile(
        own.move,
        own.dv,
        own.defence_die,
        own.wounds,
        own.mr,
        _armed(Power("melee", "blow", *own.melee, own.damage, harm="weapon"), items, "melee"),
        tuple(dict.fromkeys(powers)),
        twice={"melee": "melee", "shoot": "shot", None: ""}[calling.twice],
        way=Way(gait),
        winged=any(isinstance(item.goodie.power, fx.Flies) for item in items),
        heals=calling.heals,
        armoured=calling.armoured,
        picks=own.skills.get("thieve"),
        forces=forces,
        forces_by_spell="cast" in own.skills,
        lock_reach=lock_reach,
    )


def _armed(power: Power, items: list[Item], roll: str) -> Power:
    """A silver or magic weapon hurts what a plain one cannot. A poisoned one does not."""
    for item in items:
        bonuses = (item.kind or item.goodie).effects
        rolls = {used for bonus in bonuses if bonus.stat == "av" for used in bonus.rolls} or {"melee"}
        if item.goodie.slot in ("weapon", "quiver") and roll in rolls:
            poison = item.goodie.power
            power = replace(power, poison=poison) if isinstance(poison, fx.Poison) else replace(power, harm="")
    return power


def _bow(rulebook: Rulebook, av: int, die: int) -> Power:
    archery = rulebook.play.archery
    return Power("shot", "arrow", av, die, 1, archery.reach, archery.beyond, harm="weapon")


def _bolt(name: str, bolt: fx.Bolt) -> Power:
    kind: PowerKind = "blast" if bolt.side else "bolt"
    return Power(kind, name, bolt.av, bolt.die, bolt.wounds, bolt.reach, bolt.nearest, bolt.side, bolt.element, True)


def _spells(rulebook: Rulebook, av: int, die: int, known: tuple[str, ...] = ()) -> list[Power]:
    """A caster's own av and die stand in for the spell's. Open Lock is among the ways to try a lock."""
    powers = []
    for key, spell in rulebook.spells.items():
        match spell.effect if not known or key in known else None:
            case fx.Bolt() as bolt:
                powers.append(replace(_bolt(spell.name, bolt), av=av, die=die, spell=True))
            case fx.Transform(reach=reach) as rule:
                powers.append(Power("transform", spell.name, av, die, 0, reach, magic=True, spell=True, rule=rule))
            case fx.Quicken(reach=reach) as rule:
                powers.append(Power("quicken", spell.name, reach=reach, spell=True, rule=rule))
            case fx.Shield(reach=reach) as rule:
                powers.append(Power("shield", spell.name, reach=reach, spell=True, rule=rule))
    return powers


def _walking(gait: Gait, walks: fx.Walks) -> Gait:
    return gait.union(*(_WALKS[liquid] for liquid in walks.on))


def effects_of(critter: Critter, rulebook: Rulebook) -> list[fx.TraitEffect]:
    """Its traits, with its own figures for them, and whatever else it alone does."""
    found = [effect for key in critter.traits if (effect := rulebook.traits[key].effect)]
    for own in critter.effects:
        given = {name: figure for name, figure in structs.asdict(own).items() if figure}
        found = [structs.replace(effect, **given) if type(effect) is type(own) else effect for effect in found]
        found += [own] if isinstance(own, fx.Blow | fx.Walks) else []
    return found


def critter_profile(critter: Critter, rulebook: Rulebook, *, bow: bool = False) -> Profile:
    stats = critter.stats
    assert stats, "those who are made like heroes have a hero's profile"
    dice = Dice.parse(stats.die)
    die = dice.highest  # several dice count as one with the same highest number
    melee = Power("melee", "blow", stats.av, die, harm="weapon")
    profile = Profile(stats.move, stats.dv, die, stats.wounds, stats.mr, melee, attacks=stats.attacks, critter=critter)
    for effect in effects_of(critter, rulebook):
        gained: list[Power] = []
        match effect:
            case fx.Bows() if bow:
                gained, profile = [_bow(rulebook, stats.av, die)], replace(profile, twice="shot")
            case fx.Flies(through_walls):
                profile = replace(profile, way=Way(FLYING), through_walls=profile.through_walls or through_walls)
            case fx.Walks():
                profile = replace(profile, way=Way(_walking(profile.way.gait, effect)))
            case fx.Undead():
                profile = replace(profile, undead=True)
            case fx.Poison():
                profile = replace(profile, melee=replace(profile.melee, poison=effect))
            case fx.Blow(reach, wounds):
                profile = replace(profile, melee=replace(profile.melee, reach=reach, wounds=wounds))
            case fx.Immune(to):
                profile = replace(profile, immune=profile.immune | {to})
            case fx.Regenerates():
                profile = replace(profile, regenerates=effect)
            case fx.Tax():
                profile = replace(profile, tax=effect)
            case fx.Casts(av, sides, spells):
                gained = _spells(rulebook, av, sides, spells)
            case fx.Tongue(av, sides, reach):
                gained = [Power("tongue", "tongue", av, sides, 0, reach, rule=effect)]
            case fx.Gaze(av, sides, reach):
                gained = [Power("gaze", "death gaze", av, sides, reach=reach)]
            case fx.Breath(av, sides, wounds, side, reach):
                gained = [Power("blast", "fiery breath", av, sides, wounds, reach, side=side, harm="breath")]
        profile = replace(profile, powers=(*profile.powers, *gained))
    return profile
