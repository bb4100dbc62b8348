"""A hero, and all that follows from a player's choices."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from delvekit.basics.phrases import counted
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
    xp: int = 0
    gold: int = 0
    hands: tuple[str, ...] = ()
    pack: tuple[str, ...] = ()
    about: dict[str, str] = field(default_factory=dict)

    def total(self, stat: str) -> int:
        return hero_rules().base[stat] + self.points.get(stat, 0) + (stat == self.bonus)

    @property
    def points_left(self) -> int:
        return hero_rules().points - sum(self.points.values())

    @property
    def picks(self) -> dict[str, int]:
        return hero_rules().picks(self.race, self.hero_class)

    @property
    def can_cast(self) -> bool:
        rules = hero_rules()
        return rules.classes[self.hero_class].casts_freely or self.total("mind") >= rules.mind_to_cast

    @property
    def spells(self) -> list[KnownSpell]:
        """Every starting card, chosen or not."""
        texts = {spell.name: spell.text for spells in spell_lists().values() for spell in spells}
        known = []
        for pick, count in self.picks.items():
            for choice in (*self.magic.get(pick, ()), *[""] * count)[:count]:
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
            if left := count - len(self.magic.get(pick, ())):
                yield f"{counted(left, PICKS[pick])} still to choose: write on the sheet, or add to {pick} = [...]."

    @property
    def texts(self) -> list[str]:
        """All that the player typed."""
        spells = (name for names in self.magic.values() for name in names)
        return [self.name, self.player, *self.hands, *self.pack, *self.about.values(), *spells]
