"""One page that teaches the game, by playing a first round on this dungeon with the dice already rolled."""

from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Cell, Dungeon, Level
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside
from delvekit.printables.guide.layout import Layout
from delvekit.printables.guide.play import critter_section
from delvekit.printables.maps import plan_picture
from delvekit.printables.maps.views import seeks_lair, tokens_of
from delvekit.printables.quick.boards import Boards
from delvekit.printables.quick.turns import Opening, openings
from delvekit.printables.theme import PartyStyle
from delvekit.printables.tokens.faces import token_face
from delvekit.rules.dice import Dice
from delvekit.rules.parties.figures import figures
from delvekit.rules.parties.ready_made import ready_made_party
from delvekit.rules.rulebook import load_rulebook

_VIEW, _GUTTER = 180.0, 12.0
_LEAST_SQUARES = 9
_FOE = "Goblins"
_LEAD = (
    "Play this through once with the figures, and take the rolls as given. Then put everything back, and start "
    "for real. A square is 1″. {} "
    "On the cards, **mv** is a move in inches, **av** and **dv** are attack and defence, and **cd** is the die "
    "that is added to them; **2d4** is two four-sided dice. **Goodies** are magic items."
)
_LONGER_FIGHT = (
    "A fight has one round in each of your turns. From the second, both sides roll a d6, and the higher moves first.",
    "A standee faces the way of its dark band. A foe who steps away from its front or side gives it a free attack.",
    "The archer shoots, the mage casts a spell and the thief stabs from behind, with the figures beside their names.",
)


def lesson_sections(layout: Layout, dungeon: Dungeon, boards: Boards) -> list[Picture]:
    """By the standard charts and a ready-made party, whatever else the kit was given."""
    level, rulebook = dungeon.levels[0], load_rulebook()
    heroes = {member.hero_class: figures(member, rulebook) for member in ready_made_party(0, "").members}
    # The fight goes to the party that meets a token soonest.
    first, *others = sorted(openings(level, heroes["fighter"].move), key=lambda each: (not each.seen, each.inches))
    alone = dungeon.settings.solitaire
    fight, lock = _fight(first, level), _lock(first, level, solitaire=alone)
    if alone:
        return _solitaire_sections(layout, dungeon, first, _board(first, boards), fight, lock)
    second = [
        f"{_walk(others[0], level)} Test it: the d6 shows **1**, so nothing comes yet, and it stays to be tested next "
        "turn. A **6** would have sent it wandering 4d4″."
        if others[0].seen
        else f"{_walk(others[0], level)} A hero who **runs** goes twice as far, and gives up their action.",
        "To end any turn you may **hinder**: put one of your two hindrance tokens at least "
        f"{rulebook.play.hindrance_distance}″ from every hero. It counts as a new encounter.",
        *(["The other parties go in the same way, clockwise. That is one round."] if others[1:] else []),
    ]
    styles = layout.theme.parties
    lead = _LEAD.format("The player **on your right** runs the critters and traps that you meet.")
    return [
        layout.title("Learn by playing a round", lead),
        _turn(
            layout, dungeon, f"{styles[0].name} goes first, on board {_board(first, boards)}", first, styles[0], fight
        ),
        _turn(
            layout,
            dungeon,
            f"{styles[1].name} goes next, on board {_board(others[0], boards)}",
            others[0],
            styles[1],
            second,
            0.72,
        ),
        layout.section("Next round: a lock", layout.points(lock, numbered=True)),
        layout.section("In a longer fight", layout.points(_LONGER_FIGHT)),
    ]


def _solitaire_sections(
    layout: Layout, dungeon: Dungeon, opening: Opening, board: str, fight: list[str], lock: list[str]
) -> list[Picture]:
    return [
        layout.title("Learn by playing a turn", _LEAD.format("You roll for the critters and traps too.")),
        _turn(layout, dungeon, f"Your first turn, on board {board}", opening, layout.theme.parties[0], fight),
        layout.section("Next turn: a lock", layout.points(lock, numbered=True)),
        layout.section("In a longer fight", layout.points(_LONGER_FIGHT)),
        critter_section(layout),
    ]


def _board(opening: Opening, boards: Boards) -> str:
    return next(letter for letter, rect in boards.lettered if opening.path[0] in block(*rect))


def _place(level: Level, cell: Cell) -> str:
    space = next(space for space in level.spaces if cell in space.cells)
    if space.kind != "chamber":
        return "the passage"
    return f"the {space.name.replace('*', '').removeprefix('The ')}" if space.name else "the room ahead"


def _walk(opening: Opening, level: Level) -> str:
    start = f"Stand the party on the stairs of **entrance {opening.entrance.number}**. The fighter walks"
    inches = f"{opening.inches:g}".replace(".5", "½")
    if not opening.seen:
        return f"{start} {inches}″ along the arrow, and the rest follow. No skull is in sight."
    place = _place(level, opening.seen.cells[0])
    return f"{start} {inches}″ along the arrow, with the rest behind, and sees a **skull** in {place}."


def _fight(opening: Opening, level: Level) -> list[str]:
    rulebook = load_rulebook()
    fighter, cleric = (figures(member, rulebook) for member in ready_made_party(0, "").members[:2])
    (tier, foes), reward = rulebook.home_of(_FOE), rulebook.rewards["low"]
    assert foes.stats and tier == "low"
    av, dv, die = foes.stats.av, foes.stats.dv, foes.stats.die
    walk = _walk(opening, level) + ("" if opening.seen else " Say that it is a turn later, and one is.")
    return [
        f"{walk} Each hero may **move** as far as their mv; a diagonal is 1½″.",
        "**Test** a skull as soon as your moves end, by the Encounters card. The d6 shows **3**: critters! Take its "
        f"coin off. The d8 shows **2**: low critters. On their card the d20 shows **{foes.first}**: {foes.name}, and "
        f"{Dice.parse(foes.group)} of them. Both dice show **1**, so stand two on the skull.",
        f"New critters **move at once**, up to {foes.stats.move}″. Say that both reach the fighter, and that the "
        "cleric is beside him. Each says whom they attack, and all the blows land together.",
        f"An attack is **av + cd** against **dv + cd**. One goblin (av{av} {die}) rolls **4**, for {av + 4}. The "
        f"fighter (dv{fighter.dv} d{fighter.defence_die}) rolls **{av + 4 - fighter.dv}**, for {av + 4}: a tie is a "
        f"miss. The other rolls **6**, for {av + 6}, against his **1**, for {fighter.dv + 1}: tick one **wound**.",
        f"The fighter ({fighter.melee}) rolls **5**, for {fighter.melee.av + 5}, against a goblin’s (dv{dv}) **3**, "
        f"for {dv + 3}. A goblin can take only one wound, so it dies. The cleric ({cleric.melee}) rolls **6**, for "
        f"{cleric.melee.av + 6}, against **2**, for {dv + 2}, and kills the other.",
        f"Take the **reward** of {Dice.parse(reward.gold)} gold: a **3** gives {3 * Dice.parse(reward.gold).lowest}. "
        f"Then {Dice.parse(reward.goodies)} goodies: a **2** gives none. Next turn the cleric can heal the fighter.",
    ]


def _lock(opening: Opening, level: Level, *, solitaire: bool) -> list[str]:
    rulebook = load_rulebook()
    thief = next(figures(m, rulebook) for m in ready_made_party(0, "").members if m.hero_class == "thief").skills[
        "thieve"
    ]
    chest = opening.container
    name = (chest.name.replace("*", "") or "chest") if chest else "chest"
    where = f"the {name} in {_place(level, chest.cells[0])}" if chest else "a door"
    draws, whose = ("Draw", "a") if solitaire else ("The player on the right draws", "their")
    return [
        f"The thief walks up to {where}. Doors and containers open alike, as an action. The d6 shows **4**: it is "
        f"locked. A {rulebook.play.unlocked_on} would have found it open and empty.",
        f"{draws} a card: a **black 3**. Red would mean a trap. With {whose} d6 of **4**, the "
        f"difficulty is 7. The thief ({thief}) rolls **5**, for {thief.av + 5}, and beats it.",
        "Take the coin off. A door now stands open for good. For a container, draw a card: a **6** is 600 gold.",
    ]


def _turn(
    layout: Layout,
    dungeon: Dungeon,
    title: str,
    opening: Opening,
    style: PartyStyle,
    steps: list[str],
    tall: float = 1.1,
) -> Picture:
    words = layout.points(steps, layout.width - _VIEW - _GUTTER, numbered=True)
    return layout.section(title, beside([_view(layout, dungeon, opening, style, _VIEW * tall), words], _GUTTER))


def _view(layout: Layout, dungeon: Dungeon, opening: Opening, style: PartyStyle, height: float) -> Picture:
    """The ground round a first move, with an arrow along it."""
    level, theme = dungeon.levels[0], layout.theme
    ahead = opening.seen.cells[0] if opening.seen else opening.path[-1]
    room = next((s.cells for s in level.spaces if ahead in s.cells and s.kind == "chamber"), (ahead,))
    left, top, right, bottom = bounds([*opening.path, *room])
    scale = min(_VIEW / max(right - left + 2, _LEAST_SQUARES), height / max(bottom - top + 2, _LEAST_SQUARES - 2))
    x, y = (left + right - _VIEW / scale) / 2, (top + bottom - height / scale) / 2
    window, ground = Path().rect(x, y, _VIEW / scale, height / scale), Picture()
    ground.place(plan_picture(level, theme, view="player", hatched=False))
    for token in tokens_of(level):
        u, v = (sum(axis) / len(axis) + 0.5 for axis in zip(*token.cells, strict=True))
        if x - 1 < u < x + _VIEW / scale + 1 and y - 1 < v < y + height / scale + 1:
            ground.place(token_face(token, theme, lair=seeks_lair(dungeon)), u, v, scale=max(0.9, 12 / scale))
    middles = [complex(*cell) + 0.5 + 0.5j for cell in opening.path]
    if len(middles) > 1:
        heading = (middles[-1] - middles[-2]) / abs(middles[-1] - middles[-2])
        head = [middles[-1] + heading * corner for corner in (0.4, -0.25 + 0.33j, -0.25 - 0.33j)]
        line = Path().polyline((at.real, at.imag) for at in [(middles[0] + middles[1]) / 2, *middles[1:]])
        ground.draw(line, stroke=theme.page.paper, width=0.32)
        ground.draw(line, stroke=style.colour, width=0.18)
        ground.draw(
            Path().polygon((at.real, at.imag) for at in head), fill=style.colour, stroke=theme.page.paper, width=0.05
        )
    view = Picture(_VIEW, height)
    view.place(ground, -x * scale, -y * scale, scale=scale, clip=window)
    view.draw(Path().rect(0, 0, _VIEW, height), stroke=layout.colours.rule, width=0.6)
    return view
