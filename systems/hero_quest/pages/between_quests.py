"""The page for the time between quests: what heroes earn, what they may learn, and the armoury."""

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.printables.guide.layout import Layout
from delvekit.systems.hero_quest.rules.advancement import advancement
from delvekit.systems.hero_quest.rules.hero import SCHOOL_SIZE


def between_quests(layout: Layout) -> list[Picture]:
    """The bodies of its pages."""
    return layout.squeezed(_sections)


def _sections(layout: Layout) -> list[Picture]:
    rules, width = advancement(), layout.width
    earning = [
        f"A quest that is won gives each hero **{rules.quest_xp} XP and {rules.quest_gold} gold**, and one that is "
        f"lost **{rules.lost_quest_xp} XP**. Whoever slays a monster earns its XP, which the game master knows.",
        f"Once between quests, **{rules.training_gold} gold** buys training worth **{rules.training_xp} XP**.",
        "Body, mind and spells all come back. Tick one practice quest for each spell that you took along.",
    ]
    second = rules.first_point_xp + rules.dearer_point_xp
    highest = ", ".join(f"{stat} {most}" for stat, most in rules.highest.items())
    learning = [
        [
            Marked("**A stat point**"),
            f"{rules.first_point_xp} XP",
            f"The next costs {second}, and so on. The highest: {highest}.",
        ],
        [
            Marked("**A spell**"),
            f"{rules.spell_xp} XP",
            f"Or {rules.spell_gold} gold. It is of a kind that you began with. A school costs as {SCHOOL_SIZE} spells.",
        ],
        *(
            [
                Marked(f"**{skill.name}**"),
                f"{rules.skill_xp} XP",
                f"{skill.race.title()} only. {skill.text}" if skill.race else skill.text,
            ]
            for skill in rules.skills
        ),
    ]
    wares = [[Marked(f"**{ware.name}**"), str(ware.gold), ware.place, ware.text] for ware in rules.armoury]
    trade = (
        "Every hero has a plain weapon, which adds no dice. Only one weapon counts in an attack. You may wear two "
        "things, but not two alike. The armoury buys back at half its price, and takes gems and plate at their worth."
    )
    return [
        layout.title("Between quests", "The Hero rules give no figures for this, so **all of these are our own**."),
        layout.section("What you earn", layout.points(earning)),
        layout.section("Training", layout.table(["Learn", "For", ""], learning, [84, 48, width - 132], [1])),
        layout.section(
            "The armoury",
            layout.text(trade),
            layout.table(["Buy", "Gold", "Carried", ""], wares, [84, 48, 64, width - 196], [1]),
        ),
    ]
