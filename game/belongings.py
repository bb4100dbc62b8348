"""Gold and goodies: gaining them, sharing them out, and losing them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from delvekit.game.choices import Give, Playing, among
from delvekit.game.events import GoldChanged, GoodieMoved
from delvekit.game.squares import Square
from delvekit.game.state import Figure, Side, State
from delvekit.rules import effects as fx
from delvekit.rules.charts import Chart, Result
from delvekit.rules.parties.goodies import catalogue, weapon_kinds
from delvekit.rules.parties.model import Item, Member, kind_name
from delvekit.rules.rulebook import load_rulebook


def can_play(chart: str, row: Result) -> bool:
    """A house row may be only text, or repeat a row of another chart that means nothing on this one."""
    match row.effects[0] if row.effects else None:
        case None:
            return False
        case fx.Critters(tier):
            return chart in ("encounter", "traps") or (chart == "tier" and tier is not None)
        case fx.Nothing():
            return chart in ("encounter", "traps")
        case fx.Wander():
            return chart == "encounter"
        case fx.Goodies():
            return chart in ("goodie_kind", "traps")
    return chart == "traps"


def rolled_effects(state: State, chart: Literal["encounter", "tier", "traps", "goodie_kind"]) -> tuple[fx.Outcome, ...]:
    """For a house row that cannot be played, the standard chart is rolled in its place."""
    own: Chart[Result] = getattr(state.rulebook, chart)
    row = state.dice.row(own, state.active.modifier)
    if row.house and not can_play(chart, row):
        if state.plays_house_text and chart in ("encounter", "traps"):
            return (fx.Nothing(),)
        row = state.dice.row(getattr(load_rulebook(), chart), state.active.modifier)
    return row.effects


def change_gold(
    state: State, party: Side, amount: int, cause: Literal["reward", "found", "fee", "tax", "refund"]
) -> int:
    """Gold stops at zero. Gives the change that was made."""
    amount = max(amount, -party.gold)
    party.gold += amount
    state.emit(GoldChanged(party.entrance, amount, party.gold, cause))
    return amount


def roll_item(state: State, table: str | None = None, name: str | None = None) -> Item:
    if name:
        goodie = catalogue(state.rulebook)[name]
    else:
        while not table:
            tables = (kind.table for kind in rolled_effects(state, "goodie_kind") if isinstance(kind, fx.Goodies))
            table = next(tables, None) or state.dice.about("kind of goodie").pick(list(state.rulebook.goodies))
        goodie = state.dice.row(state.rulebook.goodies[table])
    kinds = weapon_kinds(goodie, state.rulebook)
    kind = state.dice.about("type of weapon").pick(kinds, kind_name) if kinds else None
    return Item(goodie, goodie.charges, kind)


def reward(state: State, party: Side, tier: fx.Tier) -> Playing[None]:
    due = state.rulebook.rewards[tier]
    change_gold(state, party, state.dice.about("gold").total(due.gold), "reward")
    count = state.dice.about("how many goodies").total(due.goodies)
    yield from share_out(state, party, [roll_item(state) for _ in range(count)])


def share_out(state: State, party: Side, items: Iterable[Item]) -> Playing[None]:
    for item in items:
        if party.standing:
            choice = yield among("give", party, party.standing, [Give(item, hero) for hero in party.standing])
            assert isinstance(choice, Give)
            set_items(state, choice.hero, (*items_of(choice.hero), item))
            state.emit(GoodieMoved(choice.hero.number, item.name, "gained"))


def items_of(figure: Figure) -> tuple[Item, ...]:
    return figure.member.items if figure.member else ()


def item_with(figure: Figure, power: type[fx.Typed]) -> Item | None:
    if figure.member:
        for item in figure.member.items:
            if isinstance(item.goodie.power, power) and item.suits(figure.member.hero_class):
                return item
    return None


def set_items(state: State, figure: Figure, items: Iterable[Item]) -> None:
    assert figure.member
    remake(state, figure, replace(figure.member, items=tuple(items)))


def remake(state: State, figure: Figure, member: Member) -> None:
    """Work out a hero's figures afresh. Losing a ring of hardiness never fells its wearer."""
    profile = state.setting.hero_profile(member)
    if figure.pace:
        profile = replace(profile, move=max(1, profile.move + figure.pace))
    if figure.health > 0:
        figure.health = max(1, figure.health + profile.wounds - figure.profile.wounds)
    figure.member, figure.profile = member, profile


def spend_charge(state: State, figure: Figure, name: str) -> None:
    items = list(items_of(figure))
    index = next(index for index, item in enumerate(items) if item.goodie.name == name)
    if charges := items[index].charges:
        items[index : index + 1] = [replace(items[index], charges=charges - 1, written="")] if charges > 1 else []
        set_items(state, figure, items)
    state.emit(GoodieMoved(figure.number, name, "used"))


def lose_random_item(state: State, owners: Iterable[Figure]) -> Item | None:
    held = [(owner, index) for owner in owners for index in range(len(items_of(owner)))]
    if not held:
        return None
    owner, index = state.dice.about("which goodie").pick(held, lambda one: items_of(one[0])[one[1]].name)
    items = list(items_of(owner))
    item = items.pop(index)
    set_items(state, owner, items)
    state.emit(GoodieMoved(owner.number, item.name, "lost"))
    return item


def drop(state: State, square: Square, items: Iterable[Item]) -> None:
    if dropped := list(items):
        state.piles.setdefault(square, []).extend(dropped)
        state.piled_on[square] = state.turn


def loot(state: State, figure: Figure, square: Square) -> Playing[None]:
    items = state.piles.pop(square, [])
    if (body := state.at.get(square)) and body.status == "down":
        items += items_of(body)
        set_items(state, body, ())
    yield from share_out(state, figure.side, items)
