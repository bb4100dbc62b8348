"""tokens.pdf: the heroes, and all that the tiles leave out."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Dungeon, Level, Marker
from delvekit.printables.art.props import prop_picture
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.game_master.pieces import found_tokens
from delvekit.printables.icons import critter_glyph
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import PartyStyle, Theme
from delvekit.printables.tokens import piece_pages
from delvekit.printables.tokens.layout import Group
from delvekit.printables.tokens.standees import FOLD_FIRST, HERO, LARGE, MONSTER, Build, Look, how_it_stands, standee
from delvekit.systems.hero_quest.rules.hero import Hero
from delvekit.systems.hero_quest.rules.quests import CAPTIVE, monsters_in
from delvekit.systems.hero_quest.rules.rulebook import hero_rules
from delvekit.systems.hero_quest.tags import is_boss, is_furniture, quest_of

_WANDERERS = 3


def token_pages(
    dungeon: Dungeon, party: Sequence[tuple[Hero | None, PartyStyle]], options: PrintOptions
) -> list[Picture]:
    level, theme = dungeon.levels[0], options.theme
    groups = [
        Group("Heroes", FOLD_FIRST, [*_heroes(party, theme), *_captives(dungeon, theme)]),
        how_it_stands(theme),
        *_monsters(dungeon, theme),
        *found_tokens(level, theme, "goal"),
        *_furniture(level, theme),
    ]
    return piece_pages(groups, "Tokens: keep from the players", options)


def _heroes(party: Sequence[tuple[Hero | None, PartyStyle]], theme: Theme) -> list[Picture]:
    """Until every player has chosen, there is one of each class to choose from."""
    classes = hero_rules().classes
    looks = [
        Look(hero.name, classes[hero.hero_class].figure, style.colour, style.symbol, hero.player, number)
        for number, (hero, style) in enumerate(party, 1)
        if hero
    ]
    if len(looks) < len(party):
        pairs = zip(classes.items(), theme.parties, strict=True)
        looks += [Look(name, each.figure, style.colour, style.symbol, "") for (name, each), style in pairs]
    return [standee(HERO, look, theme) for look in looks]


def _captives(dungeon: Dungeon, theme: Theme) -> list[Picture]:
    if not (name := quest_of(dungeon).captive.removeprefix("the ")):
        return []
    return [standee(HERO, Look(name, CAPTIVE.figure, theme.page.faint, "mdi:handcuffs", "Captive"), theme)]


def _monsters(dungeon: Dungeon, theme: Theme) -> list[Group]:
    def figure(build: Build, name: str, badge: int | str) -> Picture:
        drawing = critter_glyph(name, monsters_in(dungeon.settings)[name].figure)
        return standee(build, Look(name, drawing, theme.tokens["encounter"], badge, ""), theme)

    markers = sorted(dungeon.levels[0].markers_of("encounter"), key=lambda marker: marker.number or 0)
    ranks = [figure(MONSTER, marker.name, marker.number or 0) for marker in markers if not is_boss(marker)]
    wanderers = [figure(MONSTER, quest_of(dungeon).wandering or "", "mdi:shoe-print")] * _WANDERERS
    bosses = [figure(LARGE, marker.name, marker.number or 0) for marker in markers if is_boss(marker)]
    hint = "Numbered as on the host’s map. Footprints mark the wandering monster."
    return [Group("Monsters", hint, ranks + wanderers), Group("Boss", "It takes one square.", bosses)]


def _furniture(level: Level, theme: Theme) -> list[Group]:
    sizes: dict[tuple[int, int], list[Picture]] = defaultdict(list)
    for marker in sorted((m for m in level.markers if is_furniture(m)), key=lambda m: m.name):
        left, top, right, bottom = bounds(marker.cells)
        down, across = sorted((right - left, bottom - top))
        lying = replace(marker, cells=tuple(block(0, 0, across, down)), facing="south")
        sizes[across, down].append(_piece(lying, across, down, theme))
    hint = "Lay it as the host’s map shows."
    return [Group(f"Furniture, {across} × {down}", hint, pieces) for (across, down), pieces in sorted(sizes.items())]


def _piece(marker: Marker, across: int, down: int, theme: Theme) -> Picture:
    piece, outline = Picture(across * INCH, down * INCH), Path().rect(0, 0, across, down)
    piece.draw(Path().rect(0, 0, piece.width, piece.height), fill=theme.art.floor)
    piece.place(prop_picture(marker, theme), scale=INCH, clip=outline)
    return piece
