"""What is written on a party's sheet, by the name of each blank."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from delvekit.printables.characters.blanks import GOODIE_LINES
from delvekit.rules.heroes import Skill
from delvekit.rules.parties import Member, Party
from delvekit.rules.parties.figures import Figures, figures
from delvekit.rules.parties.goodies import in_use
from delvekit.rules.rulebook import Rulebook

_SKILLS: dict[Skill, str] = {
    "banish": "Banish",
    "shoot": "Shoot",
    "thieve": "Locks",
    "backstab": "Stab",
    "cast": "Cast",
}
_LONGEST_LINE = 125  # letters; past this, a goodie's effect is left to its card


@dataclass(frozen=True)
class _Line:
    name: str
    effect: str
    charges: str


def _goodie_lines(member: Member) -> list[_Line]:
    used, lines = in_use(member), []
    spare = list((Counter(member.items) - Counter(used)).elements())
    for items, working in ((used, True), (spare, False)):
        for item, count in Counter(items).items():
            note = "" if working else " (spare)" if item.suits(member.hero_class) else " (cannot use)"
            name = item.name + f" ×{count}" * (count > 1) + note
            effect = item.goodie.text.replace("**", "")
            effect = effect.partition(" Roll ")[0] if item.kind else effect  # its type has been rolled
            charges = str(item.charges * count) if item.charges else ""
            lines.append(_Line(name, effect * (working and len(name + effect) < _LONGEST_LINE), charges))
    return lines


def _goodies(member: Member) -> dict[str, str]:
    """A line for each goodie while the lines last. After that, they share lines, by name alone."""
    lines, entries = _goodie_lines(member), {}
    each, extra = divmod(len(lines), GOODIE_LINES)
    for row in range(GOODIE_LINES):
        share = [lines.pop(0) for _ in range(each + (row >= GOODIE_LINES - extra if each else row < extra))]
        effect = f": {share[0].effect}" if len(share) == 1 and share[0].effect else ""
        entries[f"goodie {row + 1}"] = "; ".join(line.name for line in share) + effect
        charged = any(line.charges for line in share)
        entries[f"charges {row + 1}"] = "; ".join(line.charges or "–" for line in share) * charged
    return entries


def _specialist(totals: Figures) -> str:
    if len({*totals.skills.values()}) == 1 and list(totals.skills) != ["thieve"]:
        return str(next(iter(totals.skills.values())))
    return ", ".join(f"{_SKILLS[skill]} {roll}" for skill, roll in totals.skills.items()) or "–"


def _member_entries(member: Member, rulebook: Rulebook) -> dict[str, str]:
    hero, totals = rulebook.classes[member.hero_class], figures(member, rulebook)
    die = f"d{totals.melee.die}"
    return {
        "character name": member.name,
        "class": hero.name,
        "race": rulebook.races[member.race].name,
        "rnd earned": f"{member.rnd} ({member.rnd_left} left)" if member.bought else str(member.rnd),
        "mv": str(totals.move),
        "av": str(totals.melee.av),
        "dv": str(totals.dv),
        "cd": die if totals.defence_die == totals.melee.die else f"att {die} def d{totals.defence_die}",
        "mr": str(totals.mr),
        "total wnd": str(totals.wounds),
        "wounds taken": str(totals.wounds),  # the number of rings to tick
        "special ability": hero.ability + f"; {totals.damage} wounds a hit" * (totals.damage > 1),
        "specialist": _specialist(totals),
        **_goodies(member),
    }


def sheet_entries(party: Party, members: Sequence[Member], rulebook: Rulebook) -> dict[str, str]:
    level = party.standing(rulebook)
    entries = {"name": party.name, "player": party.player, "level": f"{level.name} +{level.modifier}"}
    for number, member in enumerate(members, 1):
        entries |= {f"member {number} {key}": text for key, text in _member_entries(member, rulebook).items()}
    return entries
