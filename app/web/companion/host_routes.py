"""Starting games and finding saved ones. These give out keys, so only the host's own machine may ask."""

import secrets
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, current_app, request

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import read_user_text
from delvekit.basics.spelling import folded
from delvekit.layouts.file import encode
from delvekit.printables.theme import load_theme
from delvekit.rules.parties.ready_made import filled_up
from delvekit.rules.parties.writing import party_text
from delvekit.web.companion.player_routes import store
from delvekit.web.dungeon_request import make_dungeon
from delvekit.web.guards import is_loopback
from delvekit.web.playtest_request import TERMS, read_terms
from delvekit.web.routes import order_in_hand, workers

hosts = Blueprint("hosts", __name__, url_prefix="/api")


@hosts.before_request
def require_the_host() -> None:
    caller = request.remote_addr or ""
    if not is_loopback(caller) and caller != current_app.config["LISTENING_ON"]:
        abort(403, "Games are started and listed only on the machine that runs Delvekit.")


@hosts.get("/games")
def saved_games() -> list[dict[str, Any]]:
    return store().listed() if current_app.config["GAMES_FILE"].exists() else []


@hosts.post("/games/<key>/delete")
def delete(key: str) -> dict[str, Any]:
    store().delete(key)
    return {}


@hosts.post("/games")
def start() -> dict[str, Any]:
    """Seats that the host's parties leave empty get the kit's ready-made ones."""
    from delvekit.playtesting import trial_of
    from delvekit.web.companion.deal import Deal

    with workers().digging.turn():
        order, printing = order_in_hand(*TERMS)
        terms = read_terms(request.args, make_dungeon(order, printing)[0], printing)
    with terms.keywords() as keywords:
        trial = trial_of(terms.dungeon, **keywords)
    seats = trial.dungeon.settings.players
    if (brought := len(printing.parties) + len(list(filter(str.strip, request.args.getlist("party"))))) > seats:
        raise DelvekitError(f"There are {brought} parties, and this dungeon is for {seats}. Remove one.")
    styles = load_theme(printing.theme).parties[:seats]
    parties = filled_up(trial.parties, [style.name for style in styles])
    if len({folded(party.name) for party in parties}) < seats:
        names = ", ".join(party.name for party in parties)
        raise DelvekitError(f"Each party needs a name of its own, and these are {names}.")
    deal = Deal(
        encode(trial.dungeon).decode(),
        tuple(party_text(party, "A party for DungeonCrawl.") for party in parties),
        tuple(styles),
        request.args.get("dice") or secrets.token_hex(),
        trial.exit,
        trial.hidden_flag,
        read_user_text(Path(terms.rules), "rules") if terms.rules else "",
    )
    return {"key": store().start(deal)}
