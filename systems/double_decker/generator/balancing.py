"""Make the four starts equally far from the treasure, by turning and swapping the tiles along their routes."""

from itertools import combinations
from random import Random

from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.fairness import Reading
from delvekit.systems.double_decker.generator.dealing import BoardDeal
from delvekit.systems.double_decker.generator.matching import ROOTED
from delvekit.systems.double_decker.routes import BARRED, Ways, round_trips
from delvekit.systems.double_decker.rules.board import BoardPlace
from delvekit.systems.double_decker.rules.tiles import Tile

_TRIALS = 300
_GLANCES = 12
_POLISH = 20  # trials that go on narrowing the gaps once they are within the limit
_SPARE_TURNS = 3  # that the slowest round trip should leave for looting


def even_out(deal: BoardDeal, rng: Random) -> None:
    """Keep each change that leaves the starts no less even. Nothing that joins the levels is moved."""
    tiles, turns = deal.tiles, deal.board.turns
    if not any(place.other in deal.stairs for place in deal.stairs):
        raise DeadEnd
    ways = Ways(deal.board, tiles, deal.stairs)
    tied = {at for place in (*deal.stairs, *deal.cards) for at in (place, place.other)}
    loose = [place for place, tile in tiles.items() if tile.kind not in (*ROOTED, "bridge") and place not in tied]
    readings, polish = ways.readings(), _POLISH
    for _ in range(_TRIALS):
        polish -= _fair(readings, turns)
        if polish < 0 or not _cost(readings, turns):
            break
        if not (before := _change(deal, ways, readings, loose, rng)):
            continue
        for changed in before:
            ways.renew(changed)
        trial = ways.readings()
        if _rank(trial, turns) <= _rank(readings, turns):
            readings = trial
        else:
            tiles.update(before)
            for changed in before:
                ways.renew(changed)
    if not _fair(readings, turns):
        raise DeadEnd


def _fair(readings: tuple[Reading, ...], turns: int) -> bool:
    return all(r.even and max(r.values) < BARRED for r in readings) and max(round_trips(readings)) <= turns


def _rank(readings: tuple[Reading, ...], turns: int) -> tuple[bool, float]:
    return not _fair(readings, turns), _cost(readings, turns)


def _cost(readings: tuple[Reading, ...], turns: int) -> float:
    """How far the starts are from each other, and how far short of time."""
    apart = sum(abs(a - b) for r in readings for a, b in combinations([value % BARRED for value in r.values], 2))
    walls = sum(value // BARRED for r in readings for value in r.values)
    return apart + walls * BARRED + 2 * sum(max(0, trip + _SPARE_TURNS - turns) for trip in round_trips(readings))


def _change(
    deal: BoardDeal, ways: Ways, readings: tuple[Reading, ...], loose: list[BoardPlace], rng: Random
) -> dict[BoardPlace, Tile]:
    """Turn or swap a tile so that a slow way gets quicker or a quick one slower. Gives the tiles as they were."""
    tiles = deal.tiles
    measure = rng.choices(range(len(readings)), [reading.gap + 0.1 for reading in readings])[0]
    values = readings[measure].values
    hasten = max(values) >= BARRED or rng.random() < 0.6
    aim = max(values) if hasten else min(values)
    start = rng.choice([start for start, value in enumerate(values) if value == aim])
    way = ways.way(measure, start, rng.choice((0.5, 1.5, 3.0, BARRED)) if hasten else BARRED)
    old = ways.length(way)
    # Measuring is what takes the time, so many changes are glanced at for each one that is measured.
    for _ in range(_GLANCES):
        place = rng.choice(ways.barriers(way) or way)
        if tiles[place].kind in ROOTED:
            continue
        partner = rng.choice(loose) if place in loose else place
        before = {place: tiles[place], partner: tiles[partner]}
        tiles[partner] = before[place]._replace(facing=before[partner].facing)
        tiles[place] = before[partner]._replace(facing=rng.randrange(4))
        gain = old - ways.length(way)
        if gain > 0 if hasten else gain < 0:
            return before
        tiles.update(before)
    return {}
