"""What each chamber is for, and so what it is called. The data is templates/places.toml."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from delvekit.basics.reading import read_template
from delvekit.generator.plan import Plan
from delvekit.layouts.model import Level


class Prop(Struct, frozen=True):
    size: tuple[int, int]
    stands: Literal["wall", "corner", "anywhere"]
    blocks: bool = False


class Purpose(Struct, frozen=True):
    names: list[str]
    notes: list[str]
    furniture: list[str]
    litter: list[str]
    ground: list[tuple[str, str]] = []  # a way to lie, and a kind of terrain
    any_ground: bool = False
    forms: list[str] | None = None
    least: int = 0
    otherwise: str = ""
    plan_only: bool = False

    def suits(self, form: str, squares: int) -> bool:
        return squares >= self.least and (form != "cave" if self.forms is None else form in self.forms)


class Places(Struct, frozen=True):
    corridor_litter: list[str]
    props: dict[str, Prop]
    purposes: dict[str, Purpose]


@cache
def places() -> Places:
    return read_template("places.toml", Places)


FAVOURED_USES = 3  # a plan's own purposes are each given this often, while the rest are given once


def choose_purposes(plan: Plan, rng: Random, favoured: Collection[str] = (), corridors: str = "") -> None:
    """Give each chamber that has none a purpose, with few repeats. Purposes that need much room choose first."""
    used: Counter[str] = Counter()
    offered = {key: each for key, each in places().purposes.items() if key in favoured or not each.plan_only}

    def turn(key: str) -> int:
        return used[key] if key in favoured or not favoured else FAVOURED_USES * used[key] + FAVOURED_USES - 1

    for room in sorted(plan.rooms, key=lambda room: -len(room.cells)):
        if room.sealed:
            room.purpose = "vault" if room.shape else ""
        elif room.is_dug:
            room.purpose = corridors
        elif room.shape and room.kind == "chamber" and not (room.purpose or room.kept):
            form, squares = room.shape.form, len(room.shape.free)
            suited = {key: purpose for key, purpose in offered.items() if purpose.suits(form, squares)}
            first = min(map(turn, suited))
            fresh = [key for key in suited if turn(key) == first]
            [room.purpose] = rng.choices(fresh, [1 + (suited[key].least / 12) ** 2 for key in fresh])
            used[room.purpose] += 1


def name_rooms(level: Level, rng: Random) -> Level:
    spaces, used = [], {text for space in level.spaces for text in (space.name, space.note)}

    def fresh(choices: list[str]) -> str:
        used.add(choice := rng.choice([text for text in choices if text not in used] or choices))
        return choice

    for space in level.spaces:
        purpose = None if space.name else places().purposes.get(space.purpose)
        spaces.append(replace(space, name=fresh(purpose.names), note=fresh(purpose.notes)) if purpose else space)
    return replace(level, spaces=tuple(spaces))
