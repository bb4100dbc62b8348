"""A hero's figures: class and race, then improvements, then the goodies in use."""

from typing import NamedTuple, get_args

from msgspec import Struct

from delvekit.rules.dice import Dice
from delvekit.rules.heroes import Skill
from delvekit.rules.parties.goodies import in_use
from delvekit.rules.parties.model import Member, party_rules
from delvekit.rules.rulebook import Rulebook

LARGEST_DIE = 12
_SMALLEST_DIE = 4


class CombatRoll(NamedTuple):
    av: int
    die: int

    def __str__(self) -> str:
        return f"av{self.av} d{self.die}"


class Figures(Struct, frozen=True):
    move: int
    melee: CombatRoll
    damage: int  # of a hit, hand to hand
    dv: int
    defence_die: int
    wounds: int
    mr: int
    skills: dict[Skill, CombatRoll]


def own_figures(member: Member, rulebook: Rulebook) -> dict[str, int]:
    """The figures without goodies, by the name of the improvement that raises each."""
    hero, race = rulebook.classes[member.hero_class], rulebook.races[member.race]
    own = {
        "av": hero.av,
        "dv": hero.dv + race.dv,
        "wounds": hero.wounds + race.wounds,
        "mv": race.move,
        "mr": hero.mr + race.mr,
        "cd": Dice.parse(race.die).sides,
    }
    if hero.specialist_av and hero.specialist_die:
        own |= {"specialist av": hero.specialist_av, "specialist cd": Dice.parse(hero.specialist_die).sides}
    raised, steps = (*member.improvements, *member.bought), party_rules().improvements
    return {name: figure + steps[name].step * raised.count(name) for name, figure in own.items()}


def figures(member: Member, rulebook: Rulebook) -> Figures:
    own = own_figures(member, rulebook)
    effects = [effect for item in in_use(member) for effect in item.goodie.effects]

    def total(stat: str, start: int, roll: str) -> int:
        base, added = start, 0
        for effect in effects:
            if effect.stat == stat and roll in (effect.rolls or ("melee", "defence")):
                # A goodie that sets a figure never lowers it.
                base, added = max(base, effect.becomes or 0), added + effect.add
        return max(_SMALLEST_DIE, min(LARGEST_DIE, base + 2 * added)) if stat == "die" else max(0, base + added)

    skills: dict[Skill, CombatRoll] = {}
    for skill in get_args(Skill):
        trained = skill in rulebook.classes[member.hero_class].skills
        if trained or any(effect.stat == "av" and effect.becomes and skill in effect.rolls for effect in effects):
            av, die = (own["specialist av"], own["specialist cd"]) if trained else (0, 0)
            skills[skill] = CombatRoll(total("av", av, skill), total("die", die, skill))
    return Figures(
        move=total("move", own["mv"], "melee"),
        melee=CombatRoll(total("av", own["av"], "melee"), total("die", own["cd"], "melee")),
        damage=total("damage", 1, "melee"),
        dv=total("dv", own["dv"], "defence"),
        defence_die=total("die", own["cd"], "defence"),
        wounds=max(1, total("wounds", own["wounds"], "defence")),
        mr=total("mr", own["mr"], "defence"),
        skills=skills,
    )
