"""The passes that make a dungeon, in order. They can start from any of them, on a floor that is finished so far."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from delvekit.generator.brief import Brief
from delvekit.generator.chambers import place_chambers
from delvekit.generator.comparing import MOST_COMPARED, Unfairness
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
from delvekit.generator.stocking import Dealer, Order
from delvekit.generator.supplies import BoxedPieces, PrintedTiles
from delvekit.generator.token_floor import TokenFloor
from delvekit.generator.token_moves import Hand
from delvekit.generator.vault import add_vault
from delvekit.generator.weights import BOX, PLAY
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.measures import CROWDED
from delvekit.layouts.model import Cell, Dungeon, Level, MarkerKind, Settings
from delvekit.rules.rulebook import load_rulebook

ATTEMPTS = 60
MANY_CHAMBERS = 30  # past this, attempts are slow, and the first that succeeds stands
CENTREPIECE_ATTEMPTS = 20  # then a floor without room for it will do, since a host’s own may fit nowhere
PROVING_SCENARIO = "capture-the-flag"
HIDING_PLACES = 2  # kept bare by the stairs, so that the first encounter token has a choice
OWN_PLAN_ATTEMPTS = 30  # then a plan that the seed picked gives way to the hub
CHOOSY_ATTEMPTS = 45  # then a floor needs no dens or lone gates, and need not suit any scenario but its own
NARROW_ATTEMPTS = 5  # then a crowd may have its wider limits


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
    hands: dict[MarkerKind, Hand] = field(default_factory=dict)  # the first deal of tokens
    unfairness: Unfairness = field(default_factory=Unfairness)  # of its latest deal
    narrow_only: bool = False  # it is no use if it needs the wide limits of a crowd

    def __post_init__(self) -> None:
        self.supplies = BoxedPieces(self.brief.box) if self.brief.box else PrintedTiles()

    @property
    def extra_work(self) -> float:
        """The cost of laying it out from a box."""
        spare = self.supplies.chores() - BOX.chores_an_entrance * self.brief.entrances
        return BOX.chore * min(max(0, spare), BOX.most_chores)

    @property
    def cost(self) -> float:
        """By which attempts are compared."""
        return self.unfairness.cost + self.extra_work

    def rng(self, name: str) -> Random:
        return stream(self.settings.seed, self.number, name)

    def order(self, scenario: str) -> Order:
        pinned = [token for token in self.pins.tokens if token.kind != "entrance"]
        return Order(self.brief.counts, scenario, pinned, in_dens=self.brief.dens > 0)

    def run(self, *passes: "Pass") -> Level:
        for each in passes:
            self.level = each(self)
        return self.level

    def succeeds(self, *passes: "Pass") -> bool:
        try:
            self.run(*passes)
        except DeadEnd:
            return False
        return True


Pass = Callable[[Attempt], Level]


def floor(attempt: Attempt) -> Level:
    """Rooms, corridors, stairs and dens, with every doorway open. Of an earlier floor, only what is pinned is left."""
    brief, supplies, rng = attempt.brief, attempt.supplies, attempt.rng
    kept = kept_part(attempt.level, attempt.pins)
    sketch = SKETCHERS[brief.plan](brief, supplies, rng("graph"))
    sketch = round_kept_rooms(sketch, kept, attempt.pins) if kept else sketch
    plan = place_chambers(sketch, supplies.step, rng("chambers"))
    if kept:
        restore(plan, kept)
        attempt.kept = frozenset(space.id for space in kept.spaces)
    join_chambers(plan, sketch, brief.entrances - 1, supplies, rng("corridors"))
    dens = supplies.dens(brief.dens, brief.style.den, rng("den shapes")) if brief.dens else []
    for flight in add_entrances(plan, brief.needs, supplies, rng("entrances"), dens):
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
    """Dealt for the flag, if there is room for one. That proves that the floor can be restocked for any scenario."""
    scenario = PROVING_SCENARIO if attempt.brief.room_for_candidates else attempt.settings.scenario
    attempt.floor = TokenFloor(attempt.level, {token.cells[0] for token in attempt.pins.tokens})
    dealer = Dealer(attempt.level, attempt.order(scenario), attempt.rng("tokens"), attempt.floor)
    dealer.narrow_only, dealer.proving = attempt.narrow_only, scenario != attempt.settings.scenario
    dealer.deal_on_foot({})
    attempt.hands, attempt.unfairness = dealer.hands, dealer.unfairness
    return dealer.with_tokens()


def litter(attempt: Attempt) -> Level:
    return scatter_litter(attempt.level, attempt.supplies, attempt.rng("litter"), attempt.kept)


def even_chances(attempt: Attempt) -> Level:
    """The tokens are moved for the scenario that will be played, which may have no use for candidates."""
    order = attempt.order(attempt.settings.scenario)
    dealer = Dealer(attempt.level.without_tokens(), order, attempt.rng("chances"), attempt.floor)
    level = dealer.stocked(attempt.hands)
    attempt.unfairness = dealer.unfairness
    return level


FLOOR_PASSES: tuple[Pass, ...] = (floor, furniture, doors, features, tokens)  # most dead ends are in these
LAST_PASSES: tuple[Pass, ...] = (litter, even_chances)


def first_fair(settings: Settings, brief: Brief, attempts: int = ATTEMPTS) -> Dungeon | None:
    return next(fair_dungeons(settings, brief, attempts), None)


def can_be_made(settings: Settings, brief: Brief, attempts: int) -> bool:
    return any(fair_dungeons(settings, brief, attempts, compare=False))


def fair_dungeons(settings: Settings, brief: Brief, attempts: int, *, compare: bool = True) -> Iterator[Dungeon]:
    untried = (_attempt(settings, brief, number) for number in range(attempts if brief.fits else 0))
    for attempt in best_first(untried, FLOOR_PASSES, compare=compare):
        with suppress(DeadEnd):
            yield _finished(attempt)


def _attempt(settings: Settings, brief: Brief, number: int) -> Attempt:
    """The later it is, the less it asks."""
    if number >= OWN_PLAN_ATTEMPTS and brief.any_plan:
        brief = replace(brief, plan="hub")
    if number >= CHOOSY_ATTEMPTS:
        has_candidates = bool(load_rulebook().scenarios[settings.scenario].candidates)
        brief = replace(brief.eased, room_for_candidates=has_candidates)
    return Attempt(settings, brief, number, narrow_only=number < NARROW_ATTEMPTS or brief.entrances < CROWDED)


def best_first(untried: Iterator[Attempt], passes: Sequence[Pass], *, compare: bool = True) -> Iterator[Attempt]:
    """Attempts that got through some passes and the last ones. The first is the best of a few."""
    for first in filter(lambda attempt: attempt.succeeds(*passes), untried):
        finished = [first] if first.succeeds(*LAST_PASSES) else []
        for tried in range(1, MOST_COMPARED if compare and first.brief.chambers <= MANY_CHAMBERS else 1):
            best = finished[0] if finished else None
            if best and best.unfairness.will_do(first.settings.scenario, tried, best.extra_work):
                break
            if not (attempt := next(untried, None)):
                break
            attempt.narrow_only |= bool(best and best.cost <= PLAY.wide_limits)
            # The last passes are slow, and can only add to an attempt's cost.
            if attempt.succeeds(*passes) and not (best and attempt.cost >= best.cost):
                finished += [attempt] if attempt.succeeds(*LAST_PASSES) else []
                finished.sort(key=lambda each: each.cost)
        yield from finished


def _finished(attempt: Attempt) -> Dungeon:
    settings, brief = attempt.settings, attempt.brief
    level = replace(attempt.level, placements=tuple(attempt.supplies.placements))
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
