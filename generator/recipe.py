"""The passes that make a dungeon, in order. They can start from any of them, on a floor that is finished so far."""

import dataclasses
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from msgspec.structs import replace

from delvekit.generator.brief import Brief
from delvekit.generator.chambers import place_chambers
from delvekit.generator.corridors import join_chambers
from delvekit.generator.doors import hang_doors
from delvekit.generator.entrances import add_entrances
from delvekit.generator.features import TOKEN_SQUARES, add_features
from delvekit.generator.flights import hiding_places
from delvekit.generator.furnishing import furnish, scatter_litter
from delvekit.generator.names import legend
from delvekit.generator.pins import Pins, clear_doorways, kept_part, restore, round_kept_rooms
from delvekit.generator.plans import SKETCHERS
from delvekit.generator.purposes import choose_purposes, name_rooms
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.stocking import Dealer, Order, best_deal
from delvekit.generator.supplies import BoxedPieces, PrintedTiles
from delvekit.generator.token_floor import TokenFloor
from delvekit.generator.vault import add_vault
from delvekit.generator.weights import BOX, TOKENS
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.model import Cell, Dungeon, Level, Settings
from delvekit.rules.rulebook import load_rulebook

ATTEMPTS = 60
FLOORS_COMPARED = 3  # attempts, from the first that succeeds
MANY_CHAMBERS = 30  # past this, attempts are slow, and the first that succeeds stands
SCENARIO_DEALS = 2
CENTREPIECE_ATTEMPTS = 20  # then a floor without room for it will do, since a host’s own may fit nowhere
PROVING_SCENARIO = "capture-the-flag"
HIDING_PLACES = 2  # kept bare by the stairs, so that the first encounter token has a choice
OWN_PLAN_ATTEMPTS = 30  # then a plan that the seed picked gives way to the hub


@dataclass
class Attempt:
    """One run of the passes. Each takes `level` as it stands, and gives it further on."""

    settings: Settings
    brief: Brief
    number: int
    level: Level = field(default_factory=lambda: Level(()))
    pins: Pins = field(default_factory=Pins)
    kept: frozenset[str] = frozenset()  # spaces that came whole from an earlier floor
    keep_bare: list[Cell] = field(default_factory=list)  # where the first encounters can hide from the stairs
    floor: TokenFloor | None = None
    unfairness: float = math.inf  # of the first deal of tokens

    def __post_init__(self) -> None:
        self.supplies = BoxedPieces(self.brief.box) if self.brief.box else PrintedTiles()

    @property
    def cost(self) -> float:
        """By which attempts are compared: its unfairness, and from a box the work of laying it out."""
        spare = self.supplies.chores() - BOX.chores_an_entrance * self.brief.entrances
        return self.unfairness + BOX.chore * max(0, spare)

    def rng(self, name: str) -> Random:
        return stream(self.settings.seed, self.number, name)

    def order(self, scenario: str) -> Order:
        return Order(self.brief.counts, scenario, [token for token in self.pins.tokens if token.kind != "entrance"])

    def run(self, *passes: "Pass") -> Level:
        for each in passes:
            self.level = each(self)
        return self.level


Pass = Callable[[Attempt], Level]


def floor(attempt: Attempt) -> Level:
    """Rooms, corridors and stairs, with every doorway open. Of an earlier floor, only what is pinned is left."""
    brief, supplies, rng = attempt.brief, attempt.supplies, attempt.rng
    kept = kept_part(attempt.level, attempt.pins)
    sketch = SKETCHERS[brief.plan](brief, supplies, rng("graph"))
    sketch = round_kept_rooms(sketch, kept, attempt.pins) if kept else sketch
    plan = place_chambers(sketch, supplies.step, rng("chambers"))
    if kept:
        restore(plan, kept)
        attempt.kept = frozenset(space.id for space in kept.spaces)
    join_chambers(plan, sketch, brief.entrances - 1, supplies, rng("corridors"))
    for flight in add_entrances(plan, brief.needs, supplies, rng("entrances")):
        hidden = hiding_places(flight.site, flight.length, plan.token_squares(plan.room_at[flight.doorway[0][0]]))
        attempt.keep_bare += sorted(hidden, key=lambda cell: math.dist(cell, flight.top[0]))[-HIDING_PLACES:]
    if brief.vault and not any(room.sealed for room in plan.rooms):
        add_vault(plan, brief.table, supplies.vaults(rng("vault shape")), rng("vault"))
    clear_doorways(plan)
    supplies.build(plan)
    choose_purposes(plan, rng("purposes"), brief.style.purposes, "" if brief.box else brief.style.corridors)
    # A room is never lettered as a piece of the box is.
    return plan.level([label for label in brief.box.counts() if label.isalpha()] if brief.box else ())


def furniture(attempt: Attempt) -> Level:
    level = furnish(attempt.level, attempt.supplies, attempt.rng("furniture"), attempt.kept, attempt.keep_bare)
    return name_rooms(level, attempt.rng("names"))


def doors(attempt: Attempt) -> Level:
    brief, rng = attempt.brief, attempt.rng("doors")
    wanted = min(round(brief.chambers * rng.uniform(*brief.style.doors)), attempt.supplies.doors)
    pinned = {link.edges: link for link in attempt.pins.doors}
    level = replace(attempt.level, links=tuple(pinned.get(link.edges, link) for link in attempt.level.links))
    level = hang_doors(level, brief.needs, wanted, rng, attempt.pins.doors)
    attempt.supplies.hang(level)
    return level


def features(attempt: Attempt) -> Level:
    clear = [*attempt.keep_bare, *(token.cells[0] for token in attempt.pins.tokens)]
    settings = attempt.settings
    level = add_features(attempt.level, settings, attempt.rng("features"), spare=TOKEN_SQUARES, keep_clear=clear)
    has_centrepiece = any("centrepiece" in marker.tags for marker in level.markers)
    if settings.features and not has_centrepiece and attempt.number < CENTREPIECE_ATTEMPTS:
        raise DeadEnd("no chamber has room for the centrepiece")
    return level


def tokens(attempt: Attempt) -> Level:
    """Dealt for the flag, if there is room for one. That proves the floor for every scenario, so they can share it."""
    scenario = PROVING_SCENARIO if attempt.brief.room_for_candidates else attempt.settings.scenario
    attempt.floor = TokenFloor(attempt.level, {token.cells[0] for token in attempt.pins.tokens})
    dealer = Dealer(attempt.level, attempt.order(scenario), attempt.rng("tokens"), attempt.floor)
    level = dealer.stocked()
    attempt.unfairness = dealer.unfairness
    return level


def litter(attempt: Attempt) -> Level:
    return scatter_litter(attempt.level, attempt.supplies, attempt.rng("litter"), attempt.kept)


def scenario_tokens(attempt: Attempt) -> Level:
    """Dealt again for the scenario that will be played. If no new deal will do, the first one stands."""
    assert attempt.floor
    scenario, level = attempt.settings.scenario, attempt.level
    if not load_rulebook().scenarios[scenario].candidates:
        level = replace(level, markers=tuple(marker for marker in level.markers if marker.kind != "objective"))
    to_beat = attempt.unfairness if scenario == PROVING_SCENARIO else math.inf
    if to_beat <= TOKENS.play_enough:
        return level
    rngs = (attempt.rng(f"deal {number}") for number in range(SCENARIO_DEALS))
    best = best_deal(level.without_tokens(), attempt.order(scenario), attempt.floor, rngs)
    return best[1] if best and best[0] < to_beat else level


FLOOR_PASSES: tuple[Pass, ...] = (floor, furniture, doors, features, tokens)  # these decide among attempts
PASSES = (*FLOOR_PASSES, litter, scenario_tokens)


def first_fair(settings: Settings, brief: Brief, attempts: int = ATTEMPTS) -> Dungeon | None:
    return next(fair_dungeons(settings, brief, attempts), None)


def fair_dungeons(settings: Settings, brief: Brief, attempts: int) -> Iterator[Dungeon]:
    """The first is the best of the first few attempts that can be dealt fairly."""
    promising = _promising(settings, brief, attempts)
    while best := _best_few(promising, 1 if brief.chambers > MANY_CHAMBERS else FLOORS_COMPARED):
        for attempt in best:
            with suppress(DeadEnd):
                yield _finished(attempt)


def _promising(settings: Settings, brief: Brief, attempts: int) -> Iterator[Attempt | None]:
    """None for each dead end."""
    for number in range(attempts if brief.fits else 0):
        if brief.any_plan and number == OWN_PLAN_ATTEMPTS:
            brief = dataclasses.replace(brief, plan="hub")
        try:
            (attempt := Attempt(settings, brief, number)).run(*FLOOR_PASSES)
        except DeadEnd:
            yield None
        else:
            yield attempt


def _best_few(promising: Iterator[Attempt | None], most: int) -> list[Attempt]:
    """Best first. Unless the first to succeed is even enough, a few more attempts get their chance."""
    found = list(islice(filter(None, promising), 1))
    for _ in range(most - 1):
        if not found or min(attempt.cost for attempt in found) <= TOKENS.play_enough:
            break
        found += filter(None, islice(promising, 1))
    return sorted(found, key=lambda attempt: attempt.cost)


def _finished(attempt: Attempt) -> Dungeon:
    settings, brief = attempt.settings, attempt.brief
    level = replace(attempt.run(*PASSES[len(FLOOR_PASSES) :]), placements=tuple(attempt.supplies.placements))
    name, story, prize = legend(stream(settings.seed, "name"), brief.plan, solitaire=settings.solitaire)
    pieces = attempt.supplies.used()
    return proven(
        Dungeon(settings.name or name, settings, brief.table, (level,), story, pieces, prize=prize, plan=brief.plan)
    )


def proven(dungeon: Dungeon) -> Dungeon:
    report = check(dungeon)
    if not report.fair:
        raise DeadEnd(*report.faults, *(report.fairness.faults if report.fairness else ()))
    return dungeon
