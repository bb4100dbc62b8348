"""From one game to the next: who lived, who joined, what changed hands, what is kept, and what RND points buy."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import Struct

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Problem, Setting
from delvekit.basics.spelling import folded
from delvekit.rules.parties.file import improvement_names, read_recruit
from delvekit.rules.parties.goodies import in_use, read_item
from delvekit.rules.parties.legality import faults
from delvekit.rules.parties.model import Item, Member, Party, party_rules
from delvekit.rules.parties.words import look_up, reason, refusal
from delvekit.rules.rulebook import Rulebook

Pairs = Sequence[tuple[str, str]]  # a member's name, and a thing


class Events(Struct, frozen=True):
    """What happened, in the user's words. It counts as a game only if somebody's fate is given."""

    survived: Sequence[str] = ()  # `all` or `rest` stands for everyone who is not named
    revived: Sequence[str] = ()
    died: Sequence[str] = ()
    found: Pairs = ()
    give: Sequence[tuple[str, str, str]] = ()
    used: Pairs = ()
    lost: Pairs = ()
    keep: Pairs = ()
    spend: Pairs = ()
    recruit: Sequence[tuple[str, str, str]] = ()  # a name, a race and a class, in place of a dead hero

    @property
    def game(self) -> bool:
        return bool(self.survived or self.revived or self.died)


class _Ledger:
    def __init__(self, party: Party, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.members = {member.name: member for member in party.living}
        self.dead = [member for member in party.members if member.dead]
        self.fates: dict[str, str] = {}
        self.favourites: dict[str, list[Item]] = {name: [] for name in self.members}
        self.news: list[str] = []
        self.reasons: list[Problem] = []

    def each(self, entries: Sequence[tuple[str, ...]], step: Callable[..., object]) -> None:
        for name, *things in entries:
            member = None
            try:
                member = self.member(name)
                step(member, *things)
            except DelvekitError as error:
                self.reasons.append(replace(error.problem, owner=member.name if member else ""))

    def member(self, name: str) -> Member:
        return look_up(name, self.members, "a living member")

    def change(self, member: Member, news: str) -> None:
        self.members[member.name] = member
        self.news.append(f"{member.name} {news}.")

    def owned(self, member: Member, text: str) -> Item:
        """Of two alike, the one with fewer charges is used first."""
        items = sorted(member.items, key=lambda item: -(item.charges or 0))
        names = {name: item for item in items for name in (item.entry, item.name, item.goodie.name)}
        names |= {name: item for item in items for name in self.other_names(item)}
        return look_up(text, names, "among this hero's goodies")

    @staticmethod
    def other_names(item: Item) -> list[str]:
        return [gear.name for gear in party_rules().equipment if item.goodie.name in gear.goodies]

    def fate(self, member: Member, fate: str) -> None:
        if (other := self.fates.setdefault(member.name, fate)) != fate:
            raise DelvekitError("is under both ", Setting(other), " and ", Setting(fate), ". Choose one.")

    def vacancies(self) -> list[Member]:
        """The dead whose places nobody has taken."""
        taken = {folded(member.replaces) for member in (*self.dead, *self.members.values())}
        fallen = [member for member in self.members.values() if self.fates.get(member.name) == "died"]
        return [member for member in (*self.dead, *fallen) if folded(member.name) not in taken]

    def recruit(self, name: str, race: str, hero_class: str) -> None:
        recruit, reasons = read_recruit(name, race, hero_class, self.rulebook)
        if folded(recruit.name) in map(folded, (*self.members, *(member.name for member in self.dead))):
            reasons.append(reason("another member has this name. Give the recruit their own.", owner=recruit.name))
        if not (vacancies := self.vacancies()):
            reasons.append(reason("a recruit takes a dead hero's place, and none is free.", owner=recruit.name))
        self.reasons += reasons
        if not reasons:
            # The latest to die, and of the same class if there is one.
            dead = min(reversed(vacancies), key=lambda member: member.hero_class != recruit.hero_class)
            words = f"joins in place of {dead.name}: {recruit.race} {recruit.hero_class}"
            self.change(replace(recruit, replaces=dead.name), words)
            self.favourites[recruit.name] = []

    def find(self, member: Member, text: str) -> None:
        item = replace(read_item(text, self.rulebook), written="")
        self.change(replace(member, items=(*member.items, item)), f"found {item.name}")

    def pass_round(self, gifts: Sequence[tuple[str, str, str]]) -> None:
        """Gifts in any order. In each round, all hand over what they hold before anyone takes, so swaps work too."""
        waiting = sorted(gifts, key=lambda gift: [folded(word) for word in gift])
        while waiting:
            taken: list[tuple[str, Item]] = []
            for gift in list(waiting):
                with suppress(DelvekitError):  # its giver may be given it in this round
                    taken.append(self.hand_over(self.member(gift[0]), *gift[1:]))
                    waiting.remove(gift)
            if not taken:
                break
            for name, item in taken:
                self.members[name] = replace(self.members[name], items=(*self.members[name].items, item))
        self.each(waiting, self.hand_over)  # which notes why each cannot be made

    def hand_over(self, member: Member, text: str, to: str) -> tuple[str, Item]:
        item, name = self.owned(member, text), self.member(to).name
        self.change(_swapped(member, item), f"gave {item.name} to {name}")
        return name, replace(item, bought_as=None, written="")

    def holding(self, name: str, text: str) -> tuple[str, Item] | None:
        try:
            member = self.member(name)
            return member.name, self.owned(member, text)
        except DelvekitError:
            return None

    def used_before_giving(self, name: str, text: str, gifts: Sequence[tuple[str, str, str]]) -> bool:
        thing, times = _with_times(text)
        held = self.holding(name, thing)
        return bool(held and (held[1].charges or 0) > times and held in [self.holding(*gift[:2]) for gift in gifts])

    def use(self, member: Member, text: str) -> None:
        name, times = _with_times(text)
        item = self.owned(member, name)
        if not item.charges:
            raise DelvekitError(f"{item.name} is never used up. If it is gone, say ", Setting("lost"), ".")
        if times > (held := _charges(member, item)):
            raise DelvekitError(f"{item.name} has {counted(held, 'use')} left, not {times}.")
        for _ in range(times):
            item = self.owned(member, item.name)
            left = (item.charges or 0) - 1
            member = _swapped(member, item, *([replace(item, charges=left, written="")] if left > 0 else []))
        self.change(member, f"used {item.name}: {held - times or 'none'} left")

    def lose(self, member: Member, text: str) -> None:
        item = self.owned(member, text)
        self.change(_swapped(member, item), f"lost {item.name}")

    def keep(self, member: Member, text: str) -> None:
        item = self.owned(member, text)
        self.favourites[member.name].append(item)
        if item not in in_use(member, self.favourites[member.name]):
            raise DelvekitError(f"cannot keep {item.name}, which {_why_sold(member, item)}.")

    def end_game(self, member: Member) -> None:
        if (fate := self.fates.get(member.name)) == "died":
            grave = f", and lost {', '.join(item.name for item in member.items)}" if member.items else ""
            self.change(replace(member, dead=True, items=()), f"died{grave}")
            return
        if fate == "survived":
            self.change(replace(member, rnd=member.rnd + 1), "stayed alive, and earns 1 RND")
        elif fate == "revived":
            self.change(member, "fell and was revived, and earns no RND")
        sold = list(member.items)
        for item in in_use(member, self.favourites[member.name]):
            sold.remove(item)
        for item in sold:
            self.change(_swapped(self.members[member.name], item), f"sold {item.name}, which {_why_sold(member, item)}")

    def spend(self, member: Member, text: str) -> None:
        if member.dead:
            raise DelvekitError("the dead spend no RND.")
        name = look_up(text, improvement_names(), "an improvement")
        self.change(replace(member, bought=(*member.bought, name)), f"spent {party_rules().rnd_price} RND on {name}")


def _with_times(text: str) -> tuple[str, int]:
    repeated = re.fullmatch(r"(.*)\s[x×]\s*([1-9]\d{0,2})\s*", text, re.IGNORECASE)
    return (repeated[1], int(repeated[2])) if repeated else (text, 1)


def _swapped(member: Member, old: Item, *new: Item) -> Member:
    index = max(index for index, item in enumerate(member.items) if item == old)
    return replace(member, items=(*member.items[:index], *new, *member.items[index + 1 :]))


def _charges(member: Member, like: Item) -> int:
    return sum(item.charges or 0 for item in member.items if item.name == like.name)


def _why_sold(member: Member, item: Item) -> str:
    return "is one too many of its kind" if item.suits(member.hero_class) else f"no {member.hero_class} can use"


def advance(party: Party, events: Events, rulebook: Rulebook) -> tuple[Party, list[str]]:
    """The party afterwards, and a sentence for each change."""
    ledger = _Ledger(party, rulebook)
    names = [folded(name) for name in ledger.members]
    named = [name for name in events.survived if folded(name) in names or folded(name) not in ("all", "rest")]
    for fate, heroes in (("survived", named), ("revived", events.revived), ("died", events.died)):
        ledger.each([(name, fate) for name in heroes], ledger.fate)
    unnamed = [name for name in ledger.members if name not in ledger.fates]
    if len(named) < len(events.survived):
        ledger.fates |= dict.fromkeys(unnamed, "survived")
    elif events.game and unnamed:
        fates = "Name each under ", Setting("survived"), ", ", Setting("revived"), " or ", Setting("died")
        rest = ", or add ", Setting("survived"), " rest."
        ledger.reasons.append(reason(f"What became of {', '.join(unnamed)}? ", *fates, *rest))
    if events.keep and not events.game:
        words = " chooses what carries over from a game. Say who survived, or leave it out."
        ledger.reasons.append(reason(Setting("keep"), words))
    if events.game and not party.living:
        ledger.reasons.append(reason("Every member is dead, so no game was played. First ", Setting("recruit"), "."))
    for recruit in events.recruit:  # before the gifts, so that a recruit can inherit
        ledger.recruit(*recruit)
    ledger.each(events.found, ledger.find)
    # A wand that was used and then given away must be used while its giver has it.
    early = [entry for entry in events.used if ledger.used_before_giving(*entry, events.give)]
    ledger.each(sorted(early), ledger.use)
    ledger.pass_round(events.give)
    ledger.each(sorted(entry for entry in events.used if entry not in early), ledger.use)
    ledger.each(events.lost, ledger.lose)
    ledger.each(events.keep, ledger.keep)
    if events.game:
        ledger.each([(name,) for name in ledger.members], ledger.end_game)
    ledger.each(events.spend, ledger.spend)
    members = tuple(ledger.members.get(member.name, member) for member in party.members)
    members += tuple(ledger.members.values())[len(party.living) :]
    after = replace(party, members=members, games=party.games + events.game, rolled_by="")
    if reasons := ledger.reasons or list(faults(after, rulebook)):
        raise refusal("Nothing was recorded:", reasons)
    return after, ledger.news
