"""A hero, and all that follows from a player's choices."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from delvekit.basics.phrases import counted
from delvekit.systems.hero_quest.rules.advancement import advancement
from delvekit.systems.hero_quest.rules.rulebook import PICKS, hero_rules, spell_lists

OWN = "own:"  # before the name of a spell or school that is not one of ours
SCHOOL_SIZE = 3


@dataclass(frozen=True)
class KnownSpell:
    """A line of the sheet. One that is still to be chosen has only its source."""

    source: str
    name: str = ""
    text: str = ""
    needs_practice: bool = True


@dataclass(frozen=True)
class Hero:
    name: str
    race: str
    hero_class: str
    bonus: str  # the stat that has the race's extra point
    points: dict[str, int]
    magic: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by the kind of pick
    player: str = ""
    xp: int = 0  # all that was ever earned, spent or not
    gold: int = 0
    hands: tuple[str, ...] = ()
    pack: tuple[str, ...] = ()
    about: dict[str, str] = field(default_factory=dict)
    worn: tuple[str, ...] = ()
    quests: int = 0
    skills: tuple[str, ...] = ()
    bought: tuple[str, ...] = ()  # the spells and schools that cost no XP: paid for in gold, or found in a book

    def total(self, stat: str) -> int:
        return hero_rules().base[stat] + self.points.get(stat, 0) + (stat == self.bonus)

    @property
    def points_left(self) -> int:
        return max(0, hero_rules().points - sum(self.points.values()))

    @property
    def points_earned(self) -> int:
        return max(0, sum(self.points.values()) - hero_rules().points)

    def picks_earned(self, pick: str) -> int:
        """How many of this kind were learned for XP."""
        for_xp = [name for name in self.magic.get(pick, ()) if name not in self.bought]
        return max(0, len(for_xp) - self.picks[pick])

    @property
    def xp_costs(self) -> dict[str, int]:
        """All that XP was spent on, and how much."""
        rules = advancement()
        costs = {counted(self.points_earned, "earned point"): rules.xp_for_points(self.points_earned)}
        for pick in self.picks:
            earned, spells = self.picks_earned(pick), SCHOOL_SIZE if pick == "schools" else 1
            costs[counted(earned, f"more {PICKS[pick]}")] = earned * spells * rules.spell_xp
        costs[counted(len(self.skills), "skill")] = len(self.skills) * rules.skill_xp
        return {what: xp for what, xp in costs.items() if xp}

    @property
    def xp_spent(self) -> int:
        return sum(self.xp_costs.values())

    @property
    def picks(self) -> dict[str, int]:
        return hero_rules().picks(self.race, self.hero_class)

    @property
    def can_cast(self) -> bool:
        rules = hero_rules()
        return rules.classes[self.hero_class].casts_freely or self.total("mind") >= rules.mind_to_cast

    @property
    def spells(self) -> list[KnownSpell]:
        """Every card that was learned, and each starting one that is still to choose."""
        texts = {spell.name: spell.text for spells in spell_lists().values() for spell in spells}
        known = []
        for pick, count in self.picks.items():
            chosen = self.magic.get(pick, ())
            for choice in (*chosen, *[""] * (count - len(chosen))):
                name = choice.removeprefix(OWN)
                if pick != "schools":
                    source = PICKS[pick].capitalize()
                    known.append(KnownSpell(source, name, texts.get(choice, ""), pick != "cantrips"))
                elif choice in spell_lists():
                    known += [KnownSpell(name.title(), spell.name, spell.text) for spell in spell_lists()[choice]]
                else:
                    known += [KnownSpell(name or "School")] * SCHOOL_SIZE
        return known

    @property
    def magic_note(self) -> str:
        """What limits this hero's casting."""
        rules = hero_rules()
        calling = rules.classes[self.hero_class]
        if not self.picks:
            return "No spells to start with, but anyone may read a scroll."
        if not self.can_cast:
            return f"Cannot cast until mind is {rules.mind_to_cast}, but may read scrolls that are found."
        if not calling.casts_freely:
            return f"Casting needs {rules.mind_to_cast} mind."
        limited = len(self.spells) > calling.equips
        return "Casts at any mind." + (f" Choose {calling.equips} cards to take on each quest." if limited else "")

    def still_to_do(self) -> Iterator[str]:
        if left := self.points_left:
            yield f"{counted(left, 'point')} still to allot: add to the line points = {{ ... }}."
        for pick, count in self.picks.items():
            if (left := count - len(self.magic.get(pick, ()))) > 0:
                yield f"{counted(left, PICKS[pick])} still to choose: write on the sheet, or add to {pick} = [...]."

    @property
    def texts(self) -> list[str]:
        """All that the player typed."""
        spells = (name for names in self.magic.values() for name in names)
        return [
            self.name,
            self.player,
            *self.hands,
            *self.worn,
            *self.pack,
            *self.skills,
            *self.about.values(),
            *spells,
        ]
