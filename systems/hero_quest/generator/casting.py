"""Who and what a quest is about: its goal, its boss and its monsters, and its place in a campaign."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError, out_of_range
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Setting, change
from delvekit.generator.randomness import stream
from delvekit.layouts.model import Settings
from delvekit.settings.dungeon import MOST_QUESTS
from delvekit.settings.own_quests import Goal, QuestMonster
from delvekit.systems.hero_quest.rules.campaigns import campaigns
from delvekit.systems.hero_quest.rules.quests import bands, monsters_in, stock

FEWEST_QUESTS = 2  # in a campaign


@dataclass(frozen=True)
class Cast:
    ranks: list[list[QuestMonster]]  # from the weakest; those of one rank take turns
    boss: QuestMonster
    goal: Goal  # with the names filled in
    thread: str = ""  # the campaign's name
    token: str = ""  # what each quest of the campaign yields

    @property
    def wandering(self) -> QuestMonster:
        return self.ranks[1][0]


def with_chapter(settings: Settings) -> Settings:
    """The settings of a campaign always say which quest this is."""
    quests, own = settings.campaign, len(settings.own_goals)
    if quests is None:
        if settings.chapter is not None:
            mends = [change(campaign=max(3, settings.chapter))]
            raise DelvekitError(Setting("chapter"), " is a quest of a campaign.", cause="conflict", mends=mends)
        return settings
    if quests < FEWEST_QUESTS:
        raise out_of_range("campaign", quests, FEWEST_QUESTS, MOST_QUESTS)
    if 0 < own < quests:
        words = f" is {quests} quests, and {settings.quest_file} has {counted(own, 'quest')}."
        mends = [change(campaign=own)] if own >= FEWEST_QUESTS else []
        raise DelvekitError(Setting("campaign"), words, cause="conflict", mends=mends)
    chapter = 1 if settings.chapter is None else settings.chapter
    if not 1 <= chapter <= quests:
        raise out_of_range("chapter", chapter, 1, quests, " in this campaign")
    return replace(settings, chapter=chapter)


def cast_quest(settings: Settings) -> Cast:
    """A whole campaign is cast from the seed alone, so that its quests agree, whoever plays each."""
    rng, quests, index = stream(settings.seed, "cast"), settings.campaign or 1, (settings.chapter or 1) - 1
    bosses = _bosses(settings, rng)[:quests]
    slay, *errands = stock().goals
    if settings.own_goals:
        goal = settings.own_goals[index] if settings.campaign else rng.choice(settings.own_goals)
    elif settings.campaign:
        goal = [*rng.sample(errands, quests - 1), slay][index]
    else:
        goal = rng.choice(stock().goals)
    boss = next((each for each in monsters_in(settings).values() if each.name == goal.boss), bosses[index])
    thread = token = ""
    if settings.campaign and not settings.own_goals:
        goal, thread, token = _linked(goal, bosses, index, rng)
    words = {
        part: getattr(goal, part).replace("{boss}", boss.name) for part in ("aim", "story", "found", "ending", "name")
    }
    return Cast(_ranks(boss, settings, rng), boss, replace(goal, **words), thread, token)


def _bosses(settings: Settings, rng: Random) -> list[QuestMonster]:
    """The host's own, and then one of each band in turn, so that no two quests running have the same monsters."""
    own = [monster for monster in settings.own_monsters if monster.boss]
    turns = [rng.sample(band.bosses, len(band.bosses)) for band in rng.sample(list(bands().values()), len(bands()))]
    return [*rng.sample(own, len(own)), *(boss for turn in zip(*turns, strict=True) for boss in turn)]


def _linked(goal: Goal, bosses: list[QuestMonster], index: int, rng: Random) -> tuple[Goal, str, str]:
    """The goal as part of a longer tale, the tale's name, and its token."""
    thread, clues = rng.choice(campaigns().threads), rng.sample(campaigns().clues, len(bosses) - 1)
    if index == len(bosses) - 1:
        story, ending = thread.finale, thread.ending
    else:
        lead = (
            f"{thread.opening} The trail begins near home."
            if index == 0
            else f"The trail from {bosses[index - 1].name} has led you here."
        )
        story = f"{lead} {goal.story}"
        clue = clues[index].replace("{next}", bosses[index + 1].name)
        ending = f"You come away with one {thread.token}. {clue}"
    return replace(goal, story=story.replace("{arch}", bosses[-1].name), ending=ending), thread.name, thread.token


def _ranks(boss: QuestMonster, settings: Settings, rng: Random) -> list[list[QuestMonster]]:
    """The boss's band. Each of the host's monsters takes the place of the one that is nearest to it in strength."""
    band = next((band for band in bands().values() if boss in band.bosses), None) or rng.choice(list(bands().values()))
    own = [monster for monster in settings.own_monsters if not monster.boss]

    def nearest(monster: QuestMonster, among: list[QuestMonster]) -> QuestMonster:
        return min(among, key=lambda other: abs(other.strength - monster.strength))

    # With enough of the host's to make a band, none of ours is needed.
    stand_ins = [nearest(ours, own) for ours in band.ranks] if len(own) >= len(band.ranks) else band.ranks
    return [
        [monster for monster in own if nearest(monster, band.ranks) is ours] or [stand_in]
        for ours, stand_in in zip(band.ranks, stand_ins, strict=True)
    ]
