"""Every attack of a fight as one tap: a row for each figure's attack, and a cell in it for each target."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from delvekit.game.companion import acts, fights, offers
from delvekit.game.companion.steps import Step
from delvekit.game.companion.table import Table
from delvekit.game.profiles import Power
from delvekit.game.state import Figure, Side

_ABREAST = 5  # the cells that fit across a small phone
_HELPFUL = ("shield", "quicken")

Group = list[Figure]  # one figure, or critters that are all alike
Use = tuple[Group, Power]


class Cell(Struct, omit_defaults=True):
    figure: int  # whose picture it shows
    label: str
    tap: acts.Attack | acts.Mention | None
    short: str = ""  # for a narrow cell
    note: str = ""  # in place of the figure's wounds
    state: Literal["", "beaten", "counted"] = ""


class Row(Struct):
    figure: int
    label: str
    power: str
    note: str
    done: bool  # it seems to have no attack left, but the players know best
    free: bool
    cells: list[Cell]


class Grid(Struct):
    title: str
    rank: Literal["usual", "other", "rival", "folded"]  # the last two are for parties that are not in the fight
    player: int  # who taps it
    rows: list[Row]


class Mentions(Struct):
    words: str
    cells: list[Cell]
    others: list[Cell]  # who are unlikely to be near


def attack(figure: Figure, power: Power, targets: Iterable[Figure], *, free: bool = False) -> acts.Attack:
    numbers = tuple(target.number for target in targets)
    return acts.Attack(figure.number, power.name, numbers, free=free, assume=power.kind == "grenade")


def grids(table: Table) -> list[Grid]:
    """The likeliest come first, and of the rivals those who have the flag."""
    ours, found = _groups(table, table.active.standing), list[Grid]()
    rivals = [side for side in table.parties if side is not table.active and side.standing]
    rivals.sort(key=lambda side: table.bearer not in side.standing)
    for side in (table.critters, *rivals) if ours else ():
        if foes := [figure for figure in side.standing if fights.is_foe(table, figure)]:
            found += _fight(table, ours, side, _groups(table, foes))
        elif side in rivals:
            found += _first_attacks(table, ours, side, alone=len(rivals) == 1)
    if any(grid.rank == "usual" for grid in found):
        helpful = [use for use in _uses(ours) if use[1].kind in _HELPFUL]
        found.append(Grid("Spells for friends", "other", table.active.entrance, _rows(table, helpful, ours)))
    found.sort(key=lambda grid: (grid.rank != "usual", grid.rank != "other"))
    return [grid for grid in found if grid.rows]


def _fight(table: Table, ours: list[Group], side: Side, theirs: list[Group]) -> Iterator[Grid]:
    party, critters = table.active, side is table.critters
    name, player = ("the critters", table.previous(party).entrance) if critters else (side.name, side.entrance)
    our_usual, our_other = _usual_and_other(table, ours)
    their_usual, their_other = _usual_and_other(table, theirs)
    # Rivals stand still on another's turn, and have only their blows.
    their_uses = [*their_usual, *their_other] if critters else _blows(theirs)
    yield Grid(f"Attack {name}: tap the target", "usual", party.entrance, _rows(table, our_usual, theirs))
    title = "The critters attack" if critters else f"{name} strikes back"
    yield Grid(title, "usual", player, _rows(table, their_uses, ours))
    yield Grid(f"Other attacks on {name}", "other", party.entrance, _rows(table, our_other, theirs))
    yield Grid(f"Free attacks on {name}", "other", party.entrance, _rows(table, _blows(ours), theirs, free=True))
    yield Grid(f"Free attacks by {name}", "other", player, _rows(table, _blows(theirs), ours, free=True))


def _first_attacks(table: Table, ours: list[Group], rival: Side, *, alone: bool) -> Iterator[Grid]:
    """With several rivals the rarer attacks are folded away, or they would run to many screens."""
    theirs, entrance = _groups(table, rival.standing), table.active.entrance
    plain = [use for use in _uses(ours) if use[1].kind == "melee" or _is_usual(table, use)]
    rest = [use for use in _uses(ours) if use not in plain and use[1].kind not in _HELPFUL]
    rank: Literal["rival", "folded"] = "rival" if alone else "folded"
    yield Grid(f"Start a fight with {rival.name}", "rival", entrance, _rows(table, plain, theirs))
    yield Grid(f"Other attacks on {rival.name}", rank, entrance, _rows(table, rest, theirs))
    yield Grid(f"Free attacks by {rival.name}", rank, rival.entrance, _rows(table, _blows(theirs), ours, free=True))


def _groups(table: Table, figures: Iterable[Figure]) -> list[Group]:
    """Critters share a place if it cannot matter which is which: one wound fells each, or a crowd is still unhurt."""
    came = Counter((figure.band, figure.profile) for figure in table.figures if figure.band)
    groups: dict[object, Group] = {}
    for one in sorted(figures, key=lambda figure: figure.number):
        whole = one.profile.wounds
        alike = one.band and (whole == 1 or (one.health == whole and came[one.band, one.profile] > _ABREAST))
        apart = one.hole or one.shielded_by or one.quickened or one.bonus or one.taxes or one.unaware_of or one.member
        groups.setdefault((one.band, one.profile) if alike and not apart else one, []).append(one)
    return list(groups.values())


def _uses(groups: Iterable[Group]) -> list[Use]:
    return [(group, power) for group in groups for power in offers.powers(group[0])]


def _blows(groups: Iterable[Group]) -> list[Use]:
    return [use for use in _uses(groups) if use[1].kind == "melee"]


def _is_usual(table: Table, use: Use) -> bool:
    return use[1] is fights.usual_power(table, use[0][0])


def _usual_and_other(table: Table, groups: Iterable[Group]) -> tuple[list[Use], list[Use]]:
    harmful = [use for use in _uses(groups) if use[1].kind not in _HELPFUL]
    return [use for use in harmful if _is_usual(table, use)], [use for use in harmful if not _is_usual(table, use)]


def _label(table: Table, group: Group) -> str:
    first = group[0]
    if not first.band:
        return table.own_names[first]
    if len(group) == 1 and (first.member or first.profile.wounds > 1):
        return first.name
    kind = offers.kind_of(first) + (" archer" if first.profile.power("shot") else "")
    bands = [band for band in table.bands if any(other.profile is first.profile for other in band.figures)]
    return f"{kind} ({bands.index(first.band) + 1})" if len(bands) > 1 and first.band in bands else kind


def _rows(table: Table, uses: Iterable[Use], targets: Sequence[Group], *, free: bool = False) -> list[Row]:
    rows, made = [], Counter(strike.figure for strike in table.strikes)
    for group, power in uses:
        # Each of a group attacks once before any attacks twice.
        by = min(group, key=lambda figure: figure.health <= 0 if free else made[figure])
        struck = sum(figure in table.acted for figure in group)
        note = "" if len(group) == 1 or free else f"{struck} of {len(group)}"
        done = not free and not any(fights.is_due(table, figure) for figure in group)
        if cells := _cells(table, by, power, targets, free=free):
            done &= not _is_spreading(table, by, power)
            rows.append(Row(by.number, _label(table, group), power.name, note, done, free, cells))
    return rows


def _cell(table: Table, group: Group, shown: Figure, tap: acts.Attack | acts.Mention | None) -> Cell:
    label, left = _label(table, group), sum(figure.health > 0 for figure in group)
    short = label.rpartition(" ")[2] if shown.band else label
    return Cell(shown.number, label, tap, short, f"×{left}" if len(group) > 1 else "", "" if left else "beaten")


def _is_spreading(table: Table, by: Figure, power: Power) -> bool:
    """Whether this is a blast that was only now made. A second tap in its row widens it, and casts no other."""
    act = table.step.act
    made = isinstance(act, acts.Attack) and (act.figure, act.power) == (by.number, power.name)
    return made and bool(table.step.assumed) and (offers.takes_several(power) or bool(power.side))


def _cells(table: Table, by: Figure, power: Power, groups: Sequence[Group], *, free: bool) -> list[Cell]:
    """The beaten keep their cell until the blows land, so that nothing moves under a thumb."""
    groups = [group for group in groups if offers.may_target(table, by, power, group[0])]
    if _is_spreading(table, by, power):
        return [_mention(table, table.step, group) for group in groups]
    cells = []
    for group in groups:
        target = min(group, key=lambda figure: figure.health <= 0)
        cells.append(_cell(table, group, target, attack(by, power, [target], free=free)))
    everyone = [one for group in groups for one in group if one.health > 0]
    if offers.takes_several(power) and len(everyone) > 1:
        cells.append(Cell(everyone[0].number, "All", attack(by, power, everyone), note=f"×{len(everyone)}"))
    return cells


def _mention(table: Table, step: Step, group: Group) -> Cell:
    assumed = step.assumed
    assert assumed
    there = sum(figure.number in assumed.counted for figure in group)
    able = [figure for figure in group if figure.number in assumed.open_to]
    chosen = min(able, key=lambda figure: (figure.number in assumed.counted, figure.health <= 0), default=None)
    tap = acts.Mention(step.number, chosen.number, assumed.anew) if chosen else None
    cell = _cell(table, group, chosen or group[0], tap)
    if there:
        cell.state, cell.note = "counted", f"{there} of {len(group)}" if len(group) > 1 else ""
    return cell


def mentions(table: Table, step: Step) -> Mentions | None:
    """A tap for each figure that may have stood otherwise than the step assumed."""
    if not (assumed := step.assumed) or not assumed.open_to:
        return None
    near, far = list[Group](), list[Group]()
    figures = [table.figures[number] for number in {*assumed.open_to, *assumed.counted}]
    sides = {
        table.active,
        *(table.figures[number].side for number in assumed.counted if not table.figures[number].band),
    }
    for group in _groups(table, figures):
        (near if group[0].side in sides or fights.is_foe(table, group[0]) else far).append(group)
    near.sort(key=lambda group: (group[0].side is table.active, not group[0].band))
    cells, others = ([_mention(table, step, group) for group in groups] for groups in (near, far))
    return Mentions(assumed.words, cells, others)
