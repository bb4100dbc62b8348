"""A quest's kit. The guide, the tiles and the tokens are the game master's; all else may be seen by the players."""

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting
from delvekit.printables.guide.layout import Layout
from delvekit.printables.job import Job, Prints, floor_prints
from delvekit.systems.hero_quest.pages.cards import deck_pages
from delvekit.systems.hero_quest.pages.guide import guide_pages
from delvekit.systems.hero_quest.pages.handout import handout_pages
from delvekit.systems.hero_quest.pages.hero_creation import hero_creation_pages
from delvekit.systems.hero_quest.pages.pieces import token_pages
from delvekit.systems.hero_quest.pages.sheet import hero_sheets
from delvekit.systems.hero_quest.rules.file import load_hero
from delvekit.systems.hero_quest.rules.hero import Hero
from delvekit.systems.hero_quest.rules.random_hero import random_hero
from delvekit.systems.hero_quest.tags import quest_of


def prints(job: Job) -> Prints:
    dungeon, options, players = job.dungeon, job.options, job.dungeon.settings.players
    made = [load_hero(file) for file in job.printing.heroes]
    if len(made) > players:
        words = f" is given {len(made)} files, and the quest is for {players}."
        raise DelvekitError(Setting("heroes"), words, cause="conflict")
    if job.printing.ready_made:
        made += [random_hero(f"{dungeon.settings.seed}/{number}") for number in range(len(made), players)]
    heroes: list[Hero | None] = [*made, *[None] * (players - len(made))]
    party = list(zip(heroes, options.theme.parties, strict=False))
    sheets = [page for hero, style in party for page in hero_sheets(hero, style, options)]
    plan, floor = floor_prints(job)
    documents = {
        "handout": handout_pages(Layout(options), dungeon),
        **floor.documents,
        "tokens": token_pages(dungeon, party, options),
        "characters": [*sheets, *(hero_creation_pages(options) if None in heroes else [])],
        "cards": deck_pages(options),
        **job.overlays,
    }
    guide = guide_pages(job, plan, job.listings(documents))
    quest, texts = quest_of(dungeon), [text for hero in made for text in hero.texts]
    texts += [
        quest.aim,
        quest.captive,
        quest.ending,
        *(goal.note for goal in dungeon.levels[0].markers_of("objective")),
    ]
    texts += [text for monster in dungeon.settings.own_monsters for text in (monster.name, monster.special)]
    return Prints({"guide": guide, **documents}, floor.files, texts)
