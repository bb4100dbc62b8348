"""The players' handout: the story and how to begin. It has no map, since rooms are laid as their doors open."""

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import paragraph
from delvekit.printables.game_master.pages import fact
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps import map_heading
from delvekit.systems.hero_quest.pages.between_quests import between_quests
from delvekit.systems.hero_quest.rules.campaigns import campaigns
from delvekit.systems.hero_quest.rules.quests import CAPTIVE
from delvekit.systems.hero_quest.tags import quest_of

_NEW_HERO = "Take a **sheet** and a **standee**. If your sheet is blank, the page Making a hero says how to fill it."
_OLD_HERO = "Bring your **sheet** and **standee** from the last quest. First train and shop, as Between quests says."
_BEFORE = [
    "Take the **card** of each spell on your sheet. If a friend has the same spell, share the card, and tick your own "
    "Spent box. The other spell cards are shuffled, to be drawn as scrolls.",
    "If you are human, make your **Roll of Fate**. Then stand your hero on any square of the **stairs**.",
]
_TURN = [
    "The heroes go first, from the game master’s left. Each has **1 free square** and **two actions**: move 2 red "
    "dice, attack, search, cast, use an item or try a feat. In beginner play, only one may be an attack. Then "
    "the monsters go, and that is a **round**.",
    "**Opening a door** beside you is free. The game master lays what is behind it, and you go on with your turn.",
    "To **attack**, roll a d6 for each point of attack: each **1–3** is a skull. A monster blocks one with each **6** "
    "on its defend dice, and a hero with each **4 or 5**. Every other skull costs 1 body.",
    "With no enemies present, **search**. Traps, treasure and secret doors never show themselves.",
]
_WINNING = (
    "Meet the aim. If it ends at the stairs, every hero who still stands must reach them. The quest is lost if all "
    "the heroes fall or leave before that."
)


def handout_pages(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    bodies = [*layout.squeezed(lambda page: _sections(page, dungeon)), *between_quests(layout)]
    return [layout.page(body, dungeon.name, n, len(bodies), "Handout") for n, body in enumerate(bodies, 1)]


def aim_panel(layout: Layout, dungeon: Dungeon) -> Picture:
    quest, settings = quest_of(dungeon), dungeon.settings
    lead = f"Quest {settings.chapter} of {settings.campaign}" if settings.campaign else "The quest"
    words = fact(
        f"{quest.thread}. {lead}." if quest.thread else f"{lead}.", quest.aim or "Reach the goal, and come back."
    )
    return layout.panel(paragraph(words, layout.width - 16, replace(layout.body, size=11.5, align="middle")))


def quest_rules(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    """What both sides must know of a captive, and of a campaign."""
    quest, lines = quest_of(dungeon), [fact("Winning.", _WINNING)]
    if quest.captive:
        lines.append(
            fact(
                f"Escorting {quest.captive}.",
                f"Move {CAPTIVE.move}, defend {CAPTIVE.defend}, body {CAPTIVE.body}, mind {CAPTIVE.mind}. An action "
                "beside the captive frees them. From then on that hero’s player moves them, after the hero’s turn. "
                "They cannot attack or search, but defend, rest and are healed as heroes are. A monster attacks them "
                "only if it can reach no hero. If they fall and are not up in two rounds, the quest is lost.",
            )
        )
    if quest.token:
        lines.append(
            fact(
                "The campaign.",
                f"Each quest before the last yields one {quest.token}, if it is won: note it on a sheet. Won or lost, "
                f"go on to the next. The last boss has {campaigns().missing_token_body} more body for each that the "
                "heroes lack.",
            )
        )
    return [paragraph(line, layout.width, layout.body) for line in lines]


def _sections(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    note = "The order of play, the combat dice and the way to win are our own rules. The cards have the rest."
    first = _OLD_HERO if (dungeon.settings.chapter or 1) > 1 else _NEW_HERO
    return [
        map_heading(dungeon, layout.theme, layout.width, square=layout.options.square),
        aim_panel(layout, dungeon),
        layout.section("Before you go down", layout.points([first, *_BEFORE], numbered=True)),
        layout.section("Your turn", layout.points(_TURN)),
        layout.section("This quest", *quest_rules(layout, dungeon), paragraph(note, layout.width, layout.small)),
    ]
