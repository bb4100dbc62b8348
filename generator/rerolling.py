"""Run the passes again on a finished dungeon, round what is pinned."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import fresh_seed, options_of
from delvekit.basics.phrases import first_few
from delvekit.basics.problems import Setting
from delvekit.basics.spelling import spelt_as
from delvekit.generator import recipe
from delvekit.generator.brief import ORDINARY, TIGHT, Brief, counts_on, make_brief, with_dens
from delvekit.generator.pins import Pins, kept_part, locked_pins
from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.feature_tags import unrolled
from delvekit.layouts.length import size_of, usual_chambers
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.settings.dungeon import MOST_CHAMBERS, PLANS
from delvekit.settings.plans import plan_styles

ATTEMPTS = 200  # kept rooms make most of them fail early, and so cheaply
FULL_BRIEF_ATTEMPTS = 60  # before those, with dens or lone gates


def reroll(dungeon: Dungeon, keep: Sequence[str], *, seed: int | str | None = None) -> Dungeon:
    """A fair dungeon in which the rooms with these ids keep their place, id, name and furniture.

    So does all that was locked in the editor. The rest is new.
    """
    rooms = [space.id for space in dungeon.levels[0].spaces if space.kind == "chamber"]
    if unknown := [name[:20] for name in keep if not spelt_as(name, rooms)]:
        words = f" names {first_few(unknown, 5)}, and this dungeon’s rooms are {first_few(rooms, 30)}."
        raise DelvekitError(Setting("keep"), words)
    locked = locked_pins(dungeon.levels[0])
    pins = replace(locked, rooms=locked.rooms.union(spelt_as(name, rooms) or name for name in keep))
    chosen = fresh_seed() if seed is None else options_of(Settings)["seed"].read(seed)
    try:
        unfinished = dungeon.settings.has_scenario and (dungeon.settings.source or not check(dungeon).sound)
        return dig_round(dungeon, pins, chosen) if unfinished else resume(dungeon, pins, chosen)
    except DelvekitError as error:
        raise (error.with_seed(chosen) if seed is None and error.problem.cause == "no-fair-plan" else error) from None


def dig_round(dungeon: Dungeon, pins: Pins, seed: int | str) -> Dungeon:
    """For a plan in any state: half drawn, imported or unsound. It gets as many rooms as suit its players and table."""
    level, settings = dungeon.levels[0], dungeon.settings
    # Secret doors are not dug again, so what lay behind one joins the rest.
    spaces = tuple(replace(space, sealed=space.sealed and space.purpose == "vault") for space in level.spaces)
    level = replace(level, spaces=spaces)
    entrances, area = (
        max(len(level.markers_of("entrance")), settings.fewest_entrances),
        dungeon.table.width * dungeon.table.height,
    )
    usual = max(entrances + 3, min(usual_chambers(entrances), area // TIGHT - 1))
    has = sum(space.kind == "chamber" and not space.sealed for space in spaces)
    kept = sum(space.kind == "chamber" for space in getattr(kept_part(level, pins), "spaces", ()))
    chambers = max(usual, min(has, area // ORDINARY, MOST_CHAMBERS), kept)
    asked = Settings(players=settings.players, scenario=settings.scenario, entrances=entrances, chambers=chambers)
    plan = dungeon.plan if dungeon.plan in PLANS else None
    brief = _brief(replace(asked, vault=settings.vault, plan=plan), dungeon.table)
    if not brief.fits:
        raise DelvekitError("The table is too small to roll a dungeon on. Choose a larger one.", cause="no-room")
    if chambers == has and level.markers_of("chest") and settings.vault == any(space.sealed for space in spaces):
        brief = replace(brief, counts=counts_on(level, asked))
    return _rolled(replace(dungeon, levels=(level,)), brief, pins, seed, recipe.floor)


def resume(dungeon: Dungeon, pins: Pins, seed: int | str, start: recipe.Pass = recipe.floor) -> Dungeon:
    """`start` is `floor`, `doors` or `tokens`. What the passes before it made stays, and so does all that is pinned."""
    settings = dungeon.settings
    if not settings.has_scenario or settings.source or settings.tiles:
        raise DelvekitError(
            "Only a DungeonCrawl dungeon that was dug for printed tiles can be rolled again.", cause="conflict"
        )
    check(dungeon).require_sound()
    level = dungeon.levels[0]
    if len(level.markers_of("entrance")) < settings.fewest_entrances:  # a solitaire dungeon that was drawn with one
        return dig_round(dungeon, pins, seed)
    entrances, plan = len(level.markers_of("entrance")), dungeon.plan if dungeon.plan in PLANS else "hub"
    chambers, usual = size_of(dungeon)[1], usual_chambers(entrances)
    # Where only the seed gave it a chamber more or less, as much is asked of it as of a usual floor.
    varied = chambers - usual in plan_styles()[plan].extra_chambers and not (settings.chambers or settings.minutes)
    as_if = usual if varied else chambers
    asked = replace(settings, seed=None, minutes=None, entrances=entrances, chambers=as_if, plan=plan)
    brief = replace(_brief(asked, dungeon.table), chambers=chambers, counts=counts_on(level, settings))
    return _rolled(dungeon, brief, pins, seed, start)


def _brief(asked: Settings, table: Table) -> Brief:
    brief = make_brief(asked, table, None)
    return with_dens(brief, asked.scenario) if brief.is_ordinary else brief


def _rolled(dungeon: Dungeon, brief: Brief, pins: Pins, seed: int | str, start: recipe.Pass) -> Dungeon:
    settings = dungeon.settings
    passes, level = recipe.FLOOR_PASSES[recipe.FLOOR_PASSES.index(start) :], dungeon.levels[0].without_tokens()
    level = unrolled(level) if recipe.features in passes else level
    # Its seed alone no longer gives this dungeon.
    dungeon = replace(dungeon, settings=replace(settings, seed=seed, restock_seed=None), fingerprint="")
    dressed = frozenset(space.id for space in level.spaces if start is not recipe.floor)
    # A den takes its candidate and its door, which pins might not let go.
    free = start is recipe.floor and not pins.doors and all(token.kind != "objective" for token in pins.tokens)
    briefs = [brief] * FULL_BRIEF_ATTEMPTS * (free and brief != brief.eased) + [brief.eased] * ATTEMPTS
    untried = (
        recipe.Attempt(dungeon.settings, each, number, level, pins, kept=dressed) for number, each in enumerate(briefs)
    )
    for attempt in recipe.best_first(untried, passes):
        with suppress(DeadEnd):
            return recipe.proven(replace(dungeon, levels=(attempt.level,)))
    raise DelvekitError("No fair dungeon was found round what is kept. Keep less.", cause="no-fair-plan")
