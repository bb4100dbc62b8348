"""The routes for playtests. The dungeon is given as it is to any other route."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Any

import msgspec
from flask import Blueprint, Response, request, stream_with_context
from werkzeug.exceptions import HTTPException

from delvekit import DelvekitError, Printing
from delvekit.basics.options import Option
from delvekit.layouts.playtest import Playtest
from delvekit.options import at_scale
from delvekit.saving import slug
from delvekit.web import jobs
from delvekit.web.board import board_record
from delvekit.web.dungeon_request import make_dungeon
from delvekit.web.playtest_request import GAME, GAMES, QUICK_GAMES, TERMS, Terms, digest, read_count, read_terms
from delvekit.web.playtests import Progress
from delvekit.web.routes import EITHER, attachment, order_in_hand, workers

playtests = Blueprint("playtests", __name__, url_prefix="/api")


def _asked(*extras: Option) -> tuple[Terms, Printing]:
    with workers().digging.turn():
        order, printing = order_in_hand(*TERMS, *extras)
        return read_terms(request.args, make_dungeon(order, printing)[0], printing), printing


def _games() -> int:
    return read_count(request.args, GAMES, QUICK_GAMES)


def _record(report: Playtest, terms: Terms) -> dict[str, Any]:
    words = {part: getattr(report, f"{part}_words") for part in ("verdict", "length", "action", "room", "method")}
    return {**msgspec.to_builtins(report, str_keys=True), "words": words, "dungeon": digest(terms.dungeon)}


@playtests.route("/playtest", methods=EITHER)
def report() -> dict[str, Any]:
    terms, _ = _asked(GAMES)
    return _record(workers().playtests.report(terms, _games()), terms)


@playtests.route("/playtest/progress", methods=EITHER)
def progress() -> Response:
    (terms, _), games = _asked(GAMES), _games()

    def news(step: int | Playtest) -> dict[str, Any]:
        return {"report": _record(step, terms)} if isinstance(step, Playtest) else {"played": step}

    return _streamed(workers().playtests.play(terms, games), news)


@playtests.route("/playtest/fairest", methods=EITHER)
def fairest() -> Response:
    from delvekit.fairest import GAMES as ALL_GAMES
    from delvekit.fairest import Tried

    with workers().digging.turn():
        order, printing = order_in_hand(GAMES)
        if order.source != "seed" or order.restock is not None:
            raise DelvekitError("The search is for another seed, so it cannot keep a file’s floor, or a restock.")
        if not order.settings.has_scenario or order.settings.solitaire:
            raise DelvekitError("The search needs DungeonCrawl for two players or more.")
        make_dungeon(order, printing)  # any refusal comes before the games
    games = read_count(request.args, GAMES, ALL_GAMES)

    def news(step: Progress | Tried) -> dict[str, Any]:
        if isinstance(step, Progress):
            return {**step._asdict(), "games": games}
        seed, dungeon = step.dungeon.settings.seed, digest(at_scale(step.dungeon, printing.scale))
        verdict = f"Seed {seed} proved even" if step.even else f"None proved even. Seed {seed} came nearest"
        found = {"seed": str(seed), "dungeon": dungeon, "even": step.even, "words": f"{verdict}: {step.gap_words}."}
        return {"found": found}

    return _streamed(workers().playtests.search(order.settings, order.table, games), news)


def _streamed(steps: Generator[Any, None, None], news: Callable[[Any], dict[str, Any]]) -> Response:
    """A line of JSON for each step."""

    def lines() -> Iterator[bytes]:
        try:
            with closing(steps):
                yield from (_line(news(step)) for step in steps)
        except HTTPException as error:  # it is too late for a status
            yield _line({"error": error.description})

    return Response(stream_with_context(lines()), mimetype="application/x-ndjson")


def _line(news: dict[str, Any]) -> bytes:
    return msgspec.json.encode(news) + b"\n"


@playtests.route("/playtest/heat.<any(svg, png, pdf):format>", methods=EITHER)
def heat_map(format: str) -> Response:
    terms, printing = _asked(GAMES)
    played = msgspec.json.encode(workers().playtests.report(terms, _games()))
    content = workers().run(jobs.heat_map, terms.dungeon, played, format, printing, keep=False)
    return attachment(content, f"{slug(terms.dungeon.name)}-heat.{format}", saved=False)


@playtests.route("/playtest/game", methods=EITHER)
def game() -> dict[str, Any]:
    (terms, _), number = _asked(GAME), read_count(request.args, GAME, 1)
    return {"dungeon": digest(terms.dungeon), **workers().run(jobs.game, terms, number, keep=False)}


@playtests.route("/playtest/board", methods=EITHER)
def board() -> dict[str, Any]:
    terms, printing = _asked()
    with workers().drawing.turn():
        return board_record(terms.dungeon, Printing(theme=printing.theme))
