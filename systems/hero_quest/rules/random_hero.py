"""A legal hero at random, and a file that the player can go on to edit."""

import json
from collections import Counter
from random import Random

from delvekit.systems.hero_quest.rules.hero import Hero
from delvekit.systems.hero_quest.rules.rulebook import choices_for, hero_rules


def random_hero(seed: int | str) -> Hero:
    rng, rules = Random(f"hero/{seed}"), hero_rules()
    race, hero_class = rng.choice(list(rules.races)), rng.choice(list(rules.classes))
    bonus, picks = rng.choice(rules.races[race].bonus), rules.picks(race, hero_class)
    # One attack die makes for a long evening, and spells are no use without the mind to cast them.
    stats = ["attack"]
    if picks and not rules.classes[hero_class].casts_freely and bonus != "mind":
        stats.append("mind")
    stats += rng.choices(["attack", "defend", "defend", "body"], k=rules.points - len(stats))
    magic = {pick: tuple(rng.sample(choices_for(pick), count)) for pick, count in picks.items()}
    return Hero(rng.choice(rules.races[race].names), race, hero_class, bonus, dict(Counter(stats)), magic)


def hero_text(hero: Hero, comment: str) -> str:
    """The file of a new hero, with empty places for the rest."""

    def line(key: str, value: object) -> str:
        return f"{key} = {json.dumps(value, ensure_ascii=False)}"

    rules = hero_rules()
    facts = {"name": hero.name, "player": hero.player, "race": hero.race, "class": hero.hero_class, "bonus": hero.bonus}
    lines = [
        f"# {comment}",
        *(line(key, value) for key, value in facts.items()),
        f"points = {{ {', '.join(line(stat, hero.points.get(stat, 0)) for stat in rules.base)} }}",
        *(line(pick, names) for pick, names in hero.magic.items()),
        f"{line('xp', hero.xp)}  # all that was ever earned; more points, spells and skills are paid from it",
        line("gold", hero.gold),
        line("quests", hero.quests),
        line("skills", hero.skills),
        line("hands", hero.hands),
        line("worn", hero.worn),
        line("pack", hero.pack),
        "",
        "[about]",
        *(f"{line(key, hero.about.get(key, ''))}  # {prompt}" for key, prompt in rules.prompts.items()),
    ]
    return "\n".join(lines) + "\n"
