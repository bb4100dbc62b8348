"""A quest's kit. The guide and the tokens are the game master's; all else may be seen by the players."""

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting
from delvekit.printables.guide.layout import Layout
from delvekit.printables.job import Job, Prints, floor_prints
from delvekit.systems.hero_quest.pages.cards import deck_pages
from delvekit.systems.hero_quest.pages.guide import guide_pages, handout_pages
from delvekit.systems.hero_quest.pages.hero_creation import hero_creation_pages
from delvekit.systems.hero_quest.pages.pieces import token_pages
from delvekit.systems.hero_quest.pages.sheet import hero_sheet
from delvekit.systems.hero_quest.rules.file import load_hero
from delvekit.systems.hero_quest.rules.hero import Hero
from delvekit.systems.hero_quest.rules.random_hero import random_hero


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
    sheets = [hero_sheet(hero, style, options) for hero, style in party]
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
    return Prints({"guide": guide, **documents}, floor.files, [text for hero in made for text in hero.texts])
