"""What is written on a party's sheet, by the name of each blank."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from delvekit.basics.phrases import times
from delvekit.printables.characters.blanks import GOODIE_LINES, NOTE, sheet_blanks
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.paper import Paper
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


class _Line(Struct, frozen=True):
    name: str
    effect: str
    charges: str


def _goodie_lines(member: Member) -> list[_Line]:
    used, lines = in_use(member), []
    spare = list((Counter(member.items) - Counter(used)).elements())
    for items, working in ((used, True), (spare, False)):
        for item, count in Counter(items).items():
            note = "" if working else " (spare)" if item.suits(member.hero_class) else " (cannot use)"
            name = times(item.name, count) + note
            effect = item.goodie.text.replace("**", "")
            effect = effect.partition(" Roll ")[0] if item.kind else effect  # its type has been rolled
            charges = str(item.charges * count) if item.charges else ""
            lines.append(_Line(name, effect if working else "", charges))
    return lines


def _wrapped(line: _Line, widths: Sequence[float]) -> list[tuple[str, str]]:
    """A goodie and its effect on lines of these widths, with its charges on the first, or no lines if too long."""
    rows: list[tuple[str, str]] = []
    words = f"{line.name}{': ' if line.effect else ''}{line.effect}".split()
    for width in widths:
        ends = range(len(words) + 1)
        end = max(end for end in ends if text_width(" ".join(words[:end]), "regular", NOTE) <= width)
        rows.append((" ".join(words[:end]), "" if rows else line.charges))
        if not (words := words[end:]):
            return rows
    return []


def _goodies(member: Member, widths: Sequence[float]) -> dict[str, str]:
    """Effects are written out while the lines last. With more goodies than lines, they share lines by name alone."""
    lines = _goodie_lines(member)
    rows: list[tuple[str, str]] = []
    while lines:
        free = GOODIE_LINES - len(rows)
        share = [lines.pop(0) for _ in range(max(1, len(lines) // free))]
        charges = "; ".join(line.charges or "–" for line in share) if any(line.charges for line in share) else ""
        spare = widths[len(rows) :][: min(2, max(1, free - len(lines)))]
        rows += (len(share) == 1 and _wrapped(share[0], spare)) or [("; ".join(line.name for line in share), charges)]
    return {
        f"{key} {number}": text
        for number, row in enumerate(rows, 1)
        for key, text in zip(("goodie", "charges"), row, strict=True)
    }


def _specialist(totals: Figures) -> str:
    if len({*totals.skills.values()}) == 1 and list(totals.skills) != ["thieve"]:
        return str(next(iter(totals.skills.values())))
    return ", ".join(f"{_SKILLS[skill]} {roll}" for skill, roll in totals.skills.items()) or "–"


def _member_entries(member: Member, rulebook: Rulebook, widths: Sequence[float]) -> dict[str, str]:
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
        "special ability": hero.ability + (f"; {totals.damage} wounds a hit" if totals.damage > 1 else ""),
        "specialist": _specialist(totals),
        **_goodies(member, widths),
    }


def sheet_entries(party: Party, members: Sequence[Member], rulebook: Rulebook, paper: Paper) -> dict[str, str]:
    widths = [blank.space.width - 3 for blank in sheet_blanks(paper) if blank.name.startswith("member 1 goodie")]
    level = party.standing(rulebook)
    entries = {"name": party.name, "player": party.player, "level": f"{level.name} +{level.modifier}"}
    for number, member in enumerate(members, 1):
        written = _member_entries(member, rulebook, widths)
        entries |= {f"member {number} {key}": text for key, text in written.items()}
    return entries
